/**
 * The sink connector's settings: their definition, their checks, and the lists of what it allows.
 * Depends on {@code topics} and {@code core}.
 */
@NullMarked
package io.pgchute.connector.config;

import org.jspecify.annotations.NullMarked;
