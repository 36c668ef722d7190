package io.pgchute.faults;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * Holds a table's load at one stage, so that a fault lands there however fast or slow the machine
 * is. The server does the holding, in a constraint and two triggers, and pgchute knows nothing of
 * it.
 */
final class Gate implements AutoCloseable {
  private static final String SHARED =
      """
      create function pass(stage text, target text) returns boolean
      language plpgsql set lock_timeout = 0 as $$
      begin
        perform pg_advisory_lock_shared(hashtext(stage), hashtext(target));
        return pg_advisory_unlock_shared(hashtext(stage), hashtext(target));
      end $$;
      create function pass_sealed() returns trigger language plpgsql as $$
      begin
        perform public.pass('SEALED', new.table_name);
        return new;
      end $$;
      create function pass_committing() returns trigger language plpgsql as $$
      begin
        perform public.pass('COMMITTING', tg_table_name);
        return null;
      end $$;
      create trigger gate before insert on pgchute.loads
        for each row execute function pass_sealed()
      """;

  private static final String PER_TABLE =
      """
      alter table %1$s add check (case when gate then pass('COPYING', '%1$s') end);
      create constraint trigger gate after insert on %1$s initially deferred
        for each row when (new.gate) execute function pass_committing()
      """;

  private final Connection connection;

  private Gate(Connection connection) {
    this.connection = connection;
  }

  /** The tables and the ledger must exist. */
  static void install(Sql sql) throws SQLException {
    sql.execute(SHARED);
    for (String table : Tables.NAMES) {
      sql.execute(PER_TABLE.formatted(table));
    }
  }

  static Gate shut(Sql sql, Stage stage, String table) throws SQLException {
    Stage held = stage == Stage.REPORTING ? Stage.COMMITTING : stage;
    Connection connection = sql.connect();
    Sql.value(
        connection, "select pg_advisory_lock(hashtext('" + held + "'), hashtext('" + table + "'))");
    return new Gate(connection);
  }

  boolean holdsALoad() throws SQLException {
    String waiting =
        "select exists (select from pg_locks where locktype = 'advisory' and not granted"
            + " and pg_backend_pid() = any (pg_blocking_pids(pid)))";
    return Sql.value(connection, waiting).equals("t");
  }

  /** Lets the load go on. It may be called again, and after the server was killed. */
  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
