/**
 * Rows that pass through a temporary table on their way, so that the server's refusals can be set
 * aside, a dry run can check them, or a filter can rewrite them. Depends on {@code write} and
 * {@code reject}.
 */
@NullMarked
package io.pgchute.core.write.stage;

import org.jspecify.annotations.NullMarked;
