/**
 * The stored format of every message: one versioned envelope, and the bodies that go in it. Pure,
 * with no Kafka classes. Depends on {@code core}.
 */
@NullMarked
package io.pgchute.topics.message;

import org.jspecify.annotations.NullMarked;
