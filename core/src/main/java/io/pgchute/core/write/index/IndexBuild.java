package io.pgchute.core.write.index;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Report;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.Savepoints;
import java.sql.Connection;
import java.sql.SQLException;

/** Builds indexes over written rows, within the transaction that wrote them. */
public final class IndexBuild {
  /** The server starts a worker only if each process gets 32 MB. */
  private static final String MEMORY =
      """
      select pg_catalog.set_config('maintenance_work_mem', coalesce(?::bigint, greatest(setting::bigint,
               65536 * (1 + pg_catalog.current_setting('max_parallel_maintenance_workers')::int)))::text, true)
      from pg_catalog.pg_settings where name = 'maintenance_work_mem'
      """;

  private IndexBuild() {}

  /**
   * Runs the builds. One that fails names no line, so the load runs again with indexes in place.
   */
  public static void run(LoadTransaction tx, Connection connection, Savepoints.Step builds)
      throws SQLException {
    long started = System.nanoTime();

    // A table with checks pending takes no new index.
    Sql.execute(connection, "set constraints all immediate");
    Long kilobytes =
        tx.spec().find(Option.MAINTENANCE_WORK_MEM).map(Values::kilobytes).orElse(null);
    Sql.first(connection, MEMORY, row -> true, kilobytes);
    try {
      builds.run();
    } catch (SQLException e) {
      LoadException failure = SqlErrors.translate(e);
      if (failure.code().isOutage() || failure.code() == ErrorCode.LOCKED) {
        throw e;
      }
      String why = failure.problem().message();
      throw new Rerun(
          "Ran again with the indexes in place, since one could not be built: " + why, failure);
    }
    tx.report().spent("index", started);
  }

  /** Runs one of the builds, which the report has been told to expect, and shows it. */
  public static void show(Report report, Index index, Savepoints.Step build) throws SQLException {
    String name = index.qualified().toString();
    report.building(name);
    build.run();
    report.built(name);
  }

  /** Tells the user how to get back an index that {@code --indexes drop} leaves off. */
  public static void reportDropped(LoadTransaction tx, Index index) {
    String space = index.definition().tablespace();
    String setting = space.isEmpty() ? "" : "set default_tablespace = " + Sql.quote(space) + "; ";
    tx.report()
        .note(
            "Dropped an index. To build it: "
                + setting
                + index.statement(index.table(), index.name())
                + index.marksOn(index.table(), index.name())
                + ";");
  }
}
