package io.pgchute.core.plan;

import java.util.List;

/**
 * Which field feeds which column.
 *
 * @param hasHeader whether the stream's first record is not a row
 * @param guessedNoHeader whether that record counts as a row only because it names no column
 */
public record Mapping(
    List<Field> fields, boolean hasHeader, boolean guessedNoHeader, List<String> notes) {

  /** The fields that a record must have: all but empty ones at the end. */
  public int requiredFields() {
    int count = fields.size();
    while (count > 0 && fields.get(count - 1) instanceof Field.Empty) {
      count--;
    }
    return count;
  }
}
