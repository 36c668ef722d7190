package io.pgchute.cli.page;

import io.pgchute.bridge.BridgeState;
import io.pgchute.core.history.Phases;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import java.time.Duration;
import java.util.Objects;
import java.util.function.LongSupplier;

/** Answers for a running bridge, from its own state and from what its route last said. */
final class Monitor {
  // A little under the page's pace, so that no poll finds the answer of the one before.
  private static final Duration REST = Duration.ofMillis(900);
  private static final Duration PAGE_PATIENCE = Duration.ofMillis(500);
  private static final Duration PROBE_PATIENCE = Duration.ofSeconds(2);
  private static final Duration PAGE_PROBES = Duration.ofSeconds(5);

  private final Subject subject;
  private final Witness witness;
  private final Inquiry<Boolean> reachable;
  private final Inquiry<Surveyor.Survey> survey;

  Monitor(Subject subject, Witness witness, LongSupplier nanos) {
    this.subject = subject;
    this.witness = witness;
    this.reachable = new Inquiry<>(this::probe, nanos);
    this.survey = new Inquiry<>(new Surveyor(subject.route(), nanos), nanos);
  }

  Health health() throws InterruptedException {
    Inquiry.Answer<Boolean> probe = reachable.answer(REST, PROBE_PATIENCE);
    return Health.of(subject.state().get(), isLoading(), probe);
  }

  Metrics metrics() throws InterruptedException {
    return new Metrics(health())
        .with(subject.state().get(), witness.running().size())
        .with(subject.counters());
  }

  /**
   * All that the page shows.
   *
   * @param known the tag of the recent loads that the asker has; they are left out if it still fits
   */
  JsonObject report(String known) throws InterruptedException {
    reachable.ask(PAGE_PROBES);
    Inquiry.Answer<Surveyor.Survey> answer = survey.answer(REST, PAGE_PATIENCE);
    // A survey that fails is a reason to look sooner.
    Duration rest = answer.problem() == null ? PAGE_PROBES : REST;
    Inquiry.Answer<Boolean> probe = reachable.answer(rest, PAGE_PATIENCE);
    BridgeState bridge = subject.state().get();
    Loads loads =
        Loads.merge(
            Objects.requireNonNullElse(answer.value(), Surveyor.Survey.NONE),
            answer.problem() == null,
            witness);
    String tag = Integer.toHexString(loads.recent().hashCode());
    JsonObject json =
        Health.of(bridge, isLoading(), probe)
            .toJson()
            .put("waitingFiles", bridge.waitingFiles())
            .put("oldestWaitSeconds", bridge.oldestWait().toSeconds())
            .put("holds", bridge.holds())
            .put("notices", witness.notices().stream().map(Monitor::toJson).toList())
            .put("surveyedAt", answer.at() == null ? null : answer.at().toString())
            .put("surveyProblem", answer.problem())
            .put("running", loads.running().stream().map(RunningLoad::toJson).toList())
            .put("phases", Phases.ALL)
            .put("recentLimit", Surveyor.RECENT)
            .put("recentTag", tag);
    return tag.equals(known)
        ? json
        : json.put("recent", loads.recent().stream().map(Loads.Ended::toJson).toList());
  }

  private boolean isLoading() {
    return !witness.running().isEmpty();
  }

  private boolean probe() {
    subject.route().probe();
    return true;
  }

  private static JsonObject toJson(Witness.Notice notice) {
    return new JsonObject().put("at", notice.at().toString()).put("text", notice.text());
  }
}
