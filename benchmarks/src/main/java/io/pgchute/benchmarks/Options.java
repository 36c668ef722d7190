package io.pgchute.benchmarks;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line. */
@Command(
    name = "benchmark",
    sortOptions = false,
    usageHelpWidth = 100,
    description = {
      "Loads TPC-H lineitem with each contender in turn, on a PostgreSQL server of its own, and"
          + " checks the table after every run. The report goes to stdout, each run to stderr.",
      "PG_BIN chooses the server's binaries. At scale 1, allow 20 GB of disk, and 2 GB more for"
          + " each run through Kafka."
    })
final class Options {
  @Option(names = "--scale", paramLabel = "N", description = "1, the default, is 6 million rows.")
  BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  Set<Method> contenders = EnumSet.allOf(Method.class);

  @Option(names = "--rounds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int rounds = 5;

  @Option(
      names = "--warm-ups",
      paramLabel = "N",
      description = "Earlier rounds that do not count. Default: ${DEFAULT-VALUE}.")
  int warmUps = 1;

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description = "Works here, and keeps the input files for next time. Default: keeps nothing.")
  @Nullable Path work;

  @Option(
      names = "--load-jvm",
      paramLabel = "OPTIONS",
      description = "PGCHUTE_OPTS for pgchute load. Default: ${DEFAULT-VALUE}.")
  String loadJvm = "-Xmx256m";

  @Option(
      names = "--load-arg",
      paramLabel = "ARG",
      description = "One more argument for pgchute load, as in --load-arg=--workers=4.")
  List<String> loadArguments = new ArrayList<>();

  @Option(
      names = "--serve-jvm",
      paramLabel = "OPTIONS",
      description = "PGCHUTE_OPTS for pgchute serve.")
  String serveJvm = "";

  @Option(
      names = "--serve-arg",
      paramLabel = "ARG",
      description = "One more argument for pgchute serve, as in --serve-arg=--tasks=4.")
  List<String> serveArguments = new ArrayList<>();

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
    // Below this there are no suppliers, and the generator divides by their number.
    if (options.scale.compareTo(new BigDecimal("0.0001")) < 0) {
      throw new ParameterException(parser, "--scale must be at least 0.0001.");
    }
    if (options.rounds < 1 || options.warmUps < 0) {
      throw new ParameterException(
          parser, "--rounds must be at least 1, and --warm-ups at least 0.");
    }
    return options;
  }
}
