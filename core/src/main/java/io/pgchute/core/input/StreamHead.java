package io.pgchute.core.input;

import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.format.Format;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a stream tells. It travels with every chunk, so it is kept small.
 *
 * @param firstRecord the first record's fields, each cut short when long; empty for an empty input
 * @param notes sentences on what was sniffed or passed over
 * @param format also decides what stands in {@code firstRecord}: the names of a layout, the keys at
 *     the start of JSON Lines, or the numbers of a binary row's fields
 * @param headed whether the first of fixed-width lines spells the layout's names
 * @param newTable under {@code --create}, the table to make; the same in every stream of a load
 */
public record StreamHead(
    String name,
    Dialect dialect,
    List<String> firstRecord,
    List<String> notes,
    Format format,
    boolean headed,
    @Nullable NewTable newTable) {
  /** A first record of this many fields may have had more. */
  public static final int MAX_FIELDS = 2000;

  private static final int MAX_FIELD_LENGTH = 256;
  private static final int MAX_UTF8_BYTES = 4;

  // Once this much text is kept, later fields are cut to just over the longest column name.
  private static final int ROOMY_TOTAL = 32_768;
  private static final int TIGHT_FIELD_LENGTH = 64;

  public StreamHead {
    firstRecord = List.copyOf(firstRecord);
    notes = List.copyOf(notes);
  }

  /** The head of a CSV stream. */
  public StreamHead(String name, Dialect dialect, List<String> firstRecord, List<String> notes) {
    this(name, dialect, firstRecord, notes, Format.CSV, false, null);
  }

  public StreamHead withNewTable(@Nullable NewTable table) {
    return new StreamHead(name, dialect, firstRecord, notes, format, headed, table);
  }

  public JsonObject toJson() {
    JsonObject json =
        new JsonObject()
            .put("name", name)
            .put("dialect", dialect.toJson())
            .put("firstRecord", firstRecord)
            .put("notes", notes);
    if (format != Format.CSV) {
      // A release that knows only CSV refuses this quoting, where it would ignore the format.
      json.put("dialect", dialect.toJson().put("quoting", format.label()));
      json.put("format", format.label()).put("headed", headed);
    }
    return newTable == null ? json : json.put("newTable", newTable.toJson());
  }

  public static StreamHead fromJson(JsonObject json) {
    boolean csv = !json.has("format");
    JsonObject dialect = json.object("dialect");
    return new StreamHead(
        json.string("name"),
        Dialect.fromJson(csv ? dialect : dialect.put("quoting", "standard")),
        json.strings("firstRecord"),
        json.strings("notes"),
        csv ? Format.CSV : Format.ofLabel(json.string("format")),
        !csv && json.bool("headed"),
        json.has("newTable") ? NewTable.fromJson(json.object("newTable")) : null);
  }

  /** The fields of the scanner's current record, within the limits of a head. */
  public static List<String> fieldsOf(CsvScanner scanner) {
    return fieldsOf((RecordScanner) scanner);
  }

  /** As {@link #fieldsOf(CsvScanner)}, for any format. */
  public static List<String> fieldsOf(RecordScanner scanner) {
    List<String> fields = new ArrayList<>();
    for (int i = 0; i < Math.min(scanner.fieldCount(), MAX_FIELDS); i++) {
      int bytes =
          Math.min(scanner.end(i) - scanner.start(i), (MAX_FIELD_LENGTH + 1) * MAX_UTF8_BYTES);
      fields.add(new String(scanner.buffer(i), scanner.start(i), bytes, StandardCharsets.UTF_8));
    }
    return kept(fields);
  }

  /** The texts within the limits of a head. */
  static List<String> kept(List<String> texts) {
    List<String> fields = new ArrayList<>();
    int total = 0;
    for (String text : texts.subList(0, Math.min(texts.size(), MAX_FIELDS))) {
      String kept =
          Text.shortened(text, total < ROOMY_TOTAL ? MAX_FIELD_LENGTH : TIGHT_FIELD_LENGTH);
      fields.add(kept);
      total += kept.length();
    }
    return fields;
  }
}
