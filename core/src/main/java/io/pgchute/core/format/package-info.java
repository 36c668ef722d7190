/**
 * What a record is: each format's syntax, where records end, and their fields. Works on byte arrays
 * and does no I/O. Depends on {@code json} and {@code result}.
 */
@NullMarked
package io.pgchute.core.format;

import org.jspecify.annotations.NullMarked;
