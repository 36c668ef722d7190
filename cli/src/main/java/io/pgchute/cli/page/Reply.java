package io.pgchute.cli.page;

import io.pgchute.cli.output.Secrets;
import io.pgchute.core.json.JsonObject;

/** An answer to a request. Every body is text. */
record Reply(int status, String type, String body) {
  static Reply json(int status, JsonObject body, Secrets secrets) {
    return new Reply(status, "application/json", secrets.hideInJson(body.toString()) + "\n");
  }

  static Reply text(int status, String line) {
    return new Reply(status, "text/plain; charset=utf-8", line + "\n");
  }
}
