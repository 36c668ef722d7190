package io.pgchute.core.batch;

import org.jspecify.annotations.Nullable;

/**
 * The first bad record of a chunk.
 *
 * @param row how many good rows come before it
 * @param start where its bytes would have started among the rows
 */
record RowFault(int row, int start, long line, @Nullable String column, String message) {}
