package io.pgchute.core.plan;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.Names;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.Structure;
import io.pgchute.core.format.JsonLinesScanner;
import io.pgchute.core.format.JsonLinesScanner.Use;
import io.pgchute.core.format.JsonSlot;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.WriteMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.core.Oid;

/**
 * Maps the keys of JSON Lines to columns. One COPY has one list of columns, while a key may first
 * appear on any line. So every column is loaded, except one whose default nothing seems to replace.
 */
final class KeyMapper {
  private final LoadSpec spec;
  private final List<String> keys;
  private final ColumnFinder finder;
  private final Renames renames;
  private final Map<Integer, Column> created;
  private final Set<Column> constant;
  private final Set<Column> named;
  private final List<Column> columns;

  KeyMapper(Target target, LoadSpec spec, StreamHead head) {
    this.spec = spec;
    this.keys = head.firstRecord();
    this.finder = new ColumnFinder(target);
    this.renames = new Renames(spec, keys);
    this.created = finder.createdFrom(renames.header());
    this.constant = Constants.of(target, spec).keySet();
    this.named = keys.stream().flatMap(key -> find(key).stream()).collect(Collectors.toSet());
    List<Column> renamed =
        renames.targets().stream().map(n -> finder.require(n, "--rename")).toList();
    // An update would put NULL over the values of a column that the file never names.
    boolean updates =
        WriteMode.of(spec) == WriteMode.UPSERT
            && target.staging().filter() == null
            && !named.isEmpty();
    Stream<Column> wanted =
        spec.find(Option.COLUMNS)
            .map(
                list ->
                    Names.split(list, ',').stream().map(n -> finder.require(n.text(), "--columns")))
            .orElseGet(
                () ->
                    target.columns().stream()
                        .filter(
                            c ->
                                !(c.hasDefault() || updates)
                                    || named.contains(c)
                                    || renamed.contains(c))
                        .filter(c -> !constant.contains(c)));
    this.columns = wanted.filter(column -> !column.generated()).distinct().toList();
  }

  /** As in {@code json_populate_record}, null is NULL in a json column too, unless it is kept. */
  static NullRule nulls(LoadSpec spec, Column column, boolean forced, boolean kept) {
    boolean json = isJson(column.type());
    List<String> texts = new ArrayList<>(json ? List.of() : spec.all(Option.NULL));
    if (json ? !kept : forced) {
      texts.add(json ? "null" : "");
    }
    return NullRule.ofValues(texts);
  }

  private static boolean isJson(ColumnType type) {
    return type.baseOid() == Oid.JSON || type.baseOid() == Oid.JSONB;
  }

  Mapping map() {
    List<Field> fields = columns.stream().<Field>map(Field.Stored::new).toList();
    Constants.checkApart(constant, fields);
    List<String> notes = new ArrayList<>();
    if (takesWholeObjects()) {
      String name = Text.quoted(columns.get(0).name());
      notes.add("No key names a column, so each whole object went into " + name + ".");
      return new Mapping(fields, false, false, notes);
    }
    if (columns.isEmpty() || (!keys.isEmpty() && named.isEmpty())) {
      throw new LoadException(
          ErrorCode.BAD_MAPPING,
          ("The keys are " + listed(keys.stream()) + ", but " + finder.listing())
              + ". Add --rename, or name one json column with --columns to store whole objects.");
    }
    note(notes, "Ignored the keys %s.", keys.stream().filter(key -> use(key).equals(Use.DROP)));
    note(
        notes,
        "No key near the start names %s; a line without the key gets NULL there.",
        columns.stream().filter(c -> !named.contains(c) && !c.hasDefault()).map(Column::name));
    note(
        notes,
        "A line that has no key for %s gets NULL there, and not the default.",
        columns.stream().filter(Column::hasDefault).map(Column::name));
    return new Mapping(fields, false, false, notes);
  }

  RecordScanner newScanner() {
    return takesWholeObjects()
        ? JsonLinesScanner.ofWholeObjects()
        : new JsonLinesScanner(columns.stream().map(c -> slot(c.type())).toList(), this::use);
  }

  /** One json column that no key names is for the object itself. */
  private boolean takesWholeObjects() {
    return columns.size() == 1
        && isJson(columns.get(0).type())
        && (spec.find(Option.COLUMNS).isPresent()
            ? !named.contains(columns.get(0))
            : named.isEmpty())
        && renames.isEmpty()
        && !spec.isOn(Option.IGNORE_EXTRA_COLUMNS);
  }

  private Use use(String key) {
    Column column;
    try {
      column = find(key).orElse(null);
    } catch (LoadException e) {
      return new Use(-1, e.problem().message());
    }
    if (column != null && (columns.contains(column) || column.generated())) {
      return new Use(columns.indexOf(column), null);
    }
    String start = "The key " + Text.quoted(key);
    if (column != null && !constant.contains(column) && spec.find(Option.COLUMNS).isEmpty()) {
      return new Use(
          -1,
          (start + " does not appear near the start of the file, so its column was left")
              + (column.hasDefault() ? " to its default." : " as it is.")
              + " List every column to load with --columns.");
    }
    if (spec.isOn(Option.IGNORE_EXTRA_COLUMNS)) {
      return Use.DROP;
    }
    String why =
        column == null
            ? " names no column; " + finder.listing() + ". Add --rename or"
            : " names a column that --set fills or --columns leaves out. Add";
    return new Use(-1, start + why + " --ignore-extra-columns.");
  }

  private Optional<Column> find(String key) {
    return Optional.ofNullable(created.get(keys.indexOf(key)))
        .or(() -> finder.find(renames.renamed(key)));
  }

  private static JsonSlot slot(ColumnType type) {
    if (type.structure() instanceof Structure.Elements elements) {
      boolean ofJson = isJson(elements.type());
      return new JsonSlot(
          ofJson ? JsonSlot.Kind.JSON_ARRAY : JsonSlot.Kind.ARRAY, type.delimiter());
    }
    return isJson(type) ? new JsonSlot(JsonSlot.Kind.JSON, type.delimiter()) : JsonSlot.TEXT;
  }

  private static void note(List<String> notes, String sentence, Stream<String> names) {
    String list = listed(names);
    if (!list.isEmpty()) {
      notes.add(sentence.replace("%s", list));
    }
  }

  private static String listed(Stream<String> names) {
    return Text.shortened(names.map(Text::quoted).collect(Collectors.joining(", ")), 500);
  }
}
