package io.pgchute.bridge;

import io.pgchute.core.result.Text;
import java.util.HashSet;
import java.util.Set;

/** What has been said about one subject, so that a retry does not say it again. */
final class Notices {
  private static final int REMEMBERED = 100;

  private final BridgeListener listener;
  private final Set<String> said = new HashSet<>();

  Notices(BridgeListener listener) {
    this.listener = listener;
  }

  void once(String line) {
    once(line, line);
  }

  /** For a line whose wording may differ from try to try while its topic stays the same. */
  void once(String topic, String line) {
    if (said.size() >= REMEMBERED) {
      forget();
    }
    if (said.add(topic)) {
      listener.notice(Text.printable(line));
    }
  }

  void forget() {
    said.clear();
  }
}
