package io.pgchute.topics.simulation;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.pipeline.Piece;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.seal.Account;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.protocol.Work;
import io.pgchute.topics.read.Patience;
import io.pgchute.topics.read.TopicFeed;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** One try at a load, as the connector's {@code Run} and {@code LoadRun}, on the real feed. */
final class Run implements Schedule.Actor {
  final UUID loadId;

  private final Term term;
  private final Site site;
  private final Schedule schedule;
  private final Database database;
  private final Input input;
  private final Account account = new Account();
  private Database.Session session;
  private TopicFeed feed;
  private Runnable next;
  private boolean stopped;
  private boolean settled;

  Run(Term term, Work work) {
    this.term = term;
    this.site = term.coordinator.site;
    this.schedule = site.schedule();
    this.database = site.database();
    this.loadId = work.message().loadId();
    this.input = site.judge().input(loadId);
    schedule.markDelicate();
    schedule.trace("epoch", term.epoch, work.getClass().getSimpleName(), input);
    if (work instanceof Work.Apply apply) {
      next = () -> open(() -> lock(apply.message()));
    } else if (work instanceof Work.Repeat repeat) {
      schedule.note(Event.OUTCOME_RECALLED);
      record(repeat.before().state(), repeat.before().error());
    } else {
      record(work instanceof Work.Cancel ? LoadState.CANCELLED : LoadState.FAILED, null);
    }
  }

  @Override
  public boolean step() {
    if (term.coordinator.isSilent()) {
      return !term.coordinator.isDead();
    }
    schedule.markDelicate();
    try {
      next.run();
    } catch (LoadException e) {
      closeFeed();
      if (e.code().isOutage()) {
        stop();
        next = null;
      } else {
        fail(e.problem());
      }
    }
    return !hasEnded();
  }

  void stop() {
    stopped = true;
    if (session != null) {
      session.cut();
    }
  }

  boolean hasEnded() {
    return next == null;
  }

  boolean isSettled() {
    return settled;
  }

  private void open(Runnable afterFence) {
    boolean same =
        term.incarnation == database.incarnation()
            || !schedule.keeps(Rule.LOAD_ONLY_INTO_THE_SAME_DATABASE);
    if (stopped || !same) {
      throw new LoadException(ErrorCode.DATABASE_UNREACHABLE, "No session.");
    }
    session = database.open(term.epoch, loadId);
    next = () -> claim(afterFence);
  }

  private void claim(Runnable afterFence) {
    if (!session.claim()) {
      schedule.note(Event.FENCE_WAITED);
    } else if (database.ledger.containsKey(loadId)) {
      schedule.note(Event.FENCE_HAD_OUTCOME);
      session.close();
      publishNext(database.ledger.get(loadId));
    } else {
      next = afterFence;
    }
  }

  private void lock(Control.Seal seal) {
    if (session.lock(input.table)) {
      Patience none = new Patience(Duration.ZERO);
      feed = new TopicFeed(term.coordinator.consumers, site.connector(), seal, none);
      next = () -> write(seal);
    }
  }

  private void write(Control.Seal seal) {
    session.use();
    Piece piece = feed.next(this::isFresh);
    if (piece == null) {
      finish(seal);
      return;
    }
    schedule.note(piece instanceof Piece.Raw ? Event.CHUNK_PARSED_INSTEAD : Event.BATCH_USED);
    Batch batch =
        piece instanceof Piece.Raw raw
            ? Parsing.parse(raw.chunk(), database.definition(input.table))
            : ((Piece.Ready) piece).batch();
    session.rows.addAll(Parsing.lines(batch.data()));
    if (batch.fault() != null) {
      throw new LoadException(batch.fault());
    }
    account.take(batch.chunk(), batch.rows(), batch.skipped(), 0);
  }

  private boolean isFresh(Piece.Ready ready) {
    if (ready.batch().fingerprint().equals(Parsing.fingerprint(database.definition(input.table)))) {
      return true;
    }
    schedule.note(Event.BATCH_STALE);
    return !schedule.keeps(Rule.CHECK_THE_FINGERPRINT);
  }

  private void finish(Control.Seal seal) {
    closeFeed();
    if (schedule.keeps(Rule.CHECK_THE_SEAL)) {
      account.verify(seal.manifest());
    }
    // A refusal that a later try would not meet, such as a constraint that is then dropped.
    if (database.incarnation() == 0 && schedule.strikes(Event.ROW_REFUSED)) {
      input.wasRefused = true;
      throw new LoadException(ErrorCode.BAD_ROW, "Refused.");
    }
    next = () -> commit(LoadState.COMMITTED, null);
  }

  private void fail(Problem why) {
    if (why.code() == ErrorCode.INCOMPLETE) {
      schedule.note(Event.SEAL_NOT_MET);
    }
    session.close();
    record(LoadState.FAILED, why);
  }

  private void record(LoadState state, Problem why) {
    next = () -> open(() -> commit(state, why));
  }

  private void commit(LoadState state, Problem why) {
    LoadResult outcome = LoadResult.without(loadId, state, input.table, List.of(), why);
    session.commit(outcome);
    publishNext(outcome);
  }

  private void publishNext(LoadResult outcome) {
    int incarnation = database.incarnation();
    next =
        () -> {
          site.publish(outcome, incarnation);
          settled = true;
          next = null;
        };
  }

  private void closeFeed() {
    if (feed != null) {
      feed.close();
      feed = null;
    }
  }
}
