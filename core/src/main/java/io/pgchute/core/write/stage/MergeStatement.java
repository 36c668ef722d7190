package io.pgchute.core.write.stage;

import java.sql.SQLException;
import java.util.List;

/**
 * The statement that updates the rows whose key the table has, and inserts the others in file
 * order. ON CONFLICT alone would first build a new row for each, which spends sequence values,
 * fires insert triggers and fails on a NOT NULL column that the file lacks. Here it only meets the
 * keys that another session commits meanwhile.
 */
final class MergeStatement {
  /** A row count could not tell updates from inserts. A try that is undone leaves no tally. */
  private static final String TALLY = "pg_temp.pgchute_tally";

  // The planner may expect one match where there are millions, and would then search the matches
  // once for each row. A hundred NULLs among them make it hash.
  private static final String MERGE =
      """
      with %1$s,
      inserted as (
        %2$s select %3$s from %4$s
        where not exists (select from (select %5$s as n from matched union all
                                       select null from pg_catalog.generate_series(1, 100)) m
                          where m.n = s.%5$s)
        order by s.%5$s %6$s returning 1)
      insert into %7$s
      select (select pg_catalog.count(*) from %8$s), (select pg_catalog.count(*) from inserted)""";

  private final Server server;
  private final TableFacts table;
  private final MergeKey key;

  MergeStatement(Server server, TableFacts table, MergeKey key) throws SQLException {
    this.server = server;
    this.table = table;
    this.key = key;
    server.execute("create table " + TALLY + " (matched bigint, inserted bigint) on commit drop");
  }

  /** For a stage in which no two rows of one run share a key. */
  Job on(Stage stage) {
    List<Job.Part> parts =
        Job.bySegment(
            stage,
            given ->
                range -> sql("(select * from " + stage.name() + " where " + range + ") s", given));
    return new Job(stage, parts, table.deferred(), false);
  }

  long matched() throws SQLException {
    return server.number("select pg_catalog.sum(matched) from " + TALLY);
  }

  long inserted() throws SQLException {
    return server.number("select pg_catalog.sum(inserted) from " + TALLY);
  }

  private String sql(String rows, List<Field> given) {
    List<Field> set = given.stream().filter(key::sets).toList();
    // A row that another session deletes meanwhile is not matched, and so it is inserted. Where a
    // trigger may pass over an update, only a lock tells the two cases apart.
    boolean locks = !set.isEmpty() && table.mendsRows();
    String found =
        "matched as materialized (select s.* from %s, %s t where %s"
            .formatted(rows, key.index().table(), matches());
    String matching =
        locks
            ? found + " for no key update of t), updated as (" + update("matched s", set) + ")"
            : set.isEmpty() ? found + ")" : "matched as (" + update(rows, set) + ")";
    return MERGE.formatted(
        matching,
        Unstaging.insertInto(table.relation(), given),
        Server.joined(given, ", ", Field::slot),
        rows,
        Stage.PLACE,
        onConflict(set),
        TALLY,
        locks ? "updated" : "matched");
  }

  private String update(String rows, List<Field> set) {
    return "update %s t set %s from %s where %s returning s.%s"
        .formatted(
            key.index().table(),
            Server.joined(set, ", ", field -> field.quoted() + " = s." + field.slot()),
            rows,
            matches(),
            Stage.PLACE);
  }

  private String matches() {
    return key.matches(field -> "t." + field.quoted());
  }

  /** EXCLUDED would need the right to read each column that it gives. */
  private String onConflict(List<Field> set) {
    if (!key.arbitrates() || !key.readable().containsAll(set)) {
      return "";
    }
    String action =
        set.isEmpty()
            ? "nothing"
            : "update set "
                + Server.joined(set, ", ", f -> f.quoted() + " = excluded." + f.quoted());
    return "on conflict (" + Server.joined(key.fields(), ", ", Field::quoted) + ") do " + action;
  }
}
