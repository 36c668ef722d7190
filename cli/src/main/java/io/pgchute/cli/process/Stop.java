package io.pgchute.cli.process;

import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.Terminal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Ctrl-C and SIGTERM. A signal interrupts the command's thread, and the process then waits for the
 * command to tidy up and choose its exit code.
 */
public final class Stop {
  private final Thread command = Thread.currentThread();
  private final CountDownLatch requested = new CountDownLatch(1);
  private final CompletableFuture<ExitCode> outcome = new CompletableFuture<>();
  private boolean interrupts = true;
  private Duration patience = Duration.ofSeconds(30);

  /** For the current thread. Only {@link #request()} sets it off. */
  public Stop() {}

  public static Stop onSignals(Terminal terminal) {
    Stop stop = new Stop();
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> stop.signalled(terminal), "pgchute-stop"));
    return stop;
  }

  public synchronized void request() {
    requested.countDown();
    if (interrupts) {
      command.interrupt();
    }
  }

  /**
   * From now on the command watches for the request itself, because an interrupt would damage what
   * it does, such as a broker's writes.
   *
   * @param patience how long the process waits for the command after a signal
   */
  public synchronized void withoutInterrupts(Duration patience) {
    this.patience = patience;
    interrupts = false;
    Thread.interrupted();
  }

  public boolean isRequested() {
    return requested.getCount() == 0;
  }

  /** Whether a stop is requested within that time. */
  public boolean await(Duration time) throws InterruptedException {
    return requested.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Ends the process. */
  public void exit(ExitCode code) {
    outcome.complete(code);
    System.exit(code.number());
  }

  private void signalled(Terminal terminal) {
    if (!outcome.isDone()) {
      request();
      long seconds = patienceSeconds();
      if (outcome.copy().completeOnTimeout(null, seconds, TimeUnit.SECONDS).join() == null) {
        terminal.say("Still busy after " + seconds + " s, so stopping by force.");
      }
    }
    // Left alone, the JVM would exit with the signal's number, even after a load that committed.
    Runtime.getRuntime().halt(outcome.getNow(ExitCode.PENDING).number());
  }

  private synchronized long patienceSeconds() {
    return patience.toSeconds();
  }
}
