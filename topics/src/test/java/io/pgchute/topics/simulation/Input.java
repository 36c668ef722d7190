package io.pgchute.topics.simulation;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.message.Request;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** One load's files, and what has befallen it. */
final class Input {
  static final List<String> TABLES = List.of("a", "b");

  final UUID id;
  final String table;
  final List<List<String>> files = new ArrayList<>();
  private final String name;
  private final String spelling;

  boolean hasBadRow;
  boolean wasRefused;
  boolean lostChunks;
  boolean cancelAsked;
  boolean answered;
  int publishers;

  Input(Schedule schedule, int number) {
    id = schedule.id();
    name = "load" + number;
    table = TABLES.get(schedule.chance(3) ? 1 : 0);
    spelling =
        schedule.keeps(Rule.NAME_THE_TABLE)
            ? schedule.oneOf(List.of(table, "public." + table, "PUBLIC.\"" + table + "\""))
            : "alias" + number;
    for (int file = schedule.chance(4) ? 2 : 1; file > 0; file--) {
      List<String> rows = new ArrayList<>();
      for (int row = schedule.below(7); row > 0; row--) {
        boolean bad = schedule.chance(50);
        hasBadRow |= bad;
        rows.add(bad ? Parsing.BAD_ROW : name + "-" + file + "-" + row);
      }
      files.add(rows);
    }
  }

  Request request(long now, List<String> connectors) {
    List<String> names = IntStream.range(0, files.size()).mapToObj(i -> "file" + i).toList();
    return new Request(
        LoadSpec.forTable(spelling).toJson(), names, connectors, Instant.ofEpochMilli(now), null);
  }

  @Override
  public String toString() {
    return name + " into " + table;
  }
}
