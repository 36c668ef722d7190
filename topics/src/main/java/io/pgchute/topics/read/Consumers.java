package io.pgchute.topics.read;

import io.pgchute.topics.Clients;
import io.pgchute.topics.KafkaSettings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;

/** Lends consumers, so that a run of small loads does not connect and log in for each. */
public final class Consumers implements AutoCloseable {
  /** A consumer has one fetch out per broker, and a partition that is resumed waits behind it. */
  private static final int FETCH_WAIT_MILLIS = 10;

  private static final int MAX_IDLE = 4;

  private final KafkaSettings settings;
  private final Supplier<Consumer<byte[], ByteBuffer>> maker;
  private final Deque<Consumer<byte[], ByteBuffer>> idle = new ArrayDeque<>();
  private boolean closed;

  public Consumers(KafkaSettings settings) {
    this(settings, () -> Clients.consumer(settings, FETCH_WAIT_MILLIS));
  }

  /** With consumers of another make, such as those of a modelled broker. */
  public Consumers(KafkaSettings settings, Supplier<Consumer<byte[], ByteBuffer>> maker) {
    this.settings = settings;
    this.maker = maker;
  }

  public KafkaSettings settings() {
    return settings;
  }

  Consumer<byte[], ByteBuffer> borrow() {
    synchronized (this) {
      if (!idle.isEmpty()) {
        return idle.pop();
      }
    }
    return maker.get();
  }

  /** One that has failed is closed, whatever state it was left in. */
  void giveBack(Consumer<byte[], ByteBuffer> consumer, boolean sound) {
    if (sound) {
      consumer.assign(List.of());
      synchronized (this) {
        if (!closed && idle.size() < MAX_IDLE) {
          idle.push(consumer);
          return;
        }
      }
    }
    discard(consumer);
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(Consumers::discard);
    idle.clear();
  }

  /** Closes at once, and on an interrupted thread too. */
  @SuppressWarnings("deprecation") // Its successor is missing from the 3.x workers that we run in.
  static void discard(Consumer<byte[], ByteBuffer> consumer) {
    boolean interrupted = Thread.interrupted();
    try {
      consumer.close(Duration.ZERO);
    } catch (KafkaException e) {
      // It has released what it holds, and has no offsets to lose.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
