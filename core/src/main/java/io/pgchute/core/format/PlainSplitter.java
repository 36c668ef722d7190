package io.pgchute.core.format;

/** What the splitters of the formats that have no quotes keep of their last call. */
abstract class PlainSplitter implements Splitter {
  private int end;
  private int records;
  private int lines;

  final void took(int newEnd, int recordCount, int lineCount) {
    end = newEnd;
    records = recordCount;
    lines = lineCount;
  }

  @Override
  public final int end() {
    return end;
  }

  @Override
  public final int records() {
    return records;
  }

  @Override
  public final int lines() {
    return lines;
  }
}
