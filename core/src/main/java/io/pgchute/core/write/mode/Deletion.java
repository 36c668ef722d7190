package io.pgchute.core.write.mode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Column;
import io.pgchute.core.db.Sql;
import io.pgchute.core.encode.Spelling;
import io.pgchute.core.encode.Trial;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Step;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Premise;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** {@code --delete-matching}: the rows that go before the load's own arrive. */
final class Deletion {
  private static final String OPTION = "--" + Option.DELETE_MATCHING.key();

  // These round a value to the column's precision. A cast to a length would cut a text short, where
  // a load refuses it.
  private static final String TYPE =
      """
      select pg_catalog.format_type(oid, case
               when coalesce(nullif(typelem, 0), oid) = any ('{numeric,time,timetz,timestamp,timestamptz,interval}'::pg_catalog.regtype[]::oid[])
               then ?::int else -1 end)
      from pg_catalog.pg_type where oid = ?::oid
      """;

  private final LoadTransaction tx;
  private final String condition;

  private Deletion(LoadTransaction tx, String condition) {
    this.tx = tx;
    this.condition = condition;
  }

  static Optional<Deletion> of(LoadTransaction tx) throws SQLException {
    if (tx.spec().all(Option.DELETE_MATCHING).isEmpty()) {
      return Optional.empty();
    }
    List<Column> columns = Catalog.columns(tx.connection(), tx.table());
    Target table = Target.of(tx.connection(), tx.table().name(), columns, tx.spec());
    Set<String> ofFiles = new LinkedHashSet<>();
    for (String file : tx.files()) {
      StringJoiner all = new StringJoiner(" and ", "(", ")");
      for (String pair : tx.spec().forFile(file).all(Option.DELETE_MATCHING)) {
        all.add(match(tx.connection(), table, Values.assignment(pair)));
      }
      ofFiles.add(all.toString());
    }
    return Optional.of(new Deletion(tx, String.join(" or ", ofFiles)));
  }

  Premise premise() {
    return Premise.staying("(" + condition + ") is not true");
  }

  /** Deletes the rows, or in a dry run counts them. */
  Shrinkage run() throws SQLException {
    tx.report().step(Step.DELETING, "the rows that match " + OPTION);
    long started = System.nanoTime();
    long rows;
    try {
      rows = tx.isDryRun() ? Shrinkage.count(tx, tx.table(), condition) : delete();
    } catch (SQLException e) {
      throw explain(e);
    }
    tx.report().spent("delete", started);
    if (rows == 0) {
      tx.report().deletedNothing();
    }
    String count = rows == 1 ? "1 row that matches " : rows + " rows that match ";
    tx.report().note((tx.isDryRun() ? "Would delete " : "Deleted ") + count + OPTION + ".");
    return Shrinkage.ofSome(tx, rows);
  }

  private long delete() throws SQLException {
    return Sql.count(
        tx.connection(), "delete from " + tx.table().name().sql() + " where " + condition);
  }

  /** As for {@code --set}, an empty value is NULL. */
  private static String match(Connection connection, Target table, Map.Entry<String, String> pair)
      throws SQLException {
    Column column = table.column(pair.getKey(), Option.DELETE_MATCHING);
    String name = Sql.quote(column.name());
    if (pair.getValue().isEmpty()) {
      return name + " is null";
    }
    String value =
        column.type().holdsDates() || column.type().typmod() >= 0
            ? asStored(connection, table, column, pair.getValue())
            : pair.getValue();
    return name + " = " + Sql.literal(value);
  }

  /**
   * A value means what it would in the file: the column rounds it, and its zone and date order are
   * not the session's.
   */
  private static String asStored(Connection connection, Target table, Column column, String value)
      throws SQLException {
    byte[] bytes = value.getBytes(UTF_8);
    Spelling spelling = Spelling.prepare(column.type(), table.rules(), bytes, 0, bytes.length);
    if (spelling instanceof Spelling.Refused refused) {
      throw new LoadException(
          Problem.of(ErrorCode.BAD_MAPPING, OPTION + ": " + refused.message())
              .inColumn(column.name()));
    }
    String type =
        Sql.first(
                connection,
                TYPE,
                row -> row.getString(1),
                column.type().typmod(),
                column.type().baseOid())
            .orElseThrow();
    String sql = "select " + Sql.literal(((Spelling.Ask) spelling).text()) + "::" + type + "::text";
    try {
      return Trial.run(
          connection,
          () -> {
            table.rules().applyLocally(connection);
            return Sql.text(connection, sql);
          });
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  private static LoadException explain(SQLException cause) {
    LoadException failure = SqlErrors.translate(cause);
    if (failure.code().isOutage() || failure.code() == ErrorCode.LOCKED) {
      return failure;
    }
    ErrorCode code = failure.code() == ErrorCode.NOT_ALLOWED ? failure.code() : ErrorCode.DATABASE;
    String hint = code == ErrorCode.NOT_ALLOWED ? " The role needs SELECT and DELETE." : "";
    return new LoadException(
        code, OPTION + " failed: " + failure.problem().message() + hint, cause);
  }
}
