package io.pgchute.cli.output;

import io.pgchute.core.result.Text;
import java.util.List;
import java.util.stream.Collectors;

/** Writes commands that a user can paste into a shell. */
public final class Shell {
  private Shell() {}

  public static String command(List<String> words) {
    return words.stream().map(Shell::word).collect(Collectors.joining(" "));
  }

  public static String word(String text) {
    return Text.shellWord(text);
  }
}
