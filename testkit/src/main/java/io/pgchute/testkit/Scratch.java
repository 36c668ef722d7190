package io.pgchute.testkit;

import io.pgchute.stack.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a server in a temporary folder, and removes both when the JVM exits. */
final class Scratch {
  private Scratch() {}

  static <T> T untilExit(String name, Function<Path, T> start, Consumer<T> stop) {
    Path dir;
    try {
      dir = Files.createTempDirectory("pgchute-test-" + name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    T server;
    try {
      server = start.apply(dir);
    } catch (RuntimeException e) {
      Folders.delete(dir);
      throw e;
    }
    Runnable remove =
        () -> {
          stop.accept(server);
          Folders.delete(dir);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(remove, "remove-" + name));
    return server;
  }
}
