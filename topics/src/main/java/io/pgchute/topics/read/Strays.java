package io.pgchute.topics.read;

import io.pgchute.topics.message.UnreadableMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports the messages that a reader passes over. */
public final class Strays {
  private static final Logger LOG = LoggerFactory.getLogger(Strays.class);

  private Strays() {}

  public static void report(String topic, int partition, long offset, UnreadableMessage why) {
    LOG.warn(
        "Passed over the message at offset {} of {}-{}: {}.",
        offset,
        topic,
        partition,
        why.getMessage());
  }
}
