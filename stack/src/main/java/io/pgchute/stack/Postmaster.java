package io.pgchute.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The server's process, under a watchdog that stops it when this process ends in any way. */
final class Postmaster {
  // The watchdog's stdin is a pipe that only this JVM holds, and the kernel closes it even after
  // SIGKILL. The signal is repeated because a server ignores it in its first moments. USR1 ends
  // the reader only while it still waits, so that no sleep is orphaned.
  private static final String WATCHDOG =
      """
      trap '' INT TERM HUP
      exec 3<&0
      "$@" </dev/null 3<&- &
      server=$!
      (read -r _ <&3; trap '' USR1; while kill -INT $server 2>/dev/null; do sleep 0.05; done) &
      reader=$!
      wait $server
      kill -USR1 $reader 2>/dev/null
      wait $reader 2>/dev/null
      """;

  // Crash recovery and the closing checkpoint both grow with the size of the last load.
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final int STATUS_LINE = 7;

  private final Process watchdog;

  private Postmaster(Process watchdog) {
    this.watchdog = watchdog;
  }

  /** Returns once the server accepts connections. */
  static Postmaster start(
      PostgresBinaries binaries,
      ServerAccount account,
      Path cluster,
      Map<String, String> settings,
      Path log)
      throws IOException, InterruptedException {
    awaitPredecessor(cluster);
    ServerAccount.Access access = account.access(cluster);
    List<String> command = new ArrayList<>();
    // Its own session keeps Ctrl-C from stopping the server before its clients have stopped.
    Programs.find("setsid").ifPresent(setsid -> command.add(setsid.toString()));
    command.addAll(access.prefix());
    command.addAll(List.of("/bin/sh", "-c", WATCHDOG, "pgchute-watchdog"));
    command.addAll(List.of(binaries.dir() + "/postgres", "-D", access.path()));
    settings.forEach((name, value) -> command.addAll(List.of("-c", name + "=" + value)));

    List<String> stale = pidFile(cluster);
    Folders.writePrivately(log, "");
    Postmaster server =
        new Postmaster(Programs.prepare(command).redirectOutput(log.toFile()).start());
    boolean ready = false;
    try {
      server.awaitReady(cluster, stale, log);
      ready = true;
      return server;
    } finally {
      if (!ready) {
        server.stop();
      }
    }
  }

  /** After a kill, the last run's watchdog may still be shutting its server down. */
  private static void awaitPredecessor(Path cluster) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (isHeld(pidFile(cluster)) && System.nanoTime() - deadline < 0) {
      Thread.sleep(20);
    }
  }

  private static boolean isHeld(List<String> pidFile) {
    return !pidFile.isEmpty()
        && pidFile.get(0).matches("\\d{1,10}")
        && ProcessHandle.of(Long.parseLong(pidFile.get(0)))
            .flatMap(process -> process.info().commandLine())
            .filter(command -> command.contains("/postgres"))
            .isPresent();
  }

  private void awaitReady(Path cluster, List<String> stale, Path log)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!watchdog.waitFor(20, TimeUnit.MILLISECONDS) && System.nanoTime() - deadline < 0) {
      List<String> lines = pidFile(cluster);
      if (!lines.equals(stale)
          && lines.size() > STATUS_LINE
          && lines.get(STATUS_LINE).startsWith("ready")) {
        return;
      }
    }
    List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
    String last = String.join("\n", lines.subList(Math.max(0, lines.size() - 4), lines.size()));
    throw new StackException("PostgreSQL did not start. " + log + " ends with:\n" + last);
  }

  private static List<String> pidFile(Path cluster) throws IOException {
    try {
      return new String(Files.readAllBytes(cluster.resolve("postmaster.pid")), UTF_8)
          .lines()
          .toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  /** A fast shutdown: sessions are ended and a checkpoint is written. */
  void stop() {
    try {
      watchdog.getOutputStream().close();
    } catch (IOException e) {
      throw StackException.because("Cannot stop PostgreSQL", e);
    }
    // Not interruptible, because callers go on to delete or reuse the server's files.
    watchdog.onExit().completeOnTimeout(watchdog, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }
}
