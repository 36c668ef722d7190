package io.pgchute.core.db;

import io.pgchute.core.encode.ColumnType;

/**
 * A column of the target.
 *
 * @param generated computed by the server, so COPY cannot name it
 */
public record Column(String name, ColumnType type, boolean generated) {}
