/**
 * How a load ends and how it reports on the way: results, problems and progress. Depends only on
 * {@code json}.
 */
@NullMarked
package io.pgchute.core.result;

import org.jspecify.annotations.NullMarked;
