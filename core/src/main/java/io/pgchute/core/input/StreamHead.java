package io.pgchute.core.input;

import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.format.Dialect;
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
 * @param newTable under {@code --create}, the table to make; the same in every stream of a load
 */
public record StreamHead(
    String name,
    Dialect dialect,
    List<String> firstRecord,
    List<String> notes,
    @Nullable NewTable newTable) {
  private static final int MAX_FIELDS = 2000;
  private static final int MAX_FIELD_LENGTH = 256;
  private static final int MAX_UTF8_BYTES = 4;

  // Once this much text is kept, later fields are cut to just over the longest column name.
  private static final int ROOMY_TOTAL = 32_768;
  private static final int TIGHT_FIELD_LENGTH = 64;

  public StreamHead {
    firstRecord = List.copyOf(firstRecord);
    notes = List.copyOf(notes);
  }

  public StreamHead(String name, Dialect dialect, List<String> firstRecord, List<String> notes) {
    this(name, dialect, firstRecord, notes, null);
  }

  public StreamHead withNewTable(@Nullable NewTable table) {
    return new StreamHead(name, dialect, firstRecord, notes, table);
  }

  public JsonObject toJson() {
    JsonObject json =
        new JsonObject()
            .put("name", name)
            .put("dialect", dialect.toJson())
            .put("firstRecord", firstRecord)
            .put("notes", notes);
    return newTable == null ? json : json.put("newTable", newTable.toJson());
  }

  public static StreamHead fromJson(JsonObject json) {
    return new StreamHead(
        json.string("name"),
        Dialect.fromJson(json.object("dialect")),
        json.strings("firstRecord"),
        json.strings("notes"),
        json.has("newTable") ? NewTable.fromJson(json.object("newTable")) : null);
  }

  /** The fields of the scanner's current record, within the limits of a head. */
  public static List<String> fieldsOf(CsvScanner scanner) {
    return fieldsOf((RecordScanner) scanner);
  }

  /** As {@link #fieldsOf(CsvScanner)}, for any format. */
  public static List<String> fieldsOf(RecordScanner scanner) {
    List<String> fields = new ArrayList<>();
    int total = 0;
    for (int i = 0; i < Math.min(scanner.fieldCount(), MAX_FIELDS); i++) {
      int most = total < ROOMY_TOTAL ? MAX_FIELD_LENGTH : TIGHT_FIELD_LENGTH;
      int bytes = Math.min(scanner.end(i) - scanner.start(i), (most + 1) * MAX_UTF8_BYTES);
      String text = new String(scanner.buffer(i), scanner.start(i), bytes, StandardCharsets.UTF_8);
      String kept = Text.shortened(text, most);
      fields.add(kept);
      total += kept.length();
    }
    return fields;
  }
}
