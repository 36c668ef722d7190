package io.pgchute.cli.args;

import java.util.List;

/**
 * Options that help shows under one heading.
 *
 * @param listed false when the title is a sentence that stands for the options
 */
public record Section(String title, List<Flag> flags, boolean listed) {
  public static Section of(String title, Flag... flags) {
    return new Section(title, List.of(flags), true);
  }
}
