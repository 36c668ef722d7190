package io.pgchute.topics.client;

import io.pgchute.topics.read.Log;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A place in a topic, which outlasts the connection through which it is read. */
final class Bookmark<T> {
  private static final Duration STEP = Duration.ofSeconds(1);

  private final Supplier<Log<T>> opener;
  private @Nullable Log<T> log;
  private long next;
  private long end;

  Bookmark(Supplier<Log<T>> opener) {
    this.opener = opener;
  }

  /** Sets where the steps stop: where the topic ends now. False if it has lost what was read. */
  boolean lookAhead() {
    if (log == null) {
      log = opener.get();
      next = Math.max(next, log.beginning());
    }
    end = log.end();
    if (next < end) {
      log.seek(next);
    }
    return next <= end;
  }

  /** Hands on some messages, or returns false if there are no more. */
  boolean step(Consumer<T> handler) {
    Log<T> open = log;
    if (open == null || next >= end) {
      return false;
    }
    Log.Handler<T> upToEnd =
        (offset, message) -> {
          if (offset < end) {
            handler.accept(message);
            next = offset + 1;
          }
        };
    if (!open.poll(STEP, upToEnd)) {
      // A poll never says that the broker is gone, and this does.
      end = Math.min(end, open.end());
    }
    next = Math.max(next, Math.min(end, open.position()));
    return true;
  }

  void rewind() {
    disconnect();
    next = 0;
  }

  void disconnect() {
    if (log != null) {
      log.close();
      log = null;
    }
  }
}
