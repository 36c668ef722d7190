package io.pgchute.bridge.rules;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys that a rule may have, and what their values must be. */
final class Keys {
  static final String INCLUDE = "include";
  static final String ON_FAILURE = "on-failure";
  static final String READY = "ready";
  static final String QUIET_PERIOD = "quiet-period";

  private static final int MAX_INCLUDE = 1000;

  /** Other words in braces may be an array's or JSON's. */
  private static final Pattern MISSPELT =
      Pattern.compile("\\{(?!file}|loadId})(?i:file[-_]?(name)?|load[-_]?id)}");

  private static final List<String> ALL =
      Stream.concat(
              Stream.of(INCLUDE, ON_FAILURE, READY, QUIET_PERIOD),
              Stream.of(Option.values()).map(Option::key))
          .toList();

  private Keys() {}

  static boolean repeats(String key) {
    return key.equals(INCLUDE) || Option.ofKey(key).filter(Option::repeats).isPresent();
  }

  static void check(Line line) {
    String value = line.value();
    try {
      switch (line.setting()) {
        case INCLUDE ->
            require(
                value.length() <= MAX_INCLUDE,
                "must be at most " + MAX_INCLUDE + " characters a line");
        case ON_FAILURE -> require(value.matches("hold|continue"), "must be hold or continue");
        case READY ->
            require(value.matches("quiet|marker|rename"), "must be quiet or marker or rename");
        case QUIET_PERIOD ->
            require(
                Values.duration(value).compareTo(Rule.LONGEST_QUIET) <= 0, "must be at most 365d");
        case "rejects" ->
            throw line.wrong(
                "Rules cannot name a path. Rejects are filed beside their file in _done.");
        case "dry-run" ->
            throw line.wrong(
                "dry-run would move the files without loading them. Check them with pgchute load.");
        case "exclude" ->
            throw line.wrong(
                "There is no key \"exclude\". A file that no include matches is left alone.");
        default -> checkOption(line);
      }
    } catch (IllegalArgumentException e) {
      throw wrongValue(line, e);
    }
  }

  static LoadException wrongValue(Line line, IllegalArgumentException e) {
    return line.wrong(
        line.setting() + " " + e.getMessage() + ", not " + Text.quoted(line.value()) + ".");
  }

  /** A message about flags, as one about keys. */
  static String reworded(LoadException e) {
    return e.problem().message().replaceAll("(?<!\\S)--(?=[a-z])", "");
  }

  private static void checkOption(Line line) {
    Option option = Option.ofKey(line.setting()).orElseThrow(() -> unknown(line));
    try {
      LoadSpec.EMPTY.with(option, line.value());
    } catch (LoadException e) {
      throw line.wrong(reworded(e));
    }
    if ((option == Option.SET || option == Option.DELETE_MATCHING)
        && MISSPELT.matcher(line.value()).find()) {
      throw line.wrong(
          "Only {file} and {loadId} are filled in, so "
              + Text.quoted(line.value())
              + " would stay as it is.");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private static LoadException unknown(Line line) {
    String typed = Text.shortened(line.setting(), 64).toLowerCase(Locale.ROOT);
    String hint =
        ALL.stream()
            .min(Comparator.comparingInt(key -> distance(typed, key)))
            .filter(key -> distance(typed, key) <= Math.max(2, key.length() / 3))
            .map(key -> " Did you mean " + key + "?")
            .orElse(" A rule takes include, on-failure, ready, quiet-period and load's options.");
    return line.wrong("There is no key " + Text.quoted(line.setting()) + "." + hint);
  }

  /** How many characters must be added, dropped or changed to make one text of the other. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int changed = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(changed, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[b.length()];
  }
}
