package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.spec.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
  private static final Path OPTIONS = Launch.ROOT.resolve("docs/options.md");
  private static final String REGENERATE =
      "mvn test -Dquick -pl cli -am -Dtest=DocsTest -Dpgchute.docs=write";

  @Test
  void optionReferenceIsCurrent() throws IOException {
    if ("write".equals(System.getProperty("pgchute.docs"))) {
      Files.writeString(OPTIONS, optionReference());
    }
    assertThat(Launch.read(OPTIONS)).as("Stale. Run: " + REGENERATE).isEqualTo(optionReference());
  }

  @ParameterizedTest
  @MethodSource("io.pgchute.cli.CliTest#commands")
  void everyFlagInTheHelpIsDocumented(String command) {
    String docs = Launch.read(Launch.ROOT.resolve("docs/commands.md")) + optionReference();
    String help = CliTest.run(command + " --help").out();
    assertThat(docs).contains("## " + command + "\n");
    assertThat(Pattern.compile("--[a-z-]+").matcher(help).results().map(MatchResult::group))
        .isNotEmpty()
        .allSatisfy(flag -> assertThat(docs).containsPattern("`" + flag + "[ `]"));
  }

  private static String optionReference() {
    StringBuilder page = new StringBuilder();
    page.append("<!-- Generated from core's Option by: " + REGENERATE + " -->\n");
    page.append(
        """
        # Load options

        `load` takes these flags. `watch` and `serve` apply them to every file, and `replay` puts them
        over those of the original load. [Commands](commands.md) has the other flags.

        A DURATION is a whole number with `ms`, `s`, `m`, `h` or `d`. BYTES is a whole number, alone or
        with `KiB`, `MiB` or `GiB`. `KB`, `MB` and `GB` mean the same.
        """);
    for (Option.Group group : Option.Group.values()) {
      page.append("\n## " + group.title() + "\n\n| Option | Default | Meaning |\n|---|---|---|\n");
      for (Option option : Option.values()) {
        if (option.group() == group) {
          page.append(row(option));
        }
      }
    }
    return page.toString();
  }

  private static String row(Option option) {
    String flag = ("--" + option.key() + " " + option.label()).strip().replace("|", "\\|");
    String value = option.defaultValue().map(text -> "`" + text + "`").orElse("");
    String meaning = option.help().replace("|", "\\|") + (option.repeats() ? " May repeat." : "");
    return "| `" + flag + "` | " + value + " | " + meaning + " |\n";
  }
}
