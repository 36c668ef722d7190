/** The counters that the connector and the watched folder publish. Depends on {@code result}. */
@NullMarked
package io.pgchute.core.metrics;

import org.jspecify.annotations.NullMarked;
