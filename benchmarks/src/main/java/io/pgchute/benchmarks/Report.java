package io.pgchute.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results as Markdown. */
final class Report {
  private static final String TRANSACTION = "transaction";

  private Report() {}

  static String of(Map<Method, List<Timing>> timings, long bytes) {
    List<Timing> copyRuns = timings.get(Method.COPY);
    Summary copy = copyRuns == null ? null : wholeTime(copyRuns);
    List<String> lines = new ArrayList<>();
    lines.add(
        "| Loader | Median | Range | Spread | MB of input a second | Speed against `\\copy` |");
    lines.add("|---|--:|--:|--:|--:|--:|");
    timings.forEach((method, runs) -> lines.add(row(method, wholeTime(runs), copy, bytes)));
    List<Timing> kafkaRuns = timings.get(Method.KAFKA);
    if (kafkaRuns != null) {
      lines.add("\n" + transactionTime(kafkaRuns, copy));
    }
    for (Method method : List.of(Method.MALFORMED, Method.VIOLATIONS, Method.FILTER)) {
      lines.addAll(timeAgainst(timings, method, Method.DIRECT));
    }
    lines.addAll(timeAgainst(timings, Method.DIRECT, Method.BINARY));
    lines.addAll(timeAgainst(timings, Method.DIRECT, Method.PG_BULKLOAD));
    return String.join("\n", lines);
  }

  private static List<String> timeAgainst(
      Map<Method, List<Timing>> timings, Method method, Method base) {
    List<Timing> runs = timings.get(method);
    List<Timing> baseRuns = timings.get(base);
    if (runs == null || baseRuns == null) {
      return List.of();
    }
    double ratio = wholeTime(baseRuns).speedAgainst(wholeTime(runs));
    return List.of(
        String.format(
            Locale.ROOT,
            "%n\"%s\" took %.2f times as long as \"%s\".",
            method.label(),
            ratio,
            base.label()));
  }

  private static Summary wholeTime(List<Timing> runs) {
    return Summary.of(runs.stream().mapToDouble(Timing::seconds));
  }

  private static String row(Method method, Summary time, @Nullable Summary copy, long bytes) {
    return String.format(
        Locale.ROOT,
        "| %s | %.2f s | %s | %.0f%% | %.0f | %s |",
        method.label(),
        time.median(),
        range(time),
        100 * time.spread(),
        bytes / 1e6 / time.median(),
        copy == null ? "" : String.format(Locale.ROOT, "%.2fx", time.speedAgainst(copy)));
  }

  private static String transactionTime(List<Timing> runs, @Nullable Summary copy) {
    List<Double> reported =
        runs.stream()
            .flatMap(run -> Stream.ofNullable(run.profile().seconds().get(TRANSACTION)))
            .toList();
    if (reported.size() < runs.size()) {
      return "Through Kafka, pgchute's results did not say how long the transaction was open.";
    }
    Summary open = Summary.of(reported.stream().mapToDouble(Double::doubleValue));
    String share =
        copy == null
            ? ""
            : String.format(
                Locale.ROOT, ", %.2f of `\\copy`'s time", open.median() / copy.median());
    return String.format(
        Locale.ROOT,
        "Through Kafka, the transaction was open for a median of %.2f s (%s)%s.",
        open.median(),
        range(open),
        share);
  }

  private static String range(Summary time) {
    return String.format(Locale.ROOT, "%.2f to %.2f s", time.fastest(), time.slowest());
  }
}
