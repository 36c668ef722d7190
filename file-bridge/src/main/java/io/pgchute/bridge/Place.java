package io.pgchute.bridge;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;

/**
 * Where a file was dropped, as {@link RawNames}. Places are in name order.
 *
 * @param folder empty for the inbox's top level
 */
record Place(String folder, String name) implements Comparable<Place> {
  private static final Comparator<Place> ORDER =
      Comparator.comparing(Place::name).thenComparing(Place::folder);

  Path in(Path inbox) {
    return RawNames.resolve(RawNames.resolve(inbox, folder), name);
  }

  Path markerIn(Path inbox) {
    return RawNames.resolve(RawNames.resolve(inbox, folder), name + Names.MARKER);
  }

  String shownName() {
    return RawNames.shown(name);
  }

  /** The table that the path names, which is also its folder in the archives. */
  String tableFolder() {
    return folder.isEmpty() ? Names.stem(Names.sourceOfRejects(name).orElse(name)) : folder;
  }

  /** The table that the options give, or else the path. */
  String table(LoadSpec options) {
    return options.find(Option.TABLE).orElseGet(() -> RawNames.shown(tableFolder()));
  }

  /** The options for this file. They lack a table when neither they nor the path give one. */
  LoadSpec spec(LoadSpec defaults) {
    String table = table(defaults);
    // A reject file has no title lines, so what passes over them would lose its first rows.
    LoadSpec own =
        Names.sourceOfRejects(name)
            .map(
                source ->
                    defaults.without(Option.SKIP, Option.LIMIT).forFile(RawNames.shown(source)))
            .orElse(defaults);
    return table.isBlank() ? own : own.with(Option.TABLE, table);
  }

  /** Files with the same key load one at a time. The usual spellings of one table share a key. */
  String queueKey(LoadSpec options) {
    String key = table(options).replace("\"", "").toLowerCase(Locale.ROOT);
    return key.startsWith("public.") ? key.substring("public.".length()) : key;
  }

  @Override
  public int compareTo(Place other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return RawNames.shown(folder.isEmpty() ? name : folder + "/" + name);
  }
}
