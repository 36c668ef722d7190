/** Properties of the formats and the encoders, for Jazzer to break. Depends on {@code core}. */
@NullMarked
package io.pgchute.fuzz;

import org.jspecify.annotations.NullMarked;
