package io.pgchute.topics.client;

import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.reject.RejectTaker;
import io.pgchute.core.reject.Spool;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Profile;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.LoadParts;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import io.pgchute.topics.KafkaErrors;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Request;
import io.pgchute.topics.read.Consumers;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Publishes loads to the topics, and waits for the connectors' word on them. */
public final class KafkaRoute implements Route {
  private static final Duration NO_LIMIT = Duration.ofNanos(Long.MAX_VALUE);
  private static final Duration CANCEL_WAIT = Duration.ofSeconds(30);

  private final KafkaSettings settings;
  private final List<String> named;
  private final Link link;
  private final Consumers consumers;
  private final Chronicle chronicle;

  /**
   * It connects when first used.
   *
   * @param connectors those that its loads are for; none means the only one that there is, and any
   *     that is added later
   */
  public KafkaRoute(KafkaSettings settings, List<String> connectors) {
    this(settings, connectors, connectors);
  }

  /** A route whose loads are for every connector, and which waits for the outcome of one. */
  public static KafkaRoute awaitingOnly(KafkaSettings settings, String connector) {
    return new KafkaRoute(settings, List.of(), List.of(connector));
  }

  private KafkaRoute(KafkaSettings settings, List<String> connectors, List<String> awaited) {
    awaited.forEach(name -> KafkaSettings.checkName("connector", name));
    this.settings = settings;
    this.named = connectors.stream().distinct().toList();
    this.link = new Link(settings, awaited.stream().distinct().toList());
    this.consumers = new Consumers(settings);
    this.chronicle = new Chronicle(settings, List.copyOf(awaited), Chronicle.REMEMBERED);
  }

  @Override
  public void check() {
    link.verify();
    link.tail().checkHealth(link.connectors());
  }

  /** A broker that is gone is waited for outside the link's lock, which loads and closing need. */
  @Override
  public void probe() {
    link.reach();
    link.tail().checkHealth(link.connectors());
  }

  @Override
  public LoadResult load(Load load, Progress.Listener progress) throws InterruptedException {
    long started = System.nanoTime();
    StatusTail tail = link.tail();
    tail.checkHealth(link.connectors());
    Watch watch = new Watch(load.id(), link.connectors(), progress);
    Publication publication = new Publication(settings, link.producer(), load, named);
    tail.add(watch);
    try {
      publication.run(progress, watch::isDecided);
      double publishing = secondsSince(started);
      watch.announce();
      Duration limit = load.spec().find(Option.WAIT).map(Values::duration).orElse(NO_LIMIT);
      return watch
          .await(limit)
          .map(result -> result.timed(secondsSince(started), after(publishing, result.profile())))
          .orElseGet(() -> pending(load, null));
    } catch (LoadException e) {
      link.doubt(e);
      if (!publication.sealSent()) {
        throw e;
      }
      return pending(load, e.problem());
    } finally {
      tail.remove(watch);
    }
  }

  @Override
  public Optional<LoadResult> status(UUID loadId) {
    link.reach();
    return status(loadId, History.read(settings, loadId));
  }

  @Override
  public List<PastLoad> history(LoadFilter filter) {
    return chronicle.history(filter);
  }

  @Override
  public List<PastLoad> historyOf(UUID loadId) {
    link.reach();
    return chronicle.historyOf(loadId);
  }

  @Override
  public List<RunningLoad> running() {
    return Underway.of(chronicle.undecided(), Instant.now());
  }

  @Override
  public LoadResult cancel(UUID loadId) throws InterruptedException {
    link.verify();
    History history = History.read(settings, loadId);
    Request request = history.request().orElseGet(Request::unknown);
    Watch watch = new Watch(loadId, deciders(request), Progress.Listener.NONE);
    StatusTail tail = link.tail();
    tail.add(watch);
    try {
      Optional<LoadResult> known = status(loadId, history);
      if (known.isPresent() && known.get().state() != LoadState.PENDING) {
        return known.get();
      }
      byte[] cancel = new Control.Cancel(loadId, request).toBytes();
      KafkaErrors.await(
          settings,
          link.producer().send(new ProducerRecord<>(settings.loadsTopic(), 0, null, cancel)));
      return watch.await(CANCEL_WAIT).or(() -> status(loadId)).orElseThrow(() -> unknown(loadId));
    } catch (KafkaException e) {
      throw KafkaErrors.translate(settings, e);
    } finally {
      tail.remove(watch);
    }
  }

