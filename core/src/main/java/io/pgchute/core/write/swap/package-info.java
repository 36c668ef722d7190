/**
 * The modes that fill new tables beside the old ones and then exchange them. Depends on {@code
 * write.mode}, {@code write.partition} and {@code write.lane}.
 */
@NullMarked
package io.pgchute.core.write.swap;

import org.jspecify.annotations.NullMarked;
