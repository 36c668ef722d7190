/**
 * The topics of one prefix: their names, settings and set-up, and the clients that reach them.
 * Depends on {@code core.result} and Kafka's client library.
 */
@NullMarked
package io.pgchute.topics;

import org.jspecify.annotations.NullMarked;