  @Override
  public void rejects(UUID loadId, RejectTaker taker) throws IOException {
    if (!link.hasHeardRejectsOf(loadId)) {
      link.reach();
    }
    try (Spool log = new Spool()) {
      rejecter(loadId)
          .ifPresent(
              name ->
                  PublishedRejects.copy(
                      settings, name, loadId, link.startOfRejects(name, loadId), log));
      RejectTaker.read(log, loadId, taker);
    }
  }

  /**
   * A new load of an earlier one's chunks, to be passed to {@link #load}. It throws, before
   * anything is published, unless all of them are still in the topic.
   */
  public Load replayOf(UUID loadId, LoadSpec overrides) {
    link.reach();
    History history = History.read(settings, loadId);
    if (history.request().isEmpty()) {
      throw unknown(loadId);
    }
    return Replay.of(consumers, loadId, history.seal(), overrides);
  }

  /**
   * As {@link #replayOf}, for each load that the filter picks, in the order in which they ran. It
   * leaves out those that would double rows.
   */
  public List<ReplayStep> replaysOf(LoadFilter filter, LoadSpec overrides) {
    link.reach();
    List<PastLoad> picked = Search.run(settings, named, filter, id -> true);
    return picked.isEmpty() ? List.of() : ReplayPlan.of(consumers, named, picked, overrides);
  }

  @Override
  public void close() {
    link.close();
    consumers.close();
    chronicle.close();
  }

  private Optional<LoadResult> status(UUID loadId, History history) {
    Map<String, LoadResult> outcomes = History.outcomes(settings, loadId);
    Request request = history.request().orElseGet(Request::unknown);
    // With no name given or published, the load was for whoever has answered.
    boolean anyone = named.isEmpty() && request.connectors().isEmpty();
    List<String> deciders = anyone ? List.copyOf(outcomes.keySet()) : deciders(request);
    if (!deciders.isEmpty() && outcomes.keySet().containsAll(deciders)) {
      return Optional.of(Watch.combine(deciders, outcomes));
    }
    return history
        .awaited()
        .map(
            why ->
                request
                    .lenientEntry(loadId, null)
                    .without(LoadState.PENDING, null)
                    .withNotes(List.of(why)));
  }

  /** The connector whose rejects go with the result. */
  private Optional<String> rejecter(UUID loadId) {
    List<String> awaited = link.knownConnectors();
    if (awaited.size() == 1) {
      return Optional.of(awaited.get(0));
    }
    Map<String, LoadResult> outcomes = History.outcomes(settings, loadId);
    List<String> answered =
        outcomes.keySet().stream()
            .filter(c -> awaited.isEmpty() || awaited.contains(c))
            .sorted()
            .toList();
    return answered.isEmpty() ? Optional.empty() : Optional.of(Watch.worstOf(answered, outcomes));
  }

  private List<String> deciders(Request request) {
    return named.isEmpty() && !request.connectors().isEmpty()
        ? request.connectors()
        : link.connectors();
  }

  private LoadException unknown(UUID loadId) {
    return new LoadException(
        ErrorCode.USAGE,
        "Topic "
            + settings.loadsTopic()
            + " holds no load "
            + loadId
            + ". A load that did not go through Kafka is in no topic.");
  }

  private static LoadResult pending(Load load, @Nullable Problem why) {
    return LoadResult.without(
            load.id(), LoadState.PENDING, load.spec().table(), load.fileNames(), why)
        .withTables(LoadParts.unloaded(load.spec()));
  }

  private static Profile after(double publishing, Profile rest) {
    Map<String, Double> seconds = new LinkedHashMap<>(Map.of("publish", publishing));
    seconds.putAll(rest.seconds());
    boolean longest = publishing > seconds.getOrDefault("transaction", 0.0);
    return new Profile(
        seconds,
        longest ? "publish" : rest.bottleneck(),
        rest.chunksByParser(),
        rest.lanes(),
        rest.fallbacks(),
        rest.phases());
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
