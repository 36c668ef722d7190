/**
 * What a record is: the dialect, where records end, and their fields. Works on byte arrays and does
 * no I/O. Depends on {@code json} only.
 */
@NullMarked
package io.pgchute.core.format;

import org.jspecify.annotations.NullMarked;
