package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.process.Context;

/** One of pgchute's commands. */
public interface Command {
  Syntax syntax();

  /** Whatever this throws is reported as the command's one failure. */
  ExitCode run(Arguments arguments, Context context) throws InterruptedException;
}
