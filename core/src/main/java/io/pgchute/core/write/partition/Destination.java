package io.pgchute.core.write.partition;

import io.pgchute.core.db.Relation;
import io.pgchute.core.result.Text;
import java.sql.SQLException;
import java.util.Optional;

/** Where a {@link GroupingSink} sends each leaf's rows. The sink's thread makes every call. */
public interface Destination {
  /** The message for a row of this leaf, if it may take none. Asked when its first row comes. */
  default Optional<String> bars(Partition leaf) throws SQLException {
    return Optional.empty();
  }

  /**
   * Takes a leaf's next rows. The group no longer counts against the window, so whoever queues it
   * must block while that queue is full (invariant 8).
   */
  void write(Partition leaf, Group group) throws SQLException;

  /** Takes rows that have no leaf. */
  default void writeStray(Relation root, Group group) throws SQLException {
    throw group.refusal(
        "no partition of relation " + Text.quoted(root.name().name()) + " found for row.");
  }

  /** Waits until the server has judged every row, and returns how many it has stored in all. */
  long finish() throws SQLException;
}
