package io.pgchute.core.seal;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The reader's account of a whole load.
 *
 * @param fault why reading stopped early. It is reported only if no record before it is bad, so
 *     that both routes name the same fault (invariant 6)
 */
public record Manifest(List<StreamSummary> streams, @Nullable Problem fault) {
  /** The decompressed size of the inputs. */
  public long bytes() {
    return streams.stream()
        .mapToLong(stream -> stream.content() == null ? 0 : stream.content().size())
        .sum();
  }

  public long chunkBytes() {
    return streams.stream().mapToLong(stream -> stream.tally().bytes()).sum();
  }

  public JsonObject toJson() {
    return new JsonObject()
        .put("streams", streams.stream().map(StreamSummary::toJson).toList())
        .put("fault", fault == null ? null : fault.toJson());
  }

  public static Manifest fromJson(JsonObject json) {
    return new Manifest(
        json.objects("streams").stream().map(StreamSummary::fromJson).toList(),
        json.has("fault") ? ofInput(Problem.fromJson(json.object("fault"))) : null);
  }

  /** A seal cannot claim an outage, or its load would be tried for ever and hold up its table. */
  private static Problem ofInput(Problem fault) {
    return new Problem(
        ErrorCode.BAD_INPUT, fault.message(), fault.file(), fault.line(), fault.column());
  }
}
