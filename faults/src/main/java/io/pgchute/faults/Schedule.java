package io.pgchute.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** The steps of a run, which follow from its seed. Every kind comes once before any comes again. */
final class Schedule {
  private static final int MAX_ROWS = 20_000;

  private final Random random;
  private final Set<Fault> kinds;
  private final List<Fault> deck = new ArrayList<>();
  private int files;

  Schedule(long seed, Set<Fault> kinds) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.kinds = EnumSet.copyOf(kinds);
  }

  Step next() {
    if (deck.isEmpty()) {
      deck.addAll(kinds);
      Collections.shuffle(deck, random);
    }
    Fault fault = deck.remove(0);
    Stage stage = fault.stages().get(random.nextInt(fault.stages().size()));
    // Nothing holds a load that is being published, so only a long one is still at it when hit.
    InputFile target = file(stage == Stage.PUBLISHING ? MAX_ROWS / 2 : 1000);
    List<InputFile> bystanders = List.of(file(300), file(3));
    boolean held = stage != Stage.PUBLISHING && stage != Stage.REPORTING;
    int delay = random.nextInt(held ? 300 : 10);
    return new Step(fault, stage, target, bystanders, delay, random.nextInt());
  }

  /**
   * The same step on copies of its files, after one that took no effect. It draws nothing, so the
   * later steps are the same however many repeats a machine needs.
   */
  Step repeat(Step step) {
    List<InputFile> copies =
        step.files().stream()
            .map(f -> new InputFile(++files, f.table(), f.rows(), f.seed()))
            .toList();
    return new Step(
        step.fault(),
        step.stage(),
        copies.get(0),
        copies.subList(1, copies.size()),
        step.delayMillis(),
        step.variant());
  }

  /** Sizes are spread evenly over their orders of magnitude. */
  private InputFile file(int minRows) {
    int rows = (int) (minRows * Math.pow((double) MAX_ROWS / minRows, random.nextDouble()));
    String table = Tables.NAMES.get(random.nextInt(Tables.NAMES.size()));
    return new InputFile(++files, table, rows, random.nextLong());
  }
}
