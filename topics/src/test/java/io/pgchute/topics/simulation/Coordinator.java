package io.pgchute.topics.simulation;

import io.pgchute.core.result.LoadException;
import io.pgchute.topics.read.Consumers;

/** A worker's coordinator: it serves one term after another, as {@code Candidacy} lets it. */
final class Coordinator implements Schedule.Actor {
  final Site site;
  final Consumers consumers;
  private Term term;
  private boolean hasServed;
  private boolean dead;
  private long frozenUntil;
  private long stalledUntil;

  Coordinator(Site site) {
    this.site = site;
    this.consumers =
        new Consumers(Broker.NAMES, () -> new BrokerConsumer(site.schedule(), site.broker()));
  }

  @Override
  public boolean step() {
    if (dead || site.schedule().now() < stalledUntil) {
      return !dead;
    }
    try {
      if (term == null) {
        claim();
      } else if (!term.step()) {
        endTerm();
      }
    } catch (LoadException outage) {
      endTerm();
    }
    return true;
  }

  void kill() {
    dead = true;
    endTerm();
  }

  void freeze(int steps) {
    frozenUntil = site.schedule().now() + steps;
    // Its loads thaw first, since a call on a connection that died meanwhile takes time to fail.
    stalledUntil = frozenUntil + site.schedule().below(100);
  }

  boolean isSilent() {
    return dead || site.schedule().now() < frozenUntil;
  }

  boolean isDead() {
    return dead;
  }

  private void claim() {
    Database.LeaseRow row = site.database().lease;
    if (!hasServed || row.holder() == null || row.holder() == this || row.holder().isSilent()) {
      hasServed = true;
      site.database().lease =
          new Database.LeaseRow(row.epoch() + 1, this, row.beat() + 1, row.settledOffset());
      site.schedule().trace("epoch", row.epoch() + 1, "starts at", row.settledOffset());
      term = new Term(this);
    }
  }

  private void endTerm() {
    if (term != null) {
      term.stop();
      term = null;
    }
  }
}
