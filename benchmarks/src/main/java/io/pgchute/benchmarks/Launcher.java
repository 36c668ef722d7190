package io.pgchute.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One way of calling {@code bin/pgchute}.
 *
 * @param jvmOptions the value of PGCHUTE_OPTS
 * @param extraArguments the caller's, which follow the benchmark's own
 */
record Launcher(Path program, Clients clients, String jvmOptions, List<String> extraArguments) {
  /** The launcher builds a stale checkout, which must not happen on the clock. */
  void build() throws IOException, InterruptedException {
    clients.run("pgchute", new ProcessBuilder(program.toString(), "--help"));
  }

  /** A whole process for each load, the JVM's start included. */
  Contender direct(Path csv) {
    return () -> {
      ProcessBuilder load = command("load", csv.toString(), "--table", Lineitem.TABLE, "--json");
      Clients.Finished finished = clients.run("pgchute load", load);
      return Timing.ofPgchute(finished.seconds(), finished.stdout());
    };
  }

  ProcessBuilder command(String... arguments) {
    List<String> words = new ArrayList<>(List.of(program.toString()));
    words.addAll(List.of(arguments));
    words.addAll(List.of("--db", clients.uri(), "--profile"));
    words.addAll(extraArguments);
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().put("PGCHUTE_OPTS", jvmOptions);
    return command;
  }
}
