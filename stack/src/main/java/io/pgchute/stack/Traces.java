package io.pgchute.stack;

import java.util.ArrayList;
import java.util.List;

/** Connect reports a failure only as a printed stack trace. This gets the words back out of one. */
final class Traces {
  private static final List<String> FRAMEWORK_WRAPPERS =
      List.of("Exiting WorkerSinkTask", "Failed to transition connector");

  private Traces() {}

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
