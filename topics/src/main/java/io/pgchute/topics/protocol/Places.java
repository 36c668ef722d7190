package io.pgchute.topics.protocol;

import io.pgchute.core.seal.Manifest;
import io.pgchute.topics.message.Place;
import org.jspecify.annotations.Nullable;

/** Every place that a seal lists, in file order. A load takes exactly these (invariant 1). */
public final class Places {
  private final Manifest manifest;
  private int stream;
  private long sequence;

  public Places(Manifest manifest) {
    this.manifest = manifest;
  }

  /** The next place, or null after the last. */
  public @Nullable Place next() {
    for (; stream < manifest.streams().size(); stream++, sequence = 0) {
      if (sequence < manifest.streams().get(stream).tally().chunks()) {
        return new Place(stream, sequence++);
      }
    }
    return null;
  }
}
