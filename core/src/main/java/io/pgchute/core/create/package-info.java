/**
 * {@code --create}: drafts a table from the start of the input, creates it in the load's
 * transaction, and holds later values to the inferred types. Depends on {@code write}, {@code plan}
 * and {@code input}.
 */
@NullMarked
package io.pgchute.core.create;

import org.jspecify.annotations.NullMarked;
