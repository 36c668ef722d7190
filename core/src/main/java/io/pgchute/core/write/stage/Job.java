package io.pgchute.core.write.stage;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Statements that read a stage, and can be run on any range of its rows.
 *
 * @param deferred the names of the constraints that a statement leaves unchecked, or nothing
 * @param readOnly whether users' functions are kept from writing, as in a dry run
 */
record Job(Stage stage, List<Part> parts, String deferred, boolean readOnly) {
  /** The statement for the places from first to last, given a condition on the place. */
  record Part(long first, long last, UnaryOperator<String> sql) {}

  static Job overAll(Stage stage, boolean readOnly, UnaryOperator<String> sql) {
    return new Job(stage, List.of(new Part(0, Long.MAX_VALUE, sql)), "", readOnly);
  }

  /** One statement for each run of rows that give the same fields. */
  static List<Part> bySegment(Stage stage, Function<List<Field>, UnaryOperator<String>> sql) {
    return stage.segments().stream()
        .map(segment -> new Part(segment.first(), segment.last(), sql.apply(segment.given())))
        .toList();
  }

  /** Runs on every row, within a savepoint of the caller's, and returns how many it wrote. */
  long runWhole(Server server) throws SQLException {
    if (readOnly) {
      server.execute("set local transaction_read_only = on");
    }
    long rows = 0;
    for (Part part : parts) {
      String range = Stage.PLACE + " between " + part.first() + " and " + part.last();
      rows += server.update(part.sql().apply(parts.size() == 1 ? "true" : range));
    }
    if (!deferred.isEmpty()) {
      server.execute("set constraints " + deferred + " immediate");
    }
    return rows;
  }
}
