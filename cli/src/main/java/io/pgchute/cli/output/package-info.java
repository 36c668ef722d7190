/**
 * What the user sees: messages, progress, results, reject files and exit codes. Depends on {@code
 * reject}, {@code progress}, {@code spec}, {@code result} and {@code json}.
 */
@NullMarked
package io.pgchute.cli.output;

import org.jspecify.annotations.NullMarked;
