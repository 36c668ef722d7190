package io.pgchute.cli.command;

import io.pgchute.cli.output.Units;
import io.pgchute.core.json.JsonObject;
import io.pgchute.topics.TopicLayout;
import io.pgchute.topics.TopicReport;
import io.pgchute.topics.TopicSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What {@code pgchute topics} prints, in words and as JSON.
 *
 * @param complaint why the topics cannot be used as they are
 */
record TopicListing(List<String> lines, JsonObject json, Optional<String> complaint) {

  /** The topics as they should be, for whoever creates them by other means. */
  static TopicListing planned(List<TopicSpec> specs, TopicLayout layout, List<String> acls) {
    List<String> lines = new ArrayList<>();
    List<JsonObject> topics = new ArrayList<>();
    String copies = layout.replicationFactor().map(n -> ", replication factor " + n).orElse("");
    for (TopicSpec spec : specs) {
      lines.add(spec.name() + ": " + Units.count(spec.partitions(), "partition") + copies);
      JsonObject configs = new JsonObject();
      new TreeMap<>(spec.configs())
          .forEach(
              (key, value) -> {
                lines.add("  " + key + "=" + value);
                configs.put(key, value);
              });
      topics.add(
          topic(spec.name(), spec.partitions())
              .put(
                  "replicationFactor", layout.replicationFactor().map(Short::intValue).orElse(null))
              .put("configs", configs));
    }
    return of(lines, topics, acls, Optional.empty());
  }

  /** The topics as the broker has them. */
  static TopicListing found(List<TopicReport> reports, List<String> acls) {
    List<String> lines = new ArrayList<>();
    List<JsonObject> topics = new ArrayList<>();
    for (TopicReport report : reports) {
      String verdict = report.faults().isEmpty() ? ", ok" : ", unfit";
      String state = Units.count(report.partitions(), "partition") + verdict;
      lines.add(report.name() + ": " + (report.exists() ? state : "missing"));
      report.faults().forEach(fault -> lines.add("  " + fault));
      topics.add(
          topic(report.name(), report.partitions())
              .put("exists", report.exists())
              .put("faults", report.faults()));
    }
    return of(lines, topics, acls, complaint(reports));
  }

  private static Optional<String> complaint(List<TopicReport> reports) {
    if (!reports.stream().allMatch(TopicReport::exists)) {
      return Optional.of("Some topics are missing. Add --create to create them.");
    }
    return reports.stream().allMatch(report -> report.faults().isEmpty())
        ? Optional.empty()
        : Optional.of("Some topics are unfit. Change them as listed, or choose another --prefix.");
  }

  private static JsonObject topic(String name, int partitions) {
    return new JsonObject().put("name", name).put("partitions", partitions);
  }

  private static TopicListing of(
      List<String> topicLines,
      List<JsonObject> topics,
      List<String> acls,
      Optional<String> complaint) {
    List<String> lines = new ArrayList<>(List.of("Topics:"));
    topicLines.forEach(line -> lines.add("  " + line));
    lines.addAll(List.of("", "ACLs:"));
    acls.forEach(line -> lines.add("  " + line));
    return new TopicListing(
        lines, new JsonObject().put("topics", topics).put("acls", acls), complaint);
  }
}
