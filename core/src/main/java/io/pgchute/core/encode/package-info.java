/**
 * Turns a field's bytes into a binary COPY value: in place where the spelling is a usual one, else
 * by asking the server. Depends on {@code spec} and {@code result}.
 */
@NullMarked
package io.pgchute.core.encode;

import org.jspecify.annotations.NullMarked;
