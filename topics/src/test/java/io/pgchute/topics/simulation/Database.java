package io.pgchute.topics.simulation;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * PostgreSQL, as far as the protocol leans on it: transactions, the wait on a ledger row, table
 * locks, and sessions that outlive their clients. The ledger's tests check these on a real server.
 */
final class Database {
  /** The connector's row of {@code pgchute.coordinators}. */
  record LeaseRow(long epoch, Coordinator holder, long beat, long settledOffset) {}

  private record Backup(Map<UUID, LoadResult> ledger, List<Input> committed, LeaseRow lease) {}

  Map<UUID, LoadResult> ledger = new HashMap<>();
  List<Input> committed = new ArrayList<>();
  LeaseRow lease = new LeaseRow(0, null, 0, 0);

  private final Schedule schedule;
  private final Judge judge;
  private final Map<String, Integer> definitions = new HashMap<>();
  private final List<Session> sessions = new ArrayList<>();
  private Backup backup;
  private int incarnation;

  Database(Schedule schedule, Judge judge) {
    this.schedule = schedule;
    this.judge = judge;
    backUp();
  }

  /** The control session has no load. */
  Session open(long epoch, UUID loadId) {
    Session session = new Session(epoch, loadId);
    sessions.add(session);
    return session;
  }

  void end(Predicate<Session> which) {
    sessions.removeIf(which);
  }

  int definition(String table) {
    return definitions.getOrDefault(table, 0);
  }

  void alterUnlessLocked(String table) {
    if (sessions.stream().noneMatch(session -> table.equals(session.locked))) {
      definitions.merge(table, 1, Integer::sum);
    }
  }

  void backUp() {
    backup = new Backup(Map.copyOf(ledger), List.copyOf(committed), lease);
  }

  /** A pooler can hide the break from a session that is between transactions. */
  void restore(boolean pooled) {
    ledger = new HashMap<>(backup.ledger());
    committed = new ArrayList<>(backup.committed());
    lease = backup.lease();
    incarnation++;
    end(session -> !pooled || session.loadId != null);
  }

  int incarnation() {
    return incarnation;
  }

  private static LoadException lost() {
    return new LoadException(ErrorCode.DATABASE_UNREACHABLE, "The connection was lost.");
  }

  /** A backend, with at most one transaction. */
  final class Session {
    final long epoch;
    final UUID loadId;
    final List<String> rows = new ArrayList<>();
    private boolean claimed;
    private String locked;
    private boolean cut;

    private Session(long epoch, UUID loadId) {
      this.epoch = epoch;
      this.loadId = loadId;
    }

    /** Any statement can find the connection gone. */
    void use() {
      if (schedule.strikes(Event.CONNECTION_BREAKS)) {
        cut();
      }
      if (cut || !sessions.contains(this)) {
        throw lost();
      }
    }

    /** The client lets go. The server may never notice, and then keeps the session's locks. */
    void cut() {
      if (!cut && schedule.chance(2)) {
        close();
      }
      cut = true;
    }

    void close() {
      sessions.remove(this);
    }

    /** Inserts the load's row. False while another open transaction has inserted it. */
    boolean claim() {
      use();
      claimed =
          !schedule.keeps(Rule.FENCE)
              || sessions.stream().noneMatch(other -> other.claimed && other.loadId.equals(loadId));
      return claimed;
    }

    /** False while another transaction has the table. */
    boolean lock(String table) {
      use();
      boolean free = sessions.stream().noneMatch(other -> table.equals(other.locked));
      locked = free ? table : null;
      return free;
    }

    void commit(LoadResult outcome) {
      use();
      if (schedule.strikes(Event.COMMIT_LANDS_LATE)) {
        cut = true;
        schedule.later(() -> land(outcome));
        throw lost();
      }
      land(outcome);
      if (schedule.strikes(Event.COMMIT_REPLY_LOST)) {
        throw lost();
      }
    }

    private void land(LoadResult outcome) {
      if (!sessions.remove(this)) {
        return;
      }
      Input load = judge.input(loadId);
      schedule.trace("epoch", epoch, "records", load, loadId, outcome.state());
      if (outcome.state() == LoadState.COMMITTED) {
        schedule.note(Event.COMMITTED);
        judge.commits(loadId, rows, definition(load.table), committed);
        committed.add(load);
      }
      judge.records(outcome);
      ledger.put(loadId, outcome);
    }
  }
}
