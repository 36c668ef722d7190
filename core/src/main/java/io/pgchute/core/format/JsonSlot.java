package io.pgchute.core.format;

/**
 * How the value of a key is handed on.
 *
 * @param delimiter what separates the elements of an array's text
 */
public record JsonSlot(Kind kind, char delimiter) {
  public static final JsonSlot TEXT = new JsonSlot(Kind.TEXT, ',');

  /** What the column holds. */
  public enum Kind {
    /** A string loses its quotes and escapes, null is NULL, and the rest is as it is written. */
    TEXT,
    /** Every value is as it is written. */
    JSON,
    /** An array becomes the text of a PostgreSQL array, each level a dimension. */
    ARRAY,
    /** An array becomes one of a single dimension, whose elements are as they are written. */
    JSON_ARRAY
  }
}
