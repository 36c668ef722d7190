package io.pgchute.topics.message;

import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.json.JsonObject;
import java.util.List;
import java.util.UUID;

/**
 * A chunk with all that a task needs to parse it.
 *
 * @param spec kept as JSON, so that an option from a later release fails only its own load
 * @param connectors those that it is for; none means whichever reads it
 */
public record ChunkMessage(JsonObject spec, List<String> connectors, StreamHead head, Chunk chunk) {

  public Message toMessage(UUID loadId, UUID attempt) {
    JsonObject json =
        new JsonObject()
            .put("spec", spec)
            .put("connectors", connectors)
            .put("head", head.toJson())
            .put("firstLine", chunk.firstLine())
            .put("offset", chunk.offset())
            .put("records", chunk.records());
    Place place = new Place(chunk.stream(), chunk.sequence());
    return new Message(
        Kind.CHUNK, loadId, attempt, place, List.of(Body.framed(json), chunk.data()));
  }

  public static ChunkMessage of(Message message) throws UnreadableMessage {
    message.require(Kind.CHUNK);
    try {
      Body body = new Body(message.body());
      JsonObject json = body.json();
      Chunk chunk =
          new Chunk(
              message.place().stream(),
              message.place().sequence(),
              json.integer("firstLine"),
              json.integer("offset"),
              Body.count(json, "records"),
              body.take(body.remaining()));
      return new ChunkMessage(
          json.object("spec"),
          json.strings("connectors"),
          StreamHead.fromJson(json.object("head")),
          chunk);
    } catch (RuntimeException e) {
      throw UnreadableMessage.damaged(e);
    }
  }
}
