package io.pgchute.faults;

import java.util.ArrayList;
import java.util.List;

/** How many faults of each kind a run has injected, and what they hit. */
final class Tally {
  private static final String LINE = "%-20s %9s %10s %15s %10s%n";

  /**
   * What was going on just before a fault.
   *
   * @param inFlight the bridge had taken a file and not yet filed it
   * @param inTransaction a load's transaction was open
   */
  record Scene(boolean inFlight, boolean inTransaction) {}

  record Hit(Fault fault, boolean tookEffect, Scene scene) {}

  private final List<Hit> hits = new ArrayList<>();

  void add(Hit hit) {
    hits.add(hit);
  }

  /** Those that took effect. */
  List<Hit> injected() {
    return hits.stream().filter(Hit::tookEffect).toList();
  }

  String table() {
    StringBuilder table = new StringBuilder();
    table.append(LINE.formatted("Fault", "Injected", "In flight", "In transaction", "No effect"));
    for (Fault fault : Fault.values()) {
      table.append(line(fault.toString(), hits.stream().filter(h -> h.fault() == fault).toList()));
    }
    return table.append(line("all", hits)).toString();
  }

  private static String line(String name, List<Hit> some) {
    List<Hit> counted = some.stream().filter(Hit::tookEffect).toList();
    return LINE.formatted(
        name,
        counted.size(),
        counted.stream().filter(hit -> hit.scene().inFlight()).count(),
        counted.stream().filter(hit -> hit.scene().inTransaction()).count(),
        some.size() - counted.size());
  }
}
