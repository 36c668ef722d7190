package io.pgchute.bridge;

/** How the bridge tells that a file is complete. */
public enum Readiness {
  /** It has not changed for the quiet period, and nobody is seen to have it open for writing. */
  QUIET,
  /** {@code <name>.done} lies beside it, and nobody is seen to have it open for writing. */
  MARKER,
  /** It is there: writers use an ignored name, and rename the file when it is complete. */
  RENAME
}
