package io.pgchute.topics.message;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.Problem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A batch: JSON, each row's line, and then the COPY rows.
 *
 * @param chunkOffset where its chunk ends in the chunks topic, so that a later one is found quickly
 */
public record BatchMessage(StreamHead head, Batch batch, long chunkOffset) {
  /** What a task sends for a chunk that it could not parse. */
  public static Message none(Envelope chunk) {
    return new Message(Kind.NO_BATCH, chunk.loadId(), chunk.attempt(), chunk.place(), List.of());
  }

  public Message toMessage(UUID loadId, UUID attempt) {
    ChunkStamp chunk = batch.chunk();
    Problem fault = batch.fault();
    JsonObject json =
        new JsonObject()
            .put("head", head.toJson())
            .put("chunkOffset", chunkOffset)
            .put("chunkSize", chunk.size())
            .put("chunkRecords", chunk.records())
            .put("chunkChecksum", chunk.checksum())
            .put("fingerprint", batch.fingerprint().toString())
            .put("rows", batch.rows())
            .put("skipped", batch.skipped())
            .put("fault", fault == null ? null : fault.toJson())
            .put("parser", batch.parser())
            .put("parseNanos", batch.parseNanos())
            .put("linesSize", batch.lines().size())
            .put("rowsSize", batch.size());
    ByteBuffer lines = ByteBuffer.allocate(batch.lines().size());
    batch.lines().writeTo(lines);
    List<ByteBuffer> body = new ArrayList<>(List.of(Body.framed(json), lines.flip()));
    body.addAll(batch.data());
    return new Message(
        Kind.BATCH, loadId, attempt, new Place(chunk.stream(), chunk.sequence()), body);
  }

  public static BatchMessage of(Message message) throws UnreadableMessage {
    message.require(Kind.BATCH);
    try {
      Body body = new Body(message.body());
      JsonObject json = body.json();
      RowLines lines = RowLines.readFrom(body.take(json.integer("linesSize")));
      if (body.remaining() != json.integer("rowsSize")) {
        throw new UnreadableMessage("its rows are not of the size that it states");
      }
      ChunkStamp chunk =
          new ChunkStamp(
              message.place().stream(),
              message.place().sequence(),
              small(json, "chunkSize"),
              small(json, "chunkRecords"),
              small(json, "chunkChecksum"));
      Batch batch =
          new Batch(
              chunk,
              UUID.fromString(json.string("fingerprint")),
              small(json, "rows"),
              small(json, "skipped"),
              lines,
              body.rest(),
              json.has("fault") ? Problem.fromJson(json.object("fault")) : null,
              json.string("parser"),
              json.integer("parseNanos"));
      StreamHead head = StreamHead.fromJson(json.object("head"));
      return new BatchMessage(head, batch, json.integer("chunkOffset"));
    } catch (RuntimeException e) {
      throw UnreadableMessage.damaged(e);
    }
  }

  private static int small(JsonObject json, String name) {
    return Math.toIntExact(json.integer(name));
  }
}
