/**
 * Loads files through real processes while it kills, freezes and disconnects them, and checks the
 * tables. It uses pgchute from outside, as an operator does, and no other module depends on it.
 */
@NullMarked
package io.pgchute.faults;

import org.jspecify.annotations.NullMarked;
