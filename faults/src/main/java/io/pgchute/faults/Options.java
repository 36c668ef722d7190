package io.pgchute.faults;

import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line. */
@Command(
    name = "fault-suite",
    sortOptions = false,
    usageHelpWidth = 100,
    description = {
      "Loads files through a broker, two Connect workers, a bridge and PostgreSQL, all of its own,"
          + " and injects faults meanwhile. It fails unless every file is in its table exactly"
          + " once. The report goes to stdout, each fault to stderr.",
      "PG_BIN chooses the server's binaries."
    })
final class Options {
  @Option(names = "--faults", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int faults = 200;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Fixes the files and the faults. Default: a random one.")
  long seed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "KIND",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  Set<Fault> kinds = EnumSet.allOf(Fault.class);

  @Option(
      names = "--no-fence",
      description = "Defeats the ledger's primary key with a trigger, so the run should fail.")
  boolean noFence;

  @Option(names = "--keep", description = "Keeps the logs and the data of a run that passes, too.")
  boolean keep;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  /** Throws {@link ParameterException} for wrong usage. */
  static Options parse(String... arguments) {
    Options options = new Options();
    CommandLine parser = new CommandLine(options);
    parser.parseArgs(arguments);
    if (options.faults < 1 || options.kinds.isEmpty()) {
      throw new ParameterException(parser, "--faults must be at least 1, and --only name a kind.");
    }
    return options;
  }
}
