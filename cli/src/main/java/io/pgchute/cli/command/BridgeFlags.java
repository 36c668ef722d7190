package io.pgchute.cli.command;

import io.pgchute.bridge.BridgeSettings;
import io.pgchute.bridge.Readiness;
import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.LoadFlags;
import io.pgchute.cli.args.Section;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.ModeOptions;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.nio.file.Path;
import java.time.Duration;

/** The flags of a watched folder, which {@code watch} and {@code serve} share. */
final class BridgeFlags {
  static final int TABLES_AT_ONCE = 4;
  static final Flag ONCE =
      Flag.toggle("once", "Take the files that are there, and exit with the worst result.");
  private static final Flag READY =
      Flag.value(
          "ready",
          "quiet|marker|rename",
          "A file is ready when it stops changing, when <name>.done appears, or at once. Default: quiet.");
  private static final Flag QUIET_PERIOD =
      Flag.value("quiet-period", "DURATION", "How long a file must stay unchanged. Default: 5s.");
  private static final Flag RULES =
      Flag.value(
          "rules",
          "DIR",
          "Read each folder's pgchute.properties from here, and take no file without a rule.");
  private static final Flag ON_FAILURE =
      Flag.value(
          "on-failure",
          "hold|continue",
          "Whether a failed file holds back its table. Default: hold for upsert.");
  private static final Flag KEEP_DONE =
      Flag.value("keep-done", "DURATION", "How long files stay in _done. By default for ever.");

  static final Section SECTION =
      Section.of("Folder", ONCE, READY, QUIET_PERIOD, RULES, ON_FAILURE, KEEP_DONE);
  static final Section DEFAULTS =
      LoadFlags.unlisted("Load options apply where no rule says otherwise.");

  private BridgeFlags() {}

  static BridgeSettings read(Path inbox, Arguments arguments) {
    LoadSpec options = LoadFlags.read(arguments);
    ModeOptions.check(options);
    if (options.isOn(Option.DRY_RUN)) {
      throw Arguments.usage(
          "--dry-run would move the files without loading them. Check them with pgchute load.");
    }
    return new BridgeSettings(
        inbox,
        options,
        arguments.choice(READY, Readiness.class).orElse(Readiness.QUIET),
        arguments.find(QUIET_PERIOD, Values::duration).orElse(Duration.ofSeconds(5)),
        TABLES_AT_ONCE,
        arguments.has(OutputFlags.PROFILE),
        arguments.find(RULES, Arguments::path).orElse(null),
        arguments.find(KEEP_DONE, BridgeFlags::withUnit).orElse(null),
        arguments.choice(ON_FAILURE, OnFailure.class).orElse(null));
  }

  /** A bare number is seconds elsewhere. Here it is meant as days, and would delete too much. */
  private static Duration withUnit(String text) {
    if (text.matches("\\s*\\d+\\s*")) {
      throw new IllegalArgumentException("must have a unit, as in 30d");
    }
    return Values.duration(text);
  }
}
