package io.pgchute.topics.message;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message of the status topic, which keeps the latest under each key. */
public sealed interface Status {
  String connector();

  byte[] key();

  byte[] toBytes();

  /** What the connector's ledger says of a load. */
  record Outcome(String connector, LoadResult result) implements Status {
    @Override
    public byte[] key() {
      return keyOf("outcome/" + connector + "/" + result.loadId());
    }

    @Override
    public byte[] toBytes() {
      byte[] whole = bytesOf(result);
      return whole.length <= Message.PART_BYTES ? whole : bytesOf(Abridged.of(result));
    }

    private byte[] bytesOf(LoadResult told) {
      JsonObject json = from(connector).put("result", told.toJson(true));
      return Message.small(Kind.OUTCOME, told.loadId(), Envelope.NO_ID, json);
    }
  }

  /** A part of a load's reject log. All of them come before its outcome. */
  record Rejects(String connector, UUID loadId, int part, int parts, ByteBuffer log)
      implements Status {
    @Override
    public byte[] key() {
      return keyOf("rejects/" + connector + "/" + loadId + "/" + part);
    }

    @Override
    public byte[] toBytes() {
      JsonObject json =
          from(connector).put("part", part).put("parts", parts).put("logSize", log.remaining());
      byte[] start = Message.small(Kind.REJECTS, loadId, Envelope.NO_ID, json);
      return ByteBuffer.allocate(start.length + log.remaining())
          .put(start)
          .put(log.duplicate())
          .array();
    }
  }

  /**
   * How far a load is. The key is deleted once there is an outcome.
   *
   * @param figures null from a release that gave none
   */
  record Running(String connector, UUID loadId, Progress progress, @Nullable Figures figures)
      implements Status {
    public Running(String connector, UUID loadId, Progress progress) {
      this(connector, loadId, progress, null);
    }

    @Override
    public byte[] key() {
      return keyOf("progress/" + connector + "/" + loadId);
    }

    @Override
    public byte[] toBytes() {
      JsonObject json =
          from(connector)
              .put("phase", progress.phase().label())
              .put("bytes", progress.bytes())
              .put("totalBytes", progress.totalBytes())
              .put("rows", progress.rows())
              .put("detail", progress.detail());
      if (!progress.step().isEmpty()) {
        json.put("step", progress.step());
      }
      if (figures != null) {
        figures.addTo(json);
      }
      return Message.small(Kind.PROGRESS, loadId, Envelope.NO_ID, json);
    }
  }

  /**
   * Why the connector takes no loads, repeated while that lasts; or, with no problem, that it does.
   */
  record Health(String connector, @Nullable Problem problem) implements Status {
    @Override
    public byte[] key() {
      return keyOf("health/" + connector);
    }

    @Override
    public byte[] toBytes() {
      JsonObject json = from(connector).put("problem", problem == null ? null : problem.toJson());
      return Message.small(Kind.HEALTH, Envelope.NO_ID, Envelope.NO_ID, json);
    }
  }

  static Status read(@Nullable ByteBuffer value) throws UnreadableMessage {
    Message message = Message.whole(value);
    try {
      Body body = new Body(message.body());
      JsonObject json = body.json();
      String connector = json.string("connector");
      return switch (message.kind()) {
        case OUTCOME -> new Outcome(connector, decided(json.object("result")));
        case REJECTS ->
            new Rejects(
                connector,
                message.loadId(),
                Body.count(json, "part"),
                Body.count(json, "parts"),
                body.take(json.integer("logSize")));
        case PROGRESS -> running(connector, message.loadId(), json);
        default -> {
          message.require(Kind.HEALTH);
          yield new Health(
              connector, json.has("problem") ? Problem.fromJson(json.object("problem")) : null);
        }
      };
    } catch (RuntimeException e) {
      throw UnreadableMessage.damaged(e);
    }
  }

  private static LoadResult decided(JsonObject json) throws UnreadableMessage {
    LoadResult result = LoadResult.fromJson(json);
    if (result.state() == LoadState.PENDING) {
      throw new UnreadableMessage("it is an outcome that decides nothing");
    }
    return result;
  }

  private static Running running(String connector, UUID loadId, JsonObject json) {
    Progress.Phase phase = Progress.Phase.valueOf(json.string("phase").toUpperCase(Locale.ROOT));
    Figures figures = json.has("at") ? Figures.fromJson(json) : null;
    Progress progress =
        new Progress(
            phase,
            json.integer("bytes"),
            json.integer("totalBytes"),
            json.integer("rows"),
            json.string("detail"),
            json.has("step") ? json.string("step") : "",
            figures == null ? null : figures.percent());
    return new Running(connector, loadId, progress, figures);
  }

  private static JsonObject from(String connector) {
    return new JsonObject().put("connector", connector);
  }

  private static byte[] keyOf(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
