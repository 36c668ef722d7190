package io.pgchute.cli.page;

import io.pgchute.cli.output.Faults;
import io.pgchute.cli.process.Background;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A question to the route, whose answer all requests share. It is put only when someone wants the
 * answer, one at a time, and on a thread of its own, since a server that is gone may never reply.
 */
final class Inquiry<T> {
  private static final Duration SILENCE = Duration.ofSeconds(5);

  /** A connection that was cut without a word would hold its question for hours. */
  private static final Duration GIVE_UP = Duration.ofMinutes(2);

  private static final String SILENT =
      "The database or the broker has not answered for " + SILENCE.toSeconds() + " s or more.";

  /**
   * What is known.
   *
   * @param value the last answer that came, however old; null before the first
   * @param problem why there is no newer one
   */
  record Answer<T>(@Nullable T value, @Nullable Instant at, @Nullable String problem) {
    Answer<T> despite(String why) {
      return new Answer<>(value, at, why);
    }
  }

  private final Callable<T> question;
  private final LongSupplier nanos;
  private Answer<T> last = new Answer<>(null, null, null);

  private boolean open;
  private long askedAt;
  private long latest;

  Inquiry(Callable<T> question, LongSupplier nanos) {
    this.question = question;
    this.nanos = nanos;
  }

  /** Puts the question, unless it is open or was put less than that long ago. */
  synchronized void ask(Duration rest) {
    if (latest == 0 || age() >= (open ? GIVE_UP : rest).toNanos()) {
      last = open ? last.despite(SILENT) : last;
      long number = ++latest;

      open = true;
      askedAt = nanos.getAsLong();
      Background.start("page-inquiry", () -> inquire(number));
    }
  }

  /** Asks, and waits until the question is that old. Later callers therefore wait less, or not. */
  synchronized Answer<T> answer(Duration rest, Duration patience) throws InterruptedException {
    ask(rest);
    long deadline = System.nanoTime() + patience.toNanos() - age();
    while (open && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return open && age() >= SILENCE.toNanos() && last.problem() == null
        ? last.despite(SILENT)
        : last;
  }

  private long age() {
    return nanos.getAsLong() - askedAt;
  }

  private boolean inquire(long number) {
    try {
      Answer<T> answer = new Answer<>(question.call(), Instant.now(), null);
      return settle(number, before -> answer);
    } catch (Exception | Error e) {
      return settle(number, before -> before.despite(Faults.explain(e).message()));
    }
  }

  private synchronized boolean settle(long number, UnaryOperator<Answer<T>> change) {
    if (number != latest) {
      return false;
    }
    last = change.apply(last);
    open = false;
    notifyAll();
    return last.problem() == null;
  }
}
