package io.pgchute.faults;

import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.util.Objects;
import picocli.CommandLine;

/** The entry point of {@code bin/fault-suite}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    System.exit(run(arguments));
  }

  private static int run(String[] arguments) throws IOException {
    Options options;
    try {
      options = Options.parse(arguments);
    } catch (CommandLine.ParameterException e) {
      System.err.println("fault-suite: " + e.getMessage() + " See --help.");
      return 2;
    }
    if (options.help) {
      CommandLine.usage(new Options(), System.out);
      return 0;
    }
    Suite.Report report =
        new Suite(options, Shipped.root().resolve("faults/target"), System.err).run();
    if (options.faults() > 0) {
      System.out.println(report.tally().table());
    }
    if (options.aimed() > 0) {
      System.out.println(report.score().table());
    }
    System.out.println(Objects.requireNonNullElse(report.failure(), report.summary()));
    return report.failure() == null ? 0 : 1;
  }
}
