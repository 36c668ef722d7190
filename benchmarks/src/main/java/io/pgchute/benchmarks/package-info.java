/**
 * Times pgchute beside other ways to load the same rows into the same server. It runs pgchute as a
 * user does, through the launcher, and no other module depends on it.
 */
@NullMarked
package io.pgchute.benchmarks;

import org.jspecify.annotations.NullMarked;
