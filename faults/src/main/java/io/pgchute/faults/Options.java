package io.pgchute.faults;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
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
          + " once, and every load in any other mode is whole or not there at all. The report goes to stdout, each fault to stderr.",
      "PG_BIN chooses the server's binaries."
    })
final class Options {
  private static final String ANY_OF = "For --aimed, any of ${COMPLETION-CANDIDATES}.";
  private static final int DEFAULT_FAULTS = 200;
  private static final int DEFAULT_AIMED = 170;

  @Option(
      names = "--faults",
      paramLabel = "N",
      description = "Faults for appends from a watched folder. Default: 200, or 0 beside --aimed.")
  private @Nullable Integer faults;

  @Option(
      names = "--aimed",
      paramLabel = "N",
      description =
          "Faults aimed at the moments of each mode. Default: 170, or 0 beside --faults or --only.")
  private @Nullable Integer aimed;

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

  @Option(names = "--moments", split = ",", paramLabel = "NAME", description = ANY_OF)
  Set<Moment> moments = EnumSet.allOf(Moment.class);

  @Option(names = "--recipes", split = ",", paramLabel = "NAME", description = ANY_OF)
  Set<Recipe> recipes = EnumSet.allOf(Recipe.class);

  @Option(names = "--routes", split = ",", paramLabel = "NAME", description = ANY_OF)
  Set<Shot.Route> routes = EnumSet.allOf(Shot.Route.class);

  @Option(names = "--strikes", split = ",", paramLabel = "NAME", description = ANY_OF)
  Set<Strike> strikes = EnumSet.allOf(Strike.class);

  @Option(
      names = "--no-recovery",
      description = "Runs no load after a direct command is killed, so a run on lanes should fail.")
  boolean noRecovery;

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
    if (options.faults() < 0
        || options.aimed() < 0
        || options.faults() + options.aimed() < 1
        || options.kinds.isEmpty()) {
      throw new ParameterException(
          parser, "--faults or --aimed must be at least 1, and --only name a kind.");
    }
    int possible = options.possibleMoments().size();
    if (options.aimed() > 0
        && (possible == 0 || options.routes.isEmpty() || options.strikes.isEmpty())) {
      throw new ParameterException(
          parser, "--moments, --recipes, --routes and --strikes leave nothing to aim at.");
    }
    if (options.aimed() > 0 && options.aimed() < possible) {
      throw new ParameterException(
          parser,
          "--aimed must be at least "
              + possible
              + " to hit every moment. Name fewer with --moments.");
    }
    return options;
  }

  /** How a constant is written on the command line. */
  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  int faults() {
    return Objects.requireNonNullElse(faults, aimed == null ? DEFAULT_FAULTS : 0);
  }

  int aimed() {
    boolean plain = faults == null && kinds.size() == Fault.values().length;
    return Objects.requireNonNullElse(aimed, plain ? DEFAULT_AIMED : 0);
  }

  /** Those that are asked for, and that one of the recipes has. */
  List<Moment> possibleMoments() {
    return moments.stream().filter(m -> recipes.stream().anyMatch(m::occursIn)).sorted().toList();
  }
}
