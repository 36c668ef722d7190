/**
 * Spec + first record + the table's columns = the plan: which field feeds which column through
 * which encoder. Depends on {@code db}, {@code encode}, {@code format}, {@code input} and {@code
 * spec}.
 */
@NullMarked
package io.pgchute.core.plan;

import org.jspecify.annotations.NullMarked;
