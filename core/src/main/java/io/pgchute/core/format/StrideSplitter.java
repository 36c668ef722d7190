package io.pgchute.core.format;

import org.jspecify.annotations.Nullable;

/** Splits records that all have one length. */
public final class StrideSplitter extends PlainSplitter {
  private final int stride;

  public StrideSplitter(int stride) {
    this.stride = stride;
  }

  @Override
  public void takeAll(byte[] data, int from, int to, int limit) {
    int count = (to - from) / stride;
    took(from + count * stride, count, count);
  }

  @Override
  public int takeOne(byte[] data, int from, int limit) {
    int to = from + Math.min(stride, limit - from);
    takeAll(data, from, to, limit);
    return to;
  }

  @Override
  public @Nullable String cutShort(int left) {
    return left == 0
        ? null
        : ("The last record has " + left + " of its " + stride + " bytes.")
            + " Either the file is cut short, or --layout and --stride do not fit it.";
  }
}
