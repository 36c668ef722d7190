package io.pgchute.bridge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The claims in hand, in the order in which they were made. A table's take their turns in order.
 */
final class Jobs {
  private final Map<String, List<Job>> byTable = new LinkedHashMap<>();
  private final Set<Job> running = new HashSet<>();

  void add(Job job) {
    byTable.computeIfAbsent(job.queueKey(), key -> new ArrayList<>()).add(job);
  }

  void remove(Job job) {
    byTable.computeIfPresent(
        job.queueKey(), (key, jobs) -> jobs.remove(job) && jobs.isEmpty() ? null : jobs);
  }

  void started(Job job) {
    running.add(job);
  }

  void paused(Job job) {
    running.remove(job);
  }

  int running() {
    return running.size();
  }

  boolean has(String table) {
    return byTable.containsKey(table);
  }

  /** Each table's first job, unless it is running. */
  List<Job> idle() {
    return byTable.values().stream()
        .map(jobs -> jobs.get(0))
        .filter(job -> !running.contains(job))
        .toList();
  }

  List<Job> all() {
    return byTable.values().stream().flatMap(List::stream).toList();
  }
}
