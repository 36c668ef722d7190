package io.pgchute.core.format;

import org.jspecify.annotations.Nullable;

/**
 * Cuts whole records into fields. One thread reuses one scanner, which never changes its input.
 * What it tells of a record holds until the next {@link #next}.
 */
public interface RecordScanner {
  /** Starts on the records between {@code start} and {@code end}. */
  void reset(byte[] data, int start, int end, long firstLine);

  /** Moves to the next record, if there is one. */
  boolean next();

  /** The physical line on which the record starts. */
  long line();

  /** The index in the input after the record and its line end. */
  int recordEnd();

  int fieldCount();

  /** The array that holds the field's value, with its quoting removed. */
  byte[] buffer(int field);

  int start(int field);

  int end(int field);

  boolean quoted(int field);

  /** What is wrong with the record and which option helps, or null when it is well formed. */
  @Nullable String defect();

  /** The field, from 0, in which {@link #defect} lies. */
  int defectField();
}
