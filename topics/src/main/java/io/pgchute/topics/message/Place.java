package io.pgchute.topics.message;

import java.util.UUID;

/** Where a chunk, or its batch, stands in its attempt. Places sort in file order. */
public record Place(int stream, long sequence) implements Comparable<Place> {
  static final Place NONE = new Place(0, 0);

  /** Chunks are dealt round robin, from a start that differs between attempts and streams. */
  public int partition(UUID attempt, int partitions) {
    long start = attempt.getLeastSignificantBits() & 0xffff;
    return Math.floorMod(start + stream + sequence, partitions);
  }

  @Override
  public int compareTo(Place other) {
    int byStream = Integer.compare(stream, other.stream);
    return byStream != 0 ? byStream : Long.compare(sequence, other.sequence);
  }
}
