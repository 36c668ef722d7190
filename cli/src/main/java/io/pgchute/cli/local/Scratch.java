package io.pgchute.cli.local;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.stack.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder, which closing deletes. */
public record Scratch(Path dir) implements AutoCloseable {
  public static Scratch create() {
    try {
      return new Scratch(Files.createTempDirectory("pgchute-demo-"));
    } catch (IOException e) {
      throw new LoadException(
          ErrorCode.USAGE,
          "Cannot create a folder in %s. Name another with PGCHUTE_OPTS=-Djava.io.tmpdir=DIR."
              .formatted(System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  @Override
  public void close() {
    Folders.delete(dir);
  }
}
