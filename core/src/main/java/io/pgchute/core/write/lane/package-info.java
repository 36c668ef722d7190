/**
 * Lanes: several connections that write one load at once, each on its own thread. Depends on {@code
 * write} and {@code leftover}.
 */
@NullMarked
package io.pgchute.core.write.lane;

import org.jspecify.annotations.NullMarked;
