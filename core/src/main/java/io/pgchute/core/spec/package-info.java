/**
 * What a user can ask for. One option table feeds flags, validation, messages and the reference
 * docs. Depends only on {@code result} and {@code json}.
 */
@NullMarked
package io.pgchute.core.spec;

import org.jspecify.annotations.NullMarked;
