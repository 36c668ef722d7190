package io.pgchute.bridge.rules;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;

/**
 * One key of a rules file, with its value.
 *
 * @param number from 1
 */
record Line(int number, String key, String value) {
  /** The name of the rule that it belongs to. Empty for a plain key. */
  String rule() {
    return key.substring(0, Math.max(0, key.lastIndexOf('.')));
  }

  /** The key without the rule's name. */
  String setting() {
    return key.substring(key.lastIndexOf('.') + 1);
  }

  LoadException wrong(String why) {
    return wrong(number, why);
  }

  static LoadException wrong(int number, String why) {
    return new LoadException(Problem.of(ErrorCode.USAGE, why).atLine(number));
  }
}
