package io.pgchute.topics.client;

import io.pgchute.topics.message.Request;
import io.pgchute.topics.message.Status;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A load of which a connector has given no outcome.
 *
 * @param connector null if the load names none, and none has spoken of it
 * @param bytes the size of its input, decompressed, or -1 until it is sealed
 * @param running that connector's latest word on it
 */
record Undecided(
    UUID loadId,
    Request request,
    @Nullable String connector,
    Stage stage,
    long bytes,
    Status.@Nullable Running running) {

  /** What the loads topic says of it. */
  enum Stage {
    /** It is being published, or its publisher has died. */
    BEGUN,
    SEALED,
    /** A cancel is published, after a seal or without one. */
    CANCELLING
  }
}
