package io.pgchute.core.batch;

import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.CsvScanner;
import org.jspecify.annotations.Nullable;

/** Writes the scanner's current record as one COPY row. */
sealed interface RowWriter permits BinaryRowWriter, TextRowWriter {
  /** Returns why the record cannot be stored, in which case part of it may have been written. */
  @Nullable RowFault write(CsvScanner record, int row, RowBuffer out, DeferredValues deferred);
}
