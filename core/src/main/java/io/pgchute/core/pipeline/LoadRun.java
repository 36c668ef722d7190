package io.pgchute.core.pipeline;

import io.pgchute.core.db.Sessions;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.progress.Tracker;
import io.pgchute.core.reject.Spool;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import io.pgchute.core.write.Rerun;
import java.util.Optional;

/**
 * One try at one load, on either route: one transaction with its ledger row. Closing its sessions
 * from another thread stops it.
 */
public final class LoadRun {
  private final Entry entry;
  private final Feed feed;
  private final Sessions sessions;
  private final RunRules rules;
  private final Tracker progress;
  private final Timeline timeline;
  private volatile Pass pass;

  public LoadRun(
      Entry entry, Feed feed, Sessions sessions, RunRules rules, Progress.Listener progress) {
    this(entry, feed, sessions, rules, new Tracker(entry, progress));
  }

  /** With a tracker that a board may show. */
  public LoadRun(Entry entry, Feed feed, Sessions sessions, RunRules rules, Tracker progress) {
    this.entry = entry;
    this.feed = feed;
    this.sessions = sessions;
    this.rules = rules;
    this.progress = progress;
    this.timeline = new Timeline(feed.publishing());
    this.pass = new Pass(entry, feed, sessions, rules, progress, timeline, null);
  }

  /** Returns the load's outcome, or throws a {@link LoadException} that leaves it undecided. */
  public LoadResult run() throws InterruptedException {
    try {
      return pass.run();
    } catch (Rerun rerun) {
      pass.awaitReader();
      pass.unstoredRejects().ifPresent(Spool::close);
      feed.rewind();
      pass = new Pass(entry, feed, sessions, rules, progress, timeline, rerun);
      return pass.run();
    }
  }

  /** Whether the load may have committed, although {@link #run} threw. */
  public boolean commitSent() {
    return pass.commitSent();
  }

  /** Whether the ledger is in use, and so can say what became of the load. */
  public boolean recorded() {
    return pass.recorded();
  }

  /** Whether the feed is still in use by a reader that is blocked on its input. */
  public boolean isReading() {
    return pass.isReading();
  }

  /** Waits until the feed is no longer in use. */
  public void awaitReader() throws InterruptedException {
    pass.awaitReader();
  }

  /** The rejects that no ledger keeps, for the caller to close. */
  Optional<Spool> unstoredRejects() {
    return pass.unstoredRejects();
  }
}
