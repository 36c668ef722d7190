package io.pgchute.core.write;

import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.Sql;
import io.pgchute.core.leftover.Leftover;
import io.pgchute.core.leftover.Leftovers;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.WriteMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Resolves what earlier runs have left, when a load gets its turn. Their prepared transactions hold
 * locks on the table, and may hold rows that the duplicate check must see.
 */
public final class Predecessors {
  private final Connection connection;
  private final Sessions sessions;
  private final LoadSpec spec;
  private final Consumer<String> notes;
  private final Progress.Listener progress;

  public Predecessors(
      Connection connection, Sessions sessions, LoadSpec spec, Consumer<String> notes) {
    this(connection, sessions, spec, notes, Progress.Listener.NONE);
  }

  public Predecessors(
      Connection connection,
      Sessions sessions,
      LoadSpec spec,
      Consumer<String> notes,
      Progress.Listener progress) {
    this.progress = progress;
    this.connection = connection;
    this.sessions = sessions;
    this.spec = spec;
    this.notes = notes;
  }

  /** Throws if one that this role cannot resolve stands in the way of a load into the table. */
  public void clear(Relation table) throws SQLException {
    List<Leftover> found = Leftovers.find(connection);
    if (found.isEmpty()) {
      return;
    }
    List<Leftover> remaining = inTable(resolve(found), table);
    long started = System.nanoTime();
    while (remaining.stream().anyMatch(this::bars)) {
      Leftover first = remaining.stream().filter(this::bars).findFirst().orElseThrow();
      if (TableLock.patience(spec).minusNanos(System.nanoTime() - started).isNegative()) {
        throw new LoadException(ErrorCode.LOCKED, first.describe());
      }
      progress.update(
          Progress.waiting(
              "prepared transaction "
                  + first.name()
                  + ", which role "
                  + Text.printable(first.owner())
                  + " left"));
      // Another role's load gives up its turn a moment before it commits its lanes.
      Sql.execute(connection, "select pg_catalog.pg_sleep(0.05)");
      remaining = inTable(Leftovers.find(connection), table);
    }
    remaining.forEach(left -> notes.accept(left.describe()));
  }

  private boolean bars(Leftover left) {
    return left.remedy() == Leftover.Remedy.COMMIT || WriteMode.of(spec).replaces();
  }

  /** No prepared transaction can be finished from within another transaction. */
  private List<Leftover> resolve(List<Leftover> found) throws SQLException {
    Connection side = sessions.open();
    try {
      return Leftovers.resolve(side, found);
    } finally {
      sessions.release(side);
    }
  }

  private static List<Leftover> inTable(List<Leftover> all, Relation table) {
    return all.stream().filter(left -> left.holdsRowsOf(table.oid())).toList();
  }
}
