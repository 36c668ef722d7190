package io.pgchute.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.bridge.BridgeState;
import io.pgchute.core.metrics.LoadCounters;
import io.pgchute.core.result.LoadState;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One scrape, in Prometheus's text format. */
final class Metrics {
  private static final String PREFIX = "pgchute_";
  private static final List<LoadState> OUTCOMES =
      List.of(LoadState.COMMITTED, LoadState.DUPLICATE, LoadState.FAILED, LoadState.CANCELLED);

  private final MetricSnapshots.Builder all = MetricSnapshots.builder();

  Metrics(Health health) {
    gauge("up", "1 while /health answers 200.", health.isUp() ? 1 : 0);
  }

  Metrics with(BridgeState bridge, int running) {
    gauge("serving", "1 while this bridge holds the inbox's lock.", bridge.serving() ? 1 : 0);
    gauge("running_loads", "This bridge's loads that are under way.", running);
    gauge("waiting_files", "Files that are to be loaded, or being loaded.", bridge.waitingFiles());
    gauge(
        "oldest_waiting_file_age_seconds",
        "How long the oldest of the waiting files has been there.",
        bridge.oldestWait().toMillis() / 1000.0);
    gauge(
        "holds", "Wrong rules and failed files that hold other files back.", bridge.holds().size());
    return this;
  }

  Metrics with(LoadCounters counted) {
    Map<Labels, Long> loads = new HashMap<>();
    OUTCOMES.forEach(state -> loads.put(Labels.of("state", state.label()), counted.loads(state)));
    counter("loads", "Loads that have ended.", loads);
    counter(
        "rows",
        "Rows of committed loads.",
        Map.of(
            Labels.of("outcome", "loaded"), counted.getRowsLoaded(),
            Labels.of("outcome", "rejected"), counted.getRowsRejected(),
            Labels.of("outcome", "skipped"), counted.getRowsSkipped()));
    counter(
        "input_bytes",
        "Input of committed loads, decompressed.",
        Map.of(Labels.EMPTY, counted.getBytes()));
    counter(
        "fallbacks",
        "Times that a load had to take a slower path.",
        Map.of(Labels.EMPTY, counted.getFallbacks()));

    Map<Labels, Double> commits = new HashMap<>();
    counted
        .lastCommits()
        .forEach((table, at) -> commits.put(Labels.of("table", table), at.toEpochMilli() / 1000.0));
    gauge("last_commit_timestamp_seconds", "When a table last took a load.", commits);
    return this;
  }

  Reply reply() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, all.build(), EscapingScheme.DEFAULT);
    return new Reply(200, PrometheusTextFormatWriter.CONTENT_TYPE, text.toString(UTF_8));
  }

  private void counter(String name, String help, Map<Labels, Long> values) {
    CounterSnapshot.Builder metric = CounterSnapshot.builder().name(PREFIX + name).help(help);
    values.forEach(
        (labels, value) ->
            metric.dataPoint(
                CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.doubleValue())
                    .build()));
    all.metricSnapshot(metric.build());
  }

  private void gauge(String name, String help, double value) {
    gauge(name, help, Map.of(Labels.EMPTY, value));
  }

  private void gauge(String name, String help, Map<Labels, Double> values) {
    GaugeSnapshot.Builder metric = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    values.forEach(
        (labels, value) ->
            metric.dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
    all.metricSnapshot(metric.build());
  }
}
