package io.pgchute.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** The watched folder, as the programs that feed it see it. */
record Inbox(Path dir) {
  /** Writes a file under a name that the bridge leaves alone. */
  void prepare(InputFile file) throws IOException {
    Files.createDirectories(dir.resolve(file.table()));
    Files.writeString(draft(file), file.csv());
  }

  void drop(InputFile file) throws IOException {
    Files.move(draft(file), in("", file), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Whether the bridge has taken a dropped file and not yet filed it. */
  boolean isInFlight(InputFile file) {
    return !Files.exists(draft(file))
        && !Files.exists(in("", file))
        && !Files.exists(in("_done", file));
  }

  /** Throws if the file was given up. */
  boolean isDone(InputFile file) throws IOException {
    if (Files.exists(resultIn("_failed", file))) {
      throw new SuiteFailure(
          file + " went to _failed: " + Files.readString(resultIn("_failed", file)));
    }
    return Files.exists(in("_done", file)) && Files.exists(resultIn("_done", file));
  }

  JsonNode result(InputFile file) throws IOException {
    return new ObjectMapper().readTree(resultIn("_done", file).toFile());
  }

  /** How many files are in a folder or below it. */
  long count(String folder) throws IOException {
    try (Stream<Path> all = Files.walk(dir.resolve(folder))) {
      return all.filter(Files::isRegularFile).count();
    }
  }

  Path in(String folder, InputFile file) {
    return dir.resolve(folder).resolve(file.table()).resolve(file.name());
  }

  private Path draft(InputFile file) {
    return in("", file).resolveSibling(file.name() + ".part");
  }

  private Path resultIn(String folder, InputFile file) {
    return in(folder, file).resolveSibling(file.name() + ".result.json");
  }
}
