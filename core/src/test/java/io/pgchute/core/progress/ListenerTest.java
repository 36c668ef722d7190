package io.pgchute.core.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.ledger.Entry;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A load's listener is called from the board's thread too. */
class ListenerTest extends WithProgress {
  @Test
  void boardOutlastsAFaultOnItsThread() throws SQLException {
    own("create table t (id int, v text); create table u (like t)");
    Connection holder = holding("lock table t");
    AtomicBoolean thrown = new AtomicBoolean();
    Progress.Listener faulty =
        progress -> {
          if (progress.detail().contains("behind") && !thrown.getAndSet(true)) {
            throw new IllegalStateException("a fault in the listener");
          }
        };
    Load blocked = text("1,a\n", "lock-timeout=1h");
    Running first = start(route, blocked, faulty);
    await().dontCatchUncaughtExceptions().untilTrue(thrown);

    awaitRow(start(from(Tap.pipe("-"), "table=u")), row -> true);

    holder.close();
    first.assertCommits();
  }

  @Test
  void noReportIsUnderWayOnceALoadHasEnded() {
    Semaphore gate = new Semaphore(0);
    Tracker tracker =
        new Tracker(
            Entry.unknown(UUID.randomUUID(), null), progress -> gate.acquireUninterruptibly());
    new Thread(() -> tracker.update(Progress.waiting("a lock"))).start();
    await().until(gate::hasQueuedThreads);
    CompletableFuture<Boolean> underWay = new CompletableFuture<>();
    Thread ending =
        new Thread(
            () -> {
              tracker.end();
              underWay.complete(gate.hasQueuedThreads());
            });

    ending.start();
    await().until(() -> underWay.isDone() || ending.getState() == Thread.State.BLOCKED);
    gate.release();

    assertThat(underWay.join()).isFalse();
  }
}
