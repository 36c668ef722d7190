/**
 * What the command line and the file bridge ask of either route. Depends on {@code leftover},
 * {@code input}, {@code reject}, {@code spec} and {@code result}.
 */
@NullMarked
package io.pgchute.core.route;

import org.jspecify.annotations.NullMarked;
