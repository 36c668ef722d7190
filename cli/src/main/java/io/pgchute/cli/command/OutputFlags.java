package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.output.Reporter;
import io.pgchute.cli.process.Context;

/** The flags that say how results are shown. */
final class OutputFlags {
  static final Flag JSON = Flag.toggle("json", "Print one JSON object per load on stdout.");
  static final Flag QUIET = Flag.toggle("quiet", "Print only failures and warnings.");
  static final Flag PROFILE = Flag.toggle("profile", "Add the time per stage and the bottleneck.");
  static final Section SECTION = Section.of("Output", JSON, QUIET, PROFILE);

  private OutputFlags() {}

  static Reporter reporter(Arguments arguments, Context context) {
    return new Reporter(
        context.terminal(),
        new Reporter.Style(arguments.has(JSON), arguments.has(QUIET), arguments.has(PROFILE)));
  }
}
