package io.pgchute.benchmarks;

import java.sql.SQLException;
import java.util.List;

/**
 * The table that every contender fills.
 *
 * @param renewal puts it into the state that every run starts from
 */
record TargetTable(Database database, String name, Renewal renewal) {
  private static final String TREE =
      "(SELECT relid FROM pg_partition_tree('%1$s') UNION SELECT '%1$s'::regclass) tree";

  /**
   * The hash of a record is linear in its fields, so a sum of those could not tell whose is whose.
   */
  private static final String CONTENTS =
      """
      SELECT concat_ws(' ', coalesce(sum(n), 0), coalesce(sum(hash), 0), count(*))
      FROM (SELECT count(*) n, sum(hashint8extended(hash_record_extended(ROW(%s), 0), 0)) hash
            FROM %s t GROUP BY t.xmin) by_transaction
      """;

  private static final String INDEXES =
      """
      SELECT concat_ws(' ', relid, CASE WHEN indisprimary THEN 'primary' END,
                       CASE WHEN indisunique THEN 'unique' END,
                       substring(pg_get_indexdef(indexrelid) from 'USING .*'))
      FROM %s JOIN pg_index ON indrelid = relid WHERE indisvalid AND indisready ORDER BY 1
      """;

  private static final String LEAVES =
      "SELECT relid FROM %s JOIN pg_class c ON c.oid = relid WHERE relkind = 'r'";

  /** COPY may leave empty pages at the end, which it does not mark. */
  private static final String THAWED_PAGE =
      """
      SELECT blkno FROM pg_visibility_map('%1$s') WHERE NOT all_frozen AND EXISTS (
        SELECT FROM %1$s WHERE ctid BETWEEN format('(%%s,0)', blkno)::tid
                                        AND format('(%%s,65535)', blkno)::tid OFFSET 0) LIMIT 1
      """;

  private static final String UNANALYZED =
      """
      SELECT relid FROM %s WHERE NOT EXISTS (SELECT FROM pg_statistic WHERE starelid = relid)
      """;

  interface Renewal {
    void run() throws SQLException;
  }

  /** A table that these statements make anew for each run. */
  static TargetTable madeBy(Database database, String name, List<String> statements) {
    String script = "DROP TABLE IF EXISTS " + name + ";" + String.join(";", statements);
    return new TargetTable(database, name, () -> database.execute(script));
  }

  static TargetTable of(Database database, String name, String columns) {
    return madeBy(database, name, List.of("CREATE TABLE " + name + " (" + columns + ")"));
  }

  /** Also leaves the server with nothing to write from the last run. */
  void renew() throws SQLException {
    renewal.run();
    database.execute("CHECKPOINT");
  }

  Contents contents() throws SQLException {
    return contents("t.*");
  }

  /** What a table would hold that had these expressions of each row. */
  Contents contents(String row) throws SQLException {
    return Contents.parse(database.list(CONTENTS.formatted(row, name)).get(0));
  }

  /** Of the table and its partitions, without their names. */
  List<String> validIndexes() throws SQLException {
    return database.list(INDEXES.formatted(TREE.formatted(name)));
  }

  void requireFrozen(String loader) throws SQLException {
    database.execute("CREATE EXTENSION IF NOT EXISTS pg_visibility");
    for (String leaf : database.list(LEAVES.formatted(TREE.formatted(name)))) {
      if (!database.list(THAWED_PAGE.formatted(leaf)).isEmpty()) {
        throw new BenchmarkException(loader + " left rows of " + leaf + " unfrozen.");
      }
    }
  }

  void requireAnalyzed(String loader) throws SQLException {
    List<String> tables = database.list(UNANALYZED.formatted(TREE.formatted(name)));
    if (!tables.isEmpty()) {
      throw new BenchmarkException(loader + " left " + tables + " without statistics.");
    }
  }
}
