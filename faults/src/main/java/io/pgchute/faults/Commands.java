package io.pgchute.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code pgchute load}, each time with its input and its log in the run's folder. */
final class Commands {
  private final Path dir;
  private final Processes processes;
  private final Waits waits;
  private final String password;
  private int started;

  Commands(Path run, Processes processes, Waits waits, String password) throws IOException {
    this.dir = Files.createDirectory(run.resolve("loads"));
    this.processes = processes;
    this.waits = waits;
    this.password = password;
  }

  /** A command that may have ended. */
  record Command(Process process, Path log) {
    String output() throws IOException {
      return Files.readString(log);
    }
  }

  Command start(Range range, String csv, List<String> options) throws IOException {
    Path file = Files.writeString(dir.resolve(++started + ".csv"), csv);
    Path log = dir.resolve(started + ".log");
    List<String> arguments = new ArrayList<>(List.of("load", file.toString()));
    arguments.addAll(options);
    arguments.addAll(range.destination());
    ProcessBuilder builder = Jvm.pgchute(log).prepare(Jvm.PGCHUTE, arguments);
    builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
    builder.environment().put("PGPASSWORD", password);
    return new Command(processes.startBrief(builder), log);
  }

  /** Returns its exit status. */
  int await(Command command) throws IOException, InterruptedException {
    waits.until(
        "the command of " + command.log() + " ends", 20, () -> !command.process().isAlive());
    processes.forgetEnded();
    return command.process().exitValue();
  }
}
