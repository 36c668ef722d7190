package io.pgchute.faults;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeSet;

/** What must hold of a table, and of its database, once recovery has run. */
record Inquest(Sql sql, Subject subject, Set<String> catalogBefore) {
  /** The two states that a table may be in. */
  enum State {
    OLD,
    NEW
  }

  /** Whatever its name, so that a staging table is found without pgchute's help. */
  private static final String CATALOG =
      """
      select string_agg(concat_ws(' ',
          case when i.indexrelid is null then 'table ' || c.oid::regclass else pg_get_indexdef(c.oid) end,
          case when not (i.indisvalid and i.indisready) then 'INVALID' end,
          (select 'of ' || inhparent::regclass from pg_inherits where inhrelid = c.oid),
          (select string_agg(conname, ',' order by conname) from pg_constraint
           where contype <> 'n' and c.oid in (conrelid, conindid))), E'\\n')
      from pg_class c left join pg_index i on i.indexrelid = c.oid
      where c.relpersistence <> 't' and c.relkind in ('r', 'p', 'i', 'I')
        and (c.relnamespace = 'public'::regnamespace or c.relname like 'pgchute%')
      """;

  /** Notes the catalog, before the load. */
  static Inquest open(Sql sql, Subject subject) throws SQLException {
    return new Inquest(sql, subject, catalog(sql));
  }

  /**
   * Returns the table's state.
   *
   * @param mostCommits how many loads of the file may have committed
   */
  State hold(int mostCommits) throws SQLException {
    // First, because a prepared transaction may hold locks that the other questions would wait for.
    String prepared =
        sql.value("select count(*) from pg_prepared_xacts where database = current_database()");
    if (!prepared.equals("0")) {
      throw new SuiteFailure("Prepared transactions are left: " + prepared + ".");
    }
    State state;
    try (Connection connection = sql.connect()) {
      state = stateOf(connection, subject);
    }
    checkLedger(state, mostCommits);
    checkCatalog();
    checkIndexes();
    return state;
  }

  static State stateOf(Connection connection, Subject subject) throws SQLException {
    String rows = rows(connection, subject, "true");
    if (rows.equals(text(subject.oldRows()))) {
      return State.OLD;
    }
    if (rows.equals(text(subject.newRows()))) {
      return State.NEW;
    }
    throw new SuiteFailure(
        "Neither old nor new: %s has %s old rows and %s others, where the load has %s."
            .formatted(
                subject.name(),
                rows.lines().filter(row -> row.contains("old")).count(),
                rows.lines().filter(row -> !row.contains("old")).count(),
                subject.rowsLoaded()));
  }

  private void checkLedger(State state, int mostCommits) throws SQLException {
    String committed =
        "from pgchute.loads where state = 'committed' and table_name = 'public."
            + (subject.name() + "'");
    int commits = Integer.parseInt(sql.value("select count(*) " + committed));
    if (state == State.OLD ? commits > 0 : commits < 1 || commits > mostCommits) {
      throw new SuiteFailure(
          "The ledger disagrees: the table is " + state + ", after " + commits + " commits.");
    }
    String first = " order by started_at limit 1";
    String loaded = sql.value("select rows_loaded " + committed + first);
    if (commits > 0 && Long.parseLong(loaded) != subject.rowsLoaded()) {
      throw new SuiteFailure(
          "The ledger disagrees: it counts " + loaded + " rows, not " + subject.rowsLoaded() + ".");
    }
    String notes = sql.value("select notes " + committed + first);
    if (notes.contains("Used one lane") || notes.contains("Kept index")) {
      throw new SuiteFailure("The load fell back, so the fault tested something else: " + notes);
    }
  }

  private void checkCatalog() throws SQLException {
    Set<String> now = catalog(sql);
    List<String> lost = catalogBefore.stream().filter(entry -> !now.contains(entry)).toList();
    List<String> added = now.stream().filter(entry -> !catalogBefore.contains(entry)).toList();
    if (!lost.isEmpty()) {
      throw new SuiteFailure("Lost from the catalog: " + lost + ". New in it: " + added + ".");
    }
    if (!added.isEmpty()) {
      throw new SuiteFailure("Left in the catalog: " + added + ".");
    }
  }

  /** Each condition is one that only one of the indexes serves. */
  private void checkIndexes() throws SQLException {
    for (String condition : List.of("id >= 0", "value > ''", "lower(value) > '' and id > 10")) {
      try (Connection connection = sql.connect()) {
        String scanned = rows(connection, subject, "(" + condition + ") is true");
        Sql.value(connection, "select set_config('enable_seqscan', 'off', false)");
        if (!rows(connection, subject, condition).equals(scanned)) {
          throw new SuiteFailure(
              "An index gives other rows than the table, for " + condition + ".");
        }
      }
    }
  }

  private static String rows(Connection connection, Subject subject, String condition)
      throws SQLException {
    return Sql.value(
        connection,
        "select coalesce(string_agg(id || ' ' || value, E'\\n' order by id), '')"
            + (" from " + subject.name() + " where " + condition));
  }

  private static String text(SortedMap<Integer, String> rows) {
    StringJoiner text = new StringJoiner("\n");
    rows.forEach((id, value) -> text.add(id + " " + value));
    return text.toString();
  }

  private static Set<String> catalog(Sql sql) throws SQLException {
    return new TreeSet<>(sql.value(CATALOG).lines().toList());
  }
}
