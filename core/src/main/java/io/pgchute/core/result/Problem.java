package io.pgchute.core.result;

import io.pgchute.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong, and where.
 *
 * @param message the cause and, where one helps, the option to use; it ends with a full stop
 * @param line the physical line, from 1, on which the record starts
 */
public record Problem(
    ErrorCode code,
    String message,
    @Nullable String file,
    @Nullable Long line,
    @Nullable String column) {

  public static Problem of(ErrorCode code, String message) {
    return new Problem(code, message, null, null, null);
  }

  public Problem inFile(String name) {
    return new Problem(code, message, name, line, column);
  }

  public Problem atLine(long number) {
    return new Problem(code, message, file, number, column);
  }

  public Problem inColumn(@Nullable String name) {
    return new Problem(code, message, file, line, name);
  }

  /** One line for people, such as {@code orders.csv:12: column "n": ...}. */
  public String describe() {
    String place = file == null ? "" : file + (line == null ? "" : ":" + line) + ": ";
    String where = column == null ? "" : "column \"" + column + "\": ";
    return Text.printable(place + where + message);
  }

  public JsonObject toJson() {
    JsonObject json = new JsonObject().put("code", code.label()).put("message", message);
    if (file != null) {
      json.put("file", file);
    }
    if (line != null) {
      json.put("line", line);
    }
    return column == null ? json : json.put("column", column);
  }

  public static Problem fromJson(JsonObject json) {
    return new Problem(
        ErrorCode.ofLabel(json.string("code")),
        json.string("message"),
        json.optionalString("file"),
        json.has("line") ? Long.valueOf(json.integer("line")) : null,
        json.optionalString("column"));
  }
}
