package io.pgchute.core.result;

import java.util.Locale;

/** What became of a load. */
public enum LoadState {
  COMMITTED,
  /** The table had these files already, so nothing was loaded. */
  DUPLICATE,
  FAILED,
  CANCELLED,
  /** Not known yet: the load may still commit. Never stored in the ledger. */
  PENDING,
  /** A dry run: the counts and the error are those that the load would have. */
  CHECKED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static LoadState ofLabel(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }
}
