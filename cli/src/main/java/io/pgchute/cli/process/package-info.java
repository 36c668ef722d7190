/**
 * The process: its streams and environment, signals, and work that must not keep it from stopping.
 * Depends only on {@code output}.
 */
@NullMarked
package io.pgchute.cli.process;

import org.jspecify.annotations.NullMarked;
