package io.pgchute.topics;

import java.time.Duration;
import java.util.Optional;

/**
 * The choices that apply when topics are created.
 *
 * @param partitions of the chunks and batches topics, and so the most tasks that can parse at once
 * @param replicationFactor empty for the broker's default
 * @param retention of chunks, which is the replay window
 */
public record TopicLayout(int partitions, Optional<Short> replicationFactor, Duration retention) {
  public static final TopicLayout DEFAULT =
      new TopicLayout(8, Optional.empty(), Duration.ofDays(7));
}
