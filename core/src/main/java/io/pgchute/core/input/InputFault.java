package io.pgchute.core.input;

import java.io.IOException;

/** A fault in the input whose message is a sentence for the user. The reader adds the file. */
final class InputFault extends IOException {
  private static final long serialVersionUID = 1L;

  private final boolean inRecord;

  private InputFault(String message, boolean inRecord) {
    super(message);
    this.inRecord = inRecord;
  }

  static InputFault ofFile(String message) {
    return new InputFault(message, false);
  }

  /** A fault in the first record that has not been delivered. */
  static InputFault ofRecord(String message) {
    return new InputFault(message, true);
  }

  boolean inRecord() {
    return inRecord;
  }
}
