/**
 * The load transaction: its settings and locks, the COPY statements, and the transactions that
 * record a failure or a cancellation. Depends on {@code leftover}, {@code ledger}, {@code batch},
 * {@code plan}, {@code seal}, {@code db}, {@code encode}, {@code format}, {@code connection},
 * {@code spec}, {@code thread} and {@code result}.
 */
@ApiStatus.Internal
@NullMarked
package io.pgchute.core.write;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
