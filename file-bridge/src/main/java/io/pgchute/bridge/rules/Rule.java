package io.pgchute.bridge.rules;

import io.pgchute.core.spec.LoadSpec;
import java.time.Duration;
import java.util.Optional;

/**
 * How the files that one rule matches are loaded. What is empty is left to the command line.
 *
 * @param name empty for the rule that the plain keys make
 * @param options with all that it inherits
 * @param ready {@code quiet}, {@code marker} or {@code rename}
 */
public record Rule(
    String name,
    LoadSpec options,
    Optional<String> ready,
    Optional<Duration> quietPeriod,
    Optional<OnFailure> onFailure) {
  public static final Duration LONGEST_QUIET = Duration.ofDays(365);

  /** What stands in for a rule where a folder has none. */
  public static Rule of(LoadSpec commandLine) {
    return new Rule("", commandLine, Optional.empty(), Optional.empty(), Optional.empty());
  }
}
