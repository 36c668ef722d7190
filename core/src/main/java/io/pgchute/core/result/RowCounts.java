package io.pgchute.core.result;

/** Invariant 7, every record is accounted for: what was read is the sum of its three fates. */
public record RowCounts(long loaded, long rejected, long skipped) {
  public static final RowCounts NONE = new RowCounts(0, 0, 0);

  public long read() {
    return loaded + rejected + skipped;
  }
}
