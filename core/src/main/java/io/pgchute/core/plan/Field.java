package io.pgchute.core.plan;

import io.pgchute.core.db.Column;

/** What becomes of one field of every record. */
public sealed interface Field {
  record Stored(Column column) implements Field {}

  /** The user asked to leave it out, or the server computes its column. */
  record Dropped() implements Field {}

  /** It has no name and no column, so a value in it would be lost and is an error. */
  record Empty() implements Field {}
}
