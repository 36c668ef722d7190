package io.pgchute.faults;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The Java processes of a run, by name. None outlives it, however it ends, frozen or not. */
final class Processes implements AutoCloseable {
  // Each line lists the processes that run. Only this JVM holds the pipe, and the kernel closes it
  // even after SIGKILL. A frozen process could not watch such a pipe itself.
  private static final String REAPER =
      """
      trap '' INT TERM HUP
      while read -r line; do running=$line; done
      [ -z "$running" ] || kill -KILL $running
      """;

  /** Starts a process and returns its id. */
  interface Launcher {
    long launch() throws IOException;
  }

  private final Map<String, ProcessHandle> running = new LinkedHashMap<>();
  private final List<ProcessHandle> brief = new ArrayList<>();
  private final Process reaper;
  private boolean closed;

  Processes() throws IOException {
    reaper = new ProcessBuilder("/bin/sh", "-c", REAPER, "fault-suite-reaper").start();
  }

  synchronized void start(String name, Launcher launcher) throws IOException {
    refuseIfClosed();
    running.put(name, ProcessHandle.of(launcher.launch()).orElseThrow(() -> ended(name)));
    tellReaper();
  }

  /** Starts one that may end by itself. */
  synchronized Process startBrief(ProcessBuilder command) throws IOException {
    refuseIfClosed();
    Process process = command.start();
    brief.add(process.toHandle());
    tellReaper();
    return process;
  }

  /** Sends SIGKILL, and waits until it is gone. */
  synchronized void kill(String name) throws IOException {
    ProcessHandle process = running.remove(name);
    if (process == null || !process.destroyForcibly()) {
      throw ended(name);
    }
    tellReaper();
    process.onExit().join();
  }

  /** Throws if a process has ended that no fault killed. */
  synchronized void check() {
    running.forEach(
        (name, process) -> {
          if (!process.isAlive()) {
            throw ended(name);
          }
        });
  }

  /** Has each JVM print its threads to its log, which is where a stuck load shows. */
  synchronized void dumpThreads() throws IOException, InterruptedException {
    for (ProcessHandle process : all()) {
      if (process.isAlive()) {
        signal("QUIT", process.pid());
      }
    }
    // Nothing says when they have finished printing.
    Thread.sleep(2000);
  }

  /** Java itself can send only SIGTERM and SIGKILL. */
  static void signal(String signal, long pid) throws IOException, InterruptedException {
    if (new ProcessBuilder("/bin/sh", "-c", "kill -" + signal + " " + pid).start().waitFor() != 0) {
      throw new SuiteFailure("Process " + pid + " did not take SIG" + signal + ".");
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    reaper.getOutputStream().close();
    reaper.onExit().join();
    all().forEach(ProcessHandle::destroyForcibly);
    all().forEach(process -> process.onExit().join());
  }

  /** Drops the brief ones that have ended, whose ids other processes may get. */
  synchronized void forgetEnded() throws IOException {
    if (!closed && brief.removeIf(process -> !process.isAlive())) {
      tellReaper();
    }
  }

  private List<ProcessHandle> all() {
    return Stream.concat(running.values().stream(), brief.stream()).toList();
  }

  private void refuseIfClosed() {
    if (closed) {
      throw new SuiteFailure("The run was stopped.");
    }
  }

  private void tellReaper() throws IOException {
    StringJoiner line = new StringJoiner(" ", "", "\n");
    all().forEach(process -> line.add(Long.toString(process.pid())));
    reaper.getOutputStream().write(line.toString().getBytes(StandardCharsets.US_ASCII));
    reaper.getOutputStream().flush();
  }

  private static SuiteFailure ended(String name) {
    return new SuiteFailure("The process " + name + " has ended by itself. See its log.");
  }
}
