package io.pgchute.core.input;

import io.pgchute.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that {@code --create} makes if there is none. It travels in topic messages, so its JSON
 * is a stored format, and its reader trusts neither the names nor the types.
 *
 * @param notes sentences on what was inferred, for a load that does create the table
 * @param refusal why no table can be made from this input, which can still load into one that
 *     exists
 */
public record NewTable(List<Column> columns, List<String> notes, @Nullable String refusal) {
  /** One column. Its type is inferred when it comes from the values and not from an option. */
  public record Column(String name, String type, boolean inferred) {}

  public NewTable {
    columns = List.copyOf(columns);
    notes = List.copyOf(notes);
  }

  public static NewTable refused(String why) {
    return new NewTable(List.of(), List.of(), why);
  }

  JsonObject toJson() {
    List<JsonObject> listed =
        columns.stream()
            .map(
                c ->
                    new JsonObject()
                        .put("name", c.name)
                        .put("type", c.type)
                        .put("inferred", c.inferred))
            .toList();
    JsonObject json = new JsonObject().put("columns", listed).put("notes", notes);
    return refusal == null ? json : json.put("refusal", refusal);
  }

  static NewTable fromJson(JsonObject json) {
    List<Column> columns =
        json.objects("columns").stream()
            .map(c -> new Column(c.string("name"), c.string("type"), c.bool("inferred")))
            .toList();
    return new NewTable(columns, json.strings("notes"), json.optionalString("refusal"));
  }
}
