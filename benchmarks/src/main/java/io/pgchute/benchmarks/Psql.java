package io.pgchute.benchmarks;

import io.pgchute.core.result.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** PostgreSQL's own client: the server's if it has one, else the one on the PATH. */
record Psql(Clients clients) {
  String version() throws InterruptedException {
    try {
      return clients.run("psql", new ProcessBuilder(program(), "--version")).stdout();
    } catch (IOException e) {
      throw new BenchmarkException("The benchmark needs psql on the PATH: " + e.getMessage());
    }
  }

  Contender copyFrom(Path file, String table, String format) {
    return () -> new Timing(copy(table + " FROM", file, format), Profile.NONE);
  }

  void exportBinary(Path file) throws IOException, InterruptedException {
    copy("(" + Lineitem.UNPADDED_ROWS + ") TO", file, "binary");
  }

  private double copy(String what, Path file, String format)
      throws IOException, InterruptedException {
    // Run in the file's folder, whose name is the user's, so that it is no part of the command.
    String copy = "\\copy " + what + " '" + file.getFileName() + "' (FORMAT " + format + ")";
    ProcessBuilder command =
        new ProcessBuilder(program(), "--no-psqlrc", "-d", clients.uri(), "-c", copy)
            .directory(file.resolveSibling("").toFile());
    return clients.run("psql", command).seconds();
  }

  private String program() {
    Path beside = clients.server().binDir().resolve("psql");
    return Files.isExecutable(beside) ? beside.toString() : "psql";
  }
}
