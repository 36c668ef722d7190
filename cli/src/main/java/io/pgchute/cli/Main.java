package io.pgchute.cli;

import io.pgchute.cli.output.Secrets;
import io.pgchute.cli.output.Terminal;
import io.pgchute.cli.process.Context;
import io.pgchute.cli.process.Stop;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What {@code bin/pgchute} starts. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    List<String> words = List.of(args);
    // JSON is UTF-8 in any locale, while messages are for the user's terminal.
    Terminal terminal =
        new Terminal(
            stream(FileDescriptor.out, StandardCharsets.UTF_8),
            stream(FileDescriptor.err, Charset.forName(System.getProperty("native.encoding"))),
            Boolean.getBoolean("pgchute.terminal"),
            new Secrets(words));
    Stop stop = Stop.onSignals(terminal);
    stop.exit(new Cli(new Context(terminal, stop, System.getenv())).run(words));
  }

  private static PrintStream stream(FileDescriptor descriptor, Charset charset) {
    return new PrintStream(new FileOutputStream(descriptor), false, charset);
  }
}
