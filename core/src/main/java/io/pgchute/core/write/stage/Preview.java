package io.pgchute.core.write.stage;

import java.sql.SQLException;

/** Sees a stage's rows before they are judged, and may still change the table that takes them. */
@FunctionalInterface
public interface Preview {
  Preview NONE = rows -> {};

  /** The rows are as FROM takes them, and lack the columns whose values cannot be foreseen. */
  void see(String rows) throws SQLException;
}
