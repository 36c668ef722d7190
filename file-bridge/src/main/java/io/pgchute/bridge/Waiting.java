package io.pgchute.bridge;

import java.time.Instant;

/**
 * An unclaimed file that a rule takes.
 *
 * @param original the place that it stands for, which differs for a failed file with a tag
 * @param arrived when it came into the inbox
 */
record Waiting(WatchedFile file, Place original, Sorting.Terms terms, Instant arrived) {
  Place place() {
    return file.place();
  }

  String table() {
    return terms.queueKey();
  }
}
