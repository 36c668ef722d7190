package io.pgchute.core.write.lane;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.Rerun;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Looks for a wait between a load's own connections. None of them ends before the others are done,
 * so it is a deadlock, but one that passes through this process, where the server cannot see it.
 */
final class LaneWatch implements AutoCloseable {
  private static final long FIRST_MILLIS = 50;
  private static final long LONGEST_MILLIS = 400;

  /** A wait with a shorter limit may end before the watch has seen it twice. */
  private static final Duration SURE = Duration.ofSeconds(2);

  /** So long a lane may go on sending to a client that does not read. */
  private static final long JAM_NANOS = TimeUnit.SECONDS.toNanos(6);

  // The chain may pass through an application's sessions, and ends at 0 for a prepared
  // transaction. Locks on a table's end or on an index's page are held for a moment only.
  private static final String LOOK =
      """
      with recursive own as (
        select pid, wait_event_type, wait_event from pg_catalog.pg_stat_activity where pid = any (?::int[])),
      blocker (pid) as (
        select pg_catalog.unnest(pg_catalog.pg_blocking_pids(pid)) from own
        where wait_event_type = 'Lock' and wait_event not in ('extend', 'page')
        union
        select pg_catalog.unnest(pg_catalog.pg_blocking_pids(pid)) from blocker)
      select exists (select from blocker where pid in (select pid from own) or (pid = 0 and ?)),
             exists (select from own where wait_event = 'ClientWrite')
      """;

  private record Look(boolean tangled, boolean sending) {}

  private final Crew crew;
  private final Consumer<Rerun> alarm;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean preparing;
  private volatile boolean blind;

  LaneWatch(Crew crew, Consumer<Rerun> alarm) {
    this.crew = crew;
    this.alarm = alarm;
  }

  /** From now on, a prepared transaction may be one of the load's own. */
  void expectPrepared() {
    preparing = true;
  }

  /** Turns a wait that the server ended into a rerun, unless it was surely for another session. */
  RuntimeException judge(LoadException failure, Duration patience) {
    String state = failure.getCause() instanceof SQLException cause ? cause.getSQLState() : null;
    boolean unseen = blind || patience.compareTo(SURE) < 0;
    return "40P01".equals(state) || ("55P03".equals(state) && unseen)
        ? rerun("a lane had to wait for a lock")
        : failure;
  }

  @Override
  public void close() {
    closed.countDown();
  }

  void run() {
    long step = FIRST_MILLIS;
    long quiet = System.nanoTime();
    boolean wasTangled = false;
    try {
      while (!closed.await(wasTangled ? FIRST_MILLIS : step, TimeUnit.MILLISECONDS)) {
        Look look = look();
        quiet = look.sending() ? quiet : System.nanoTime();
        if (look.tangled() && wasTangled) {
          alarm.accept(rerun("lanes waited for each other, as when two of them get the same key"));
          return;
        }
        if (System.nanoTime() - quiet > JAM_NANOS) {
          alarm.accept(rerun("the database sent so many messages that a lane stopped taking rows"));
          return;
        }
        wasTangled = look.tangled();
        step = Math.min(2 * step, LONGEST_MILLIS);
      }
    } catch (InterruptedException | SQLException e) {
      // The lanes' lock timeout still ends every wait.
      blind = true;
    }
  }

  private Look look() throws SQLException {
    int[] backends = crew.backends().stream().mapToInt(Integer::intValue).toArray();
    Sql.Row<Look> reader = row -> new Look(row.getBoolean(1), row.getBoolean(2));
    return Sql.first(crew.lookout(), LOOK, reader, backends, preparing).orElseThrow();
  }

  static Rerun rerun(String why) {
    return new Rerun(
        "Ran again on one lane: " + why + ".",
        new LoadException(ErrorCode.LOCKED, "Stopped because " + why + ". Use --lanes 1."));
  }
}
