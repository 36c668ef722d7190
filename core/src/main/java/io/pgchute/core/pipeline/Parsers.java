package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.BatchEncoder;
import io.pgchute.core.batch.Conversions;
import io.pgchute.core.batch.Rooms;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.plan.Plan;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The threads that turn one load's chunks into batches. They start when first needed. */
final class Parsers implements AutoCloseable {
  private final Conversions conversions;
  private final Rooms rooms = new Rooms();
  private final ExecutorService pool;

  /** Each thread keeps the encoder of the plan that it last worked for. */
  private final class Worker extends Thread {
    private final String parser;
    private @Nullable BatchEncoder encoder;

    Worker(Runnable work, String parser) {
      super(work, "pgchute-parse-" + parser);
      this.parser = parser;
      setDaemon(true);
    }

    Batch encode(Plan plan, Chunk chunk) {
      if (encoder == null || !encoder.plan().fingerprint().equals(plan.fingerprint())) {
        encoder = new BatchEncoder(plan, conversions, parser, rooms);
      }
      return encoder.encode(chunk);
    }
  }

  Parsers(int workers, IntFunction<String> names, Conversions conversions) {
    this.conversions = conversions;
    AtomicInteger count = new AtomicInteger();
    this.pool =
        Executors.newFixedThreadPool(
            workers, work -> new Worker(work, names.apply(count.getAndIncrement())));
  }

  CompletableFuture<Batch> parse(Plan plan, Chunk chunk) {
    return CompletableFuture.supplyAsync(
        () -> ((Worker) Thread.currentThread()).encode(plan, chunk), pool);
  }

  Runnable releaseOf(Batch batch, Chunk chunk) {
    return rooms.releaseOf(batch, chunk);
  }

  @Override
  public void close() {
    pool.shutdownNow();
    conversions.close();
  }
}
