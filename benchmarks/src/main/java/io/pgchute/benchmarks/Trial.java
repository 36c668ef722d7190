package io.pgchute.benchmarks;

import java.util.Map;
import java.util.function.Function;

/**
 * Contenders that fill one table, ready to take turns.
 *
 * @param title what is loaded into what
 * @param bytes the size of the input
 * @param expected what each contender must leave in the table
 */
record Trial(
    String title,
    long bytes,
    TargetTable table,
    Map<Method, Contender> contenders,
    Function<Method, Contents> expected) {}
