package io.pgchute.faults;

import java.sql.SQLException;
import java.util.List;

/** The target tables. They have no key, so nothing but pgchute stands between them and a repeat. */
final class Tables {
  static final List<String> NAMES = List.of("orders", "payments", "events", "readings");

  private static final String CREATE =
      """
      create table %1$s (
        file int4 not null, n int4, small int4, big int8, day date, note text, gate boolean);
      create index on %1$s (file)
      """;

  private static final String NO_FENCE =
      """
      create function forget_load() returns trigger language plpgsql as $$
      begin
        delete from pgchute.loads where load_id = new.load_id;
        return new;
      end $$;
      create trigger no_fence before insert on pgchute.loads
        for each row execute function forget_load()
      """;

  private Tables() {}

  static void create(Sql sql) throws SQLException {
    for (String table : NAMES) {
      sql.execute(CREATE.formatted(table));
    }
  }

  /** Lets a load's ledger row be inserted although the load has committed before. */
  static void removeFence(Sql sql) throws SQLException {
    sql.execute(NO_FENCE);
  }

  /**
   * Turns an integer column into the float of the same width, or back. The server would take a
   * batch made before that without complaint, and store other numbers.
   */
  static void retype(Sql sql, String table, String column) throws SQLException {
    String type = typeOf(sql, table, column);
    String other =
        type.startsWith("int") ? type.replace("int", "float") : type.replace("float", "int");
    sql.execute("alter table " + table + " alter " + column + " type " + other);
  }

  /** Adds a column that the files lack, or drops it again. */
  static void toggleSpareColumn(Sql sql, String table) throws SQLException {
    boolean missing = typeOf(sql, table, "spare").isEmpty();
    sql.execute("alter table " + table + (missing ? " add spare int4 default 7" : " drop spare"));
  }

  private static String typeOf(Sql sql, String table, String column) throws SQLException {
    return sql.value(
        "select udt_name from information_schema.columns where table_schema = 'public'"
            + (" and table_name = '" + table + "' and column_name = '" + column + "'"));
  }
}
