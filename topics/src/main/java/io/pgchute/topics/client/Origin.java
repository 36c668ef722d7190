package io.pgchute.topics.client;

import io.pgchute.core.history.PastLoad;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.topics.message.Request;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The little of a request that the history needs beside a load's outcome. */
record Origin(Instant startedAt, String mode, @Nullable UUID replays) {

  static Origin of(Request request) {
    String mode;
    try {
      mode = request.spec().string(Option.MODE.key()).intern();
    } catch (IllegalArgumentException e) {
      mode = LoadSpec.EMPTY.get(Option.MODE);
    }
    return new Origin(request.startedAt(), mode, request.replays());
  }

  /** No time comes from the outcome's own message, which may be published any number of times. */
  PastLoad ended(String connector, LoadResult result) {
    return PastLoad.of(result, mode, startedAt, connector, replays);
  }
}
