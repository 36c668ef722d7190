/**
 * Sessions as psql makes them, and the meaning of their errors. Depends only on {@code result} and
 * the JDBC driver.
 */
@NullMarked
package io.pgchute.core.connection;

import org.jspecify.annotations.NullMarked;
