package io.pgchute.bridge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads on which jobs take their turns, and the mailbox of the thread that made this. */
final class Workers implements AutoCloseable {
  private final Thread owner = Thread.currentThread();
  private final BlockingQueue<Runnable> mailbox = new LinkedBlockingQueue<>();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  /** Has the owner run the action. */
  void post(Runnable action) {
    mailbox.add(action);
  }

  /** Gives the job one turn, and has the owner handle how it ended. */
  void start(Job job, Consumer<Step> ended) {
    Thread thread = new Thread(() -> post(turn(job, ended)), "pgchute-bridge-load");
    // Otherwise a job that died of an Error would hold its table for ever, and silently.
    thread.setUncaughtExceptionHandler(
        (dead, error) ->
            post(
                () -> {
                  throw new IllegalStateException("A load ended abruptly: " + error, error);
                }));
    threads.removeIf(earlier -> !earlier.isAlive());
    threads.add(thread);
    thread.start();
  }

  private static Runnable turn(Job job, Consumer<Step> ended) {
    try {
      Step step = job.turn();
      return () -> ended.accept(step);
    } catch (InterruptedException e) {
      return () -> ended.accept(new Step.Again());
    }
  }

  /** Waits for mail until the given time on the {@link Clock}, and handles all that has come. */
  void handleMail(long until) throws InterruptedException {
    Runnable first = mailbox.poll(until - Clock.now(), TimeUnit.MILLISECONDS);
    if (first != null) {
      first.run();
      drain();
    }
  }

  boolean ownsCurrentThread() {
    return owner.equals(Thread.currentThread()) || threads.contains(Thread.currentThread());
  }

  private void drain() {
    List<Runnable> mail = new ArrayList<>();
    mailbox.drainTo(mail);
    mail.forEach(Runnable::run);
  }

  /** Waits for every job, even if interrupted: none may touch the inbox once its lock is gone. */
  @Override
  public void close() {
    stop(threads);
    drain();
  }

  /** Interrupts the threads and waits for their end, even if this one is interrupted. */
  static void stop(Collection<Thread> threads) {
    threads.forEach(Thread::interrupt);
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
