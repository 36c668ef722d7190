package io.pgchute.topics.message;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.batch.SetAside;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Problem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A batch: JSON, each row's line, any rejects and blank lines, and then the COPY rows.
 *
 * @param chunkOffset where its chunk ends in the chunks topic, so that a later one is found quickly
 */
public record BatchMessage(StreamHead head, Batch batch, long chunkOffset) {
  /** What a task sends for a chunk that it could not parse, or whose batch it has handed over. */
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
    List<ByteBuffer> body = new ArrayList<>(List.of(bytesOf(batch.lines())));
    SetAside aside = batch.aside();
    if (!aside.isEmpty()) {
      json.put("rejected", aside.rejected())
          .put("rejectsSize", aside.log().remaining())
          .put("blanksSize", aside.blankLines().size());
      body.addAll(List.of(aside.log(), bytesOf(aside.blankLines())));
    }
    body.add(0, Body.framed(json));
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
      SetAside aside = json.has("rejected") ? aside(json, body) : SetAside.NONE;
      if (body.remaining() != json.integer("rowsSize")) {
        throw new UnreadableMessage("its rows are not of the size that it states");
      }
      ChunkStamp chunk =
          new ChunkStamp(
              message.place().stream(),
              message.place().sequence(),
              Body.count(json, "chunkSize"),
              Body.count(json, "chunkRecords"),
              json.smallInteger("chunkChecksum"));
      Batch batch =
          new Batch(
              chunk,
              UUID.fromString(json.string("fingerprint")),
              Body.count(json, "rows"),
              Body.count(json, "skipped"),
              lines,
              body.rest(),
              json.has("fault") ? badRow(json.object("fault")) : null,
              json.string("parser"),
              json.integer("parseNanos"),
              aside);
      StreamHead head = StreamHead.fromJson(json.object("head"));
      return new BatchMessage(head, batch, json.integer("chunkOffset"));
    } catch (RuntimeException e) {
      throw UnreadableMessage.damaged(e);
    }
  }

  private static ByteBuffer bytesOf(RowLines lines) {
    ByteBuffer bytes = ByteBuffer.allocate(lines.size());
    lines.writeTo(bytes);
    return bytes.flip();
  }

  private static SetAside aside(JsonObject json, Body body) {
    return new SetAside(
        Body.count(json, "rejected"),
        body.take(json.integer("rejectsSize")),
        RowLines.readFrom(body.take(json.integer("blanksSize"))));
  }

  /** A fault that claimed an outage would have its load tried for as long as the batch is kept. */
  private static Problem badRow(JsonObject json) throws UnreadableMessage {
    Problem fault = Problem.fromJson(json);
    if (fault.code() != ErrorCode.BAD_ROW) {
      throw new UnreadableMessage("its fault is not that of a row");
    }
    return fault;
  }
}
