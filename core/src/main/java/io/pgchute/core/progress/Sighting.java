package io.pgchute.core.progress;

import org.jspecify.annotations.Nullable;

/**
 * What the server says of one load's sessions.
 *
 * @param pid the process of the load's own transaction
 * @param pausing whether it sleeps between two tries at a lock
 * @param built the sum of the shares that its index builds have done
 */
record Sighting(
    @Nullable Integer pid, boolean pausing, double built, @Nullable Blockage blockage) {}
