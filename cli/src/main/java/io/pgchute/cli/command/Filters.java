package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.When;
import io.pgchute.core.db.Names;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Text;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The flags that pick loads from the history. */
final class Filters {
  static final Flag TABLE =
      Flag.value("table", "NAME", "Loads into this table, with or without its schema, or a glob.");
  static final Flag FILE = Flag.value("file", "NAME", "Loads of a file of this name, or a glob.");
  static final Flag SINCE =
      Flag.value(
          "since", "WHEN", "Started then or later: 12h, 7d, today, yesterday, a date or a time.");
  static final Flag UNTIL =
      Flag.value("until", "WHEN", "Started before that time, or by the end of that day.");
  static final Flag STATE =
      new Flag("state", "STATE", true, "Loads in these states, such as failed,cancelled.");
  static final List<Flag> ALL = List.of(TABLE, FILE, SINCE, UNTIL, STATE);

  private Filters() {}

  static LoadFilter read(Arguments arguments, int limit) {
    When when = When.local();
    Instant since = arguments.find(SINCE, when::start).orElse(null);
    Instant until = arguments.find(UNTIL, when::end).orElse(null);
    if (since != null && until != null && !since.isBefore(until)) {
      throw Arguments.usage("--since must be earlier than --until.");
    }
    Set<LoadState> states =
        arguments.all(STATE).stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(Filters::state)
            .collect(Collectors.toSet());
    return new LoadFilter(
        arguments.find(TABLE, Filters::table).orElse(null),
        arguments.find(FILE, Filters::name).orElse(null),
        since,
        until,
        states,
        limit);
  }

  /** Throws a usage error if one of these flags comes with a load's id. */
  static void refuseWithId(Arguments arguments, List<Flag> flags) {
    for (Flag flag : flags) {
      if (arguments.has(flag)) {
        throw Arguments.usage("Give LOAD_ID or " + flag.name() + ", not both.");
      }
    }
  }

  /** An empty variable in a script must not pick every load. */
  private static String name(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("must be a name or a glob");
    }
    return text;
  }

  private static String table(String text) {
    List<Names.Name> parts = Names.split(text, '.');
    if (parts.size() > 2 || parts.stream().anyMatch(part -> part.text().isEmpty())) {
      throw new IllegalArgumentException("must be TABLE or SCHEMA.TABLE");
    }
    return text;
  }

  private static LoadState state(String word) {
    try {
      return word.strip().equalsIgnoreCase("running")
          ? LoadState.PENDING
          : LoadState.ofLabel(word.strip());
    } catch (IllegalArgumentException e) {
      throw Arguments.usage(
          "--state must be committed, duplicate, checked, failed, cancelled or running, not "
              + (Text.quoted(word) + "."));
    }
  }
}
