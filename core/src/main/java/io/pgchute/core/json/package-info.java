/** JSON as maps and lists, with typed and checked access. Depends on nothing else in pgchute. */
@NullMarked
package io.pgchute.core.json;

import org.jspecify.annotations.NullMarked;
