package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.StreamHead;

/** The next part of a load, in whichever form is at hand. */
public sealed interface Piece {
  StreamHead head();

  /** Still to be parsed. */
  record Raw(StreamHead head, Chunk chunk) implements Piece {}

  /** Parsed elsewhere. */
  record Ready(StreamHead head, Batch batch) implements Piece {}
}
