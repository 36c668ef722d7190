package io.pgchute.core.plan;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Which fields of one column are NULL. */
public final class NullRule {
  private final byte[][] texts;
  private final int longest;
  private final boolean whenUnquoted;
  private final boolean whenQuoted;
  private final boolean whenQuotedEmpty;
  private boolean whenAbsent;

  NullRule(List<String> texts, boolean whenUnquoted, boolean whenQuoted, boolean whenQuotedEmpty) {
    this.texts = texts.stream().map(t -> t.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
    this.longest = Arrays.stream(this.texts).mapToInt(text -> text.length).max().orElse(0);
    this.whenUnquoted = whenUnquoted;
    this.whenQuoted = whenQuoted;
    this.whenQuotedEmpty = whenQuotedEmpty;
  }

  /** For JSON Lines, whose scanner reports every value as quoted: these are NULL too. */
  static NullRule ofValues(List<String> texts) {
    NullRule rule = new NullRule(texts, false, true, false);
    rule.whenAbsent = true;
    return rule;
  }

  /** Whether {@code ""} can only mean "no value", as programs that quote every field write it. */
  public boolean whenQuotedEmpty() {
    return whenQuotedEmpty;
  }

  /** No longer field is NULL, which lets the row loop pass most fields with one comparison. */
  public int longest() {
    return longest;
  }

  public boolean matches(byte[] in, int start, int end, boolean quoted) {
    if (quoted ? whenQuoted : whenUnquoted) {
      for (byte[] text : texts) {
        if (Arrays.equals(text, 0, text.length, in, start, end)) {
          return true;
        }
      }
    }
    return start == end && (whenQuotedEmpty || (whenAbsent && !quoted));
  }
}
