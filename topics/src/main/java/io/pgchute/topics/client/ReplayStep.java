package io.pgchute.topics.client;

import io.pgchute.core.history.PastLoad;
import io.pgchute.core.result.Problem;
import io.pgchute.core.route.Load;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a replay of many loads does about one of them.
 *
 * @param load the new load, to be passed to the route; null if there is none
 * @param refusal why it cannot be replayed although it should be, which bars the whole replay
 * @param remarks why it is left out, or else what the user should know before it runs
 */
public record ReplayStep(
    PastLoad original, @Nullable Load load, @Nullable Problem refusal, List<String> remarks) {

  public ReplayStep {
    remarks = List.copyOf(remarks);
  }

  public UUID originalId() {
    return original.result().loadId();
  }
}
