package io.pgchute.topics;

import java.util.List;

/**
 * One topic as the broker has it.
 *
 * @param faults a sentence for each setting under which loads could be lost or refused
 */
public record TopicReport(String name, boolean exists, int partitions, List<String> faults) {}
