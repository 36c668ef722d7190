package io.pgchute.bridge;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import java.nio.file.Path;

/** How far one turn has brought a claim. */
sealed interface Step {
  /** The file and its result are in place, and the claim is over. */
  record Filed(LoadResult result, Path movedTo) implements Step {}

  /** There was no file to load, and the claim is over. */
  record Dropped() implements Step {}

  /** The claim needs another turn, and is expected to get on by itself. */
  record Again() implements Step {}

  /** Something holds this claim up for an unknown time. The result is how things stand. */
  record Stalled(LoadResult result) implements Step {}

  /** No load can be taken now. */
  record Outage(LoadException cause) implements Step {}
}
