package io.pgchute.bridge;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;

/**
 * Where a file was dropped. Places are in name order.
 *
 * @param folder empty for the inbox's top level
 */
record Place(String folder, String name) implements Comparable<Place> {
  private static final Comparator<Place> ORDER =
      Comparator.comparing(Place::name).thenComparing(Place::folder);

  Path in(Path inbox) {
    return inbox.resolve(folder).resolve(name);
  }

  Path markerIn(Path inbox) {
    return inbox.resolve(folder).resolve(name + Names.MARKER);
  }

  /** The table that the path names. */
  String table() {
    return folder.isEmpty() ? Names.stem(name) : folder;
  }

  /** The options for this file. They lack a table when neither they nor the path give one. */
  LoadSpec spec(LoadSpec defaults) {
    return table().isBlank() ? defaults : LoadSpec.forTable(table()).overriddenBy(defaults);
  }

  /** Files with the same key load one at a time. The usual spellings of one table share a key. */
  String queueKey(LoadSpec options) {
    String key = options.find(Option.TABLE).orElseGet(this::table).toLowerCase(Locale.ROOT);
    return key.startsWith("public.") ? key.substring("public.".length()) : key;
  }

  @Override
  public int compareTo(Place other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return folder.isEmpty() ? name : folder + "/" + name;
  }
}
