package io.pgchute.bridge;

import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.WriteMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the rules make of a file. */
sealed interface Sorting {
  /**
   * It is loaded on these terms.
   *
   * @param queueKey of its table
   * @param archive its folder in {@code _done} and {@code _failed}, if not the one from its path
   * @param onFailure null where nobody has chosen
   */
  record Terms(
      LoadSpec spec,
      String queueKey,
      @Nullable String archive,
      Readiness ready,
      Duration quietPeriod,
      @Nullable OnFailure onFailure)
      implements Sorting {
    boolean holdsOnFailure() {
      return onFailure == null
          ? WriteMode.of(spec) == WriteMode.UPSERT
          : onFailure == OnFailure.HOLD;
    }
  }

  /** It waits for its folder's rules, which cannot be used as they are. */
  record Undecided() implements Sorting {}

  /** It is not to be loaded, for the reason in this sentence. */
  record Unwanted(String why) implements Sorting {}
}
