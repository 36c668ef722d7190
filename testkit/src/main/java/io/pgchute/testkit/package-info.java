/**
 * Real servers and faults for the tests of every module. Depends on {@code stack} alone, and is
 * used only at test scope.
 */
@NullMarked
package io.pgchute.testkit;

import org.jspecify.annotations.NullMarked;
