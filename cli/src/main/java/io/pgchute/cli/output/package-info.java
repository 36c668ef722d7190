/**
 * What the user sees: messages, progress, results and exit codes. Depends only on {@code result}
 * and {@code json}.
 */
@NullMarked
package io.pgchute.cli.output;

import org.jspecify.annotations.NullMarked;
