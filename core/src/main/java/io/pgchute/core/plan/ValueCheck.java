package io.pgchute.core.plan;

import org.jspecify.annotations.Nullable;

/** Holds a column's values to less than its type would take. Threads share it. */
@FunctionalInterface
public interface ValueCheck {
  /** Why the value must not be stored, ending with a full stop, or null when it may be. */
  @Nullable String refusal(byte[] in, int start, int end);
}
