/**
 * The catalog and identifiers: how names reach SQL, and what a table looks like. Depends on {@code
 * connection}, {@code encode} and {@code result}.
 */
@NullMarked
package io.pgchute.core.db;

import org.jspecify.annotations.NullMarked;
