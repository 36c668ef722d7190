package io.pgchute.core.input;

import io.pgchute.core.spec.LoadSpec;
import java.io.IOException;
import java.util.List;

/** Works out the layout of a text. */
final class Sniffer {
  private Sniffer() {}

  static Layout sniff(ReadBuffer text, String name, LoadSpec spec, List<String> notes)
      throws IOException {
    return new Layout(DialectOptions.of(spec).plain(), 1);
  }
}
