package io.pgchute.faults;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault, aimed at one file's load, and sometimes a second that follows it closely.
 *
 * @param files the target, and then bystanders, which load freely and are hit wherever they are
 * @param variant chooses among the ways to inject the fault
 */
record Step(
    Fault fault,
    @Nullable Fault second,
    Stage stage,
    List<InputFile> files,
    Pauses pauses,
    int variant) {

  /** In milliseconds: from the stage to the fault, from there to the second, and to the repair. */
  record Pauses(int first, int second, int repair) {}

  InputFile target() {
    return files.get(0);
  }

  List<InputFile> bystanders() {
    return files.subList(1, files.size());
  }

  List<Fault> faults() {
    return second == null ? List.of(fault) : List.of(fault, second);
  }

  /** One of the variant's independent coin tosses. */
  boolean toss(int which) {
    return (variant >> which & 1) == 1;
  }

  @Override
  public String toString() {
    return (fault + " at " + target() + ", " + stage.phrase())
        + (pauses.repair() == 0 ? "" : ", for " + pauses.repair() / 1000 + " s")
        + (second == null ? "" : ", and then " + second);
  }
}
