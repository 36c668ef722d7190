package io.pgchute.core.spec;

import java.util.Locale;

/** How a load's rows meet those that its table holds. */
public enum WriteMode {
  APPEND,
  REPLACE,
  SWAP,
  SWAP_PARTITIONS,
  UPSERT,
  IGNORE;

  public static WriteMode of(LoadSpec spec) {
    return valueOf(spec.get(Option.MODE).toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** As {@code --mode} takes it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether the file's rows take the place of some or all of the table's. */
  public boolean replaces() {
    return replacesAll() || this == SWAP_PARTITIONS;
  }

  public boolean replacesAll() {
    return this == REPLACE || this == SWAP;
  }

  /** Whether rows are matched by their key. */
  public boolean merges() {
    return this == UPSERT || this == IGNORE;
  }
}
