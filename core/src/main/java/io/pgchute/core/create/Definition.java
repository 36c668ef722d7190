package io.pgchute.core.create;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.db.UsableNames;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.input.NewTable;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Target;
import io.pgchute.core.plan.ValueCheck;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.NewType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A draft that has been checked, and the table that it is for. */
public final class Definition {
  private static final int MAX_NOTE = 8000;
  private static final int MAX_SHOWN_BYTES = 400;

  private final TableName table;
  private final NewTable draft;

  private Definition(TableName table, NewTable draft) {
    this.table = table;
    this.draft = draft;
  }

  /** Throws a {@code LoadException} unless the head has a draft that a table can be made from. */
  public static Definition of(TableName table, StreamHead head) {
    NewTable draft = head.newTable();
    String refusal = draft == null ? "It was published without its columns." : draft.refusal();
    if (refusal == null
        && draft != null
        && draft.columns().stream().allMatch(Definition::isSound)) {
      return new Definition(table, draft);
    }
    String why =
        refusal == null ? "It names a type or a column that this release cannot make." : refusal;
    String message = "Cannot create " + table + " from this file. " + why;
    throw new LoadException(Problem.of(ErrorCode.BAD_MAPPING, message).inFile(head.name()));
  }

  /**
   * The table as it will be once created. A task plans from this, since the load's transaction
   * hides the table itself, and the fingerprint tells whether the coordinator made the same one.
   */
  public Target target(Connection connection, LoadSpec spec) throws SQLException {
    List<String> types = draft.columns().stream().map(column -> typeOf(column).sql()).toList();
    List<ColumnType> described = ColumnType.ofNames(connection, types);
    List<Column> columns = new ArrayList<>();
    for (NewTable.Column column : draft.columns()) {
      columns.add(new Column(column.name(), described.get(columns.size()), false));
    }
    return guard(Target.of(connection, table, columns, spec), spec);
  }

  /** Holds each inferred column to the values for which its type would have been inferred. */
  public Target guard(Target target, LoadSpec spec) {
    Shapes shapes = new Shapes(spec);
    Map<String, ValueCheck> checks = new LinkedHashMap<>();
    for (NewTable.Column column : draft.columns()) {
      NewType type = typeOf(column);
      if (column.inferred() && type != NewType.TEXT && type != NewType.JSONB) {
        checks.put(
            column.name(),
            (in, start, end) -> {
              Shape shape = shapes.of(in, start, end);
              return shape.fits(type) ? null : misfit(column, shape, in, start, end);
            });
      }
    }
    return target.withChecks(checks);
  }

  public List<String> notes() {
    String columns =
        draft.columns().stream()
            .map(column -> column.name() + " " + typeOf(column).label())
            .collect(Collectors.joining(", "));
    List<String> notes = new ArrayList<>();
    notes.add(
        "The table is new: CREATE TABLE "
            + table
            + " ("
            + Text.shortened(columns, MAX_NOTE)
            + ").");
    draft.notes().forEach(note -> notes.add(Text.printable(note)));
    return notes;
  }

  String sql() {
    return draft.columns().stream()
        .map(column -> Sql.quote(column.name()) + " " + typeOf(column).sql())
        .collect(Collectors.joining(", ", "create table " + table.sql() + " (", ")"));
  }

  private static String misfit(NewTable.Column column, Shape shape, byte[] in, int start, int end) {
    String value = new String(in, start, Math.min(end - start, MAX_SHOWN_BYTES), UTF_8);
    boolean wider = typeOf(column) == NewType.BIGINT && shape.fits(NewType.NUMERIC);
    return (Text.quoted(value) + " would not stay as it is in a " + typeOf(column).label())
        + ", the type inferred from the rows at the start. Name the type, as in --type "
        + (column.name() + "=" + (wider ? NewType.NUMERIC : NewType.TEXT).label() + ".");
  }

  /** Whoever can write to the topics can write a draft. */
  private static boolean isSound(NewTable.Column column) {
    try {
      typeOf(column);
    } catch (IllegalArgumentException e) {
      return false;
    }
    return !column.name().isEmpty() && UsableNames.of(column.name()).equals(column.name());
  }

  private static NewType typeOf(NewTable.Column column) {
    return NewType.ofLabel(column.type());
  }
}
