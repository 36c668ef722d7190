package io.pgchute.core.input;

import io.pgchute.core.format.Dialect;

/** How the records of a text are written, and the physical line on which the first one starts. */
record Layout(Dialect dialect, long firstLine) {}
