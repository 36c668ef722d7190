package io.pgchute.stack;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** Connect wraps a failure, and reports most only as a stack trace. This gets the words back. */
final class Traces {
  private static final List<String> FRAMEWORK_WRAPPERS =
      List.of("Exiting WorkerSinkTask", "Failed to transition connector");

  private Traces() {}

  static String message(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return message(trace.toString());
  }

  /** The outermost message that the connector's own code wrote, without class name or frames. */
  static String message(String trace) {
    List<String> messages = new ArrayList<>();
    for (String thrown : trace.split("\\RCaused by: ", -1)) {
      String heading = thrown.split("\\R\\t(at |\\.\\.\\. )", 2)[0];
      messages.add(heading.replaceFirst("^([\\w$]+\\.[\\w.$]+(Exception|Error): )+", "").strip());
    }
    return messages.stream()
        .filter(message -> FRAMEWORK_WRAPPERS.stream().noneMatch(message::startsWith))
        .findFirst()
        .orElse(messages.get(0));
  }
}
