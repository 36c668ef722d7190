/**
 * What the command line and the file bridge ask of either route. Depends on {@code history}, {@code
 * leftover}, {@code input}, {@code reject}, {@code spec} and {@code result}.
 */
@NullMarked
package io.pgchute.core.route;

import org.jspecify.annotations.NullMarked;
