package io.pgchute.cli.output;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** Turns whatever was thrown into one message. */
public final class Faults {
  private static final int MAX_CAUSES = 16;

  private Faults() {}

  public static Problem explain(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
      if (cause instanceof OutOfMemoryError) {
        long mib = Runtime.getRuntime().maxMemory() >> 20;
        return Problem.of(
            ErrorCode.INTERNAL,
            "Out of memory, with a heap of %s MiB. Allow more, as in PGCHUTE_OPTS=-Xmx%sm."
                .formatted(mib, Math.max(256, Long.highestOneBit(mib) * 4)));
      }
      cause = cause.getCause();
    }
    if (thrown instanceof InterruptedException) {
      return Problem.of(ErrorCode.CANCELLED, "Stopped by a signal.");
    }
    if (thrown instanceof LoadException known) {
      return known.problem();
    }
    return Problem.of(
        ErrorCode.INTERNAL,
        "Unexpected error: " + thrown + ". Set PGCHUTE_DEBUG=1 to see where it arose.");
  }

  public static boolean isDebugging(Map<String, String> environment) {
    return "1".equals(environment.get("PGCHUTE_DEBUG"));
  }

  public static String trace(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
