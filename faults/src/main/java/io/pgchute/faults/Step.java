package io.pgchute.faults;

import java.util.List;
import java.util.stream.Stream;

/**
 * One fault, aimed at one file's load.
 *
 * @param bystanders files whose loads run freely, and are hit wherever they happen to be
 * @param delayMillis from reaching the stage until the fault
 * @param variant chooses among the ways to inject the fault
 */
record Step(
    Fault fault,
    Stage stage,
    InputFile target,
    List<InputFile> bystanders,
    int delayMillis,
    int variant) {

  List<InputFile> files() {
    return Stream.concat(Stream.of(target), bystanders.stream()).toList();
  }

  /** One of the variant's independent coin tosses. */
  boolean toss(int which) {
    return (variant >> which & 1) == 1;
  }

  @Override
  public String toString() {
    return fault + " at " + target + ", " + stage.phrase();
  }
}
