package io.pgchute.bridge;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.ModeOptions;
import io.pgchute.core.spec.Option;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a file was dropped, as {@link RawNames}. Places are in name order.
 *
 * @param folder empty for the inbox's top level
 */
record Place(String folder, String name) implements Comparable<Place> {
  private static final Comparator<Place> ORDER =
      Comparator.comparing(Place::name).thenComparing(Place::folder);

  static Place fromJson(JsonObject json) {
    String folder = json.string("folder");
    return new Place(
        folder.isEmpty() ? "" : Names.stored(folder), Names.stored(json.string("name")));
  }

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
    LoadSpec own =
        Names.sourceOfRejects(name).map(source -> forRejects(defaults, source)).orElse(defaults);
    return table.isBlank() ? own : own.with(Option.TABLE, table);
  }

  // A reject file joins the rows that did load. It has no title lines, so what passes over them
  // would lose its first rows.
  private static LoadSpec forRejects(LoadSpec options, String source) {
    return ModeOptions.adding(options)
        .without(Option.SKIP, Option.LIMIT)
        .forFile(RawNames.shown(source));
  }

  /** Files with the same key load one at a time. The usual spellings of one table share a key. */
  String queueKey(LoadSpec options) {
    return queueKey(table(options));
  }

  static String queueKey(String table) {
    String key =
        Stream.of(table.replace("\"", "").split("\\.", -1))
            .map(part -> part.strip().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining("."));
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
