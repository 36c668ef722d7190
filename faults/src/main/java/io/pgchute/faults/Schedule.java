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

  /** The next step, which has two faults only if there is {@code room} for that many. */
  Step next(int room) {
    if (deck.isEmpty()) {
      deck.addAll(kinds);
      Collections.shuffle(deck, random);
    }
    Fault fault = deck.remove(0);
    boolean pair = fault.mayLead() && !deck.isEmpty() && deck.get(0).mayFollow() && room > 1;
    Fault second = pair && random.nextBoolean() ? deck.remove(0) : null;
    Stage stage = fault.stages().get(random.nextInt(fault.stages().size()));
    // Nothing holds a load that is being published, so only a long one is still at it when hit.
    InputFile target = file(stage == Stage.PUBLISHING ? MAX_ROWS / 2 : 1000);
    List<InputFile> its = List.of(target, file(300), file(3));
    return new Step(fault, second, stage, its, pauses(fault, stage), random.nextInt());
  }

  /**
   * The first fault of a step again, on copies of its files, after it took no effect. It draws
   * nothing, so the later steps are the same however many repeats a machine needs.
   */
  Step repeat(Step step) {
    List<InputFile> copies =
        step.files().stream()
            .map(f -> new InputFile(++files, f.table(), f.rows(), f.seed()))
            .toList();
    return new Step(step.fault(), null, step.stage(), copies, step.pauses(), step.variant());
  }

  /** One outage in four outlasts some or all of the clients' timeouts, which reach 30 seconds. */
  private Step.Pauses pauses(Fault fault, Stage stage) {
    boolean lasts = fault.isOutage() && random.nextInt(4) == 0;
    return new Step.Pauses(
        random.nextInt(stage.isHeld() ? 300 : 10),
        random.nextInt(4000),
        lasts ? random.nextInt(10_000, 40_000) : 0);
  }

  /** Sizes are spread evenly over their orders of magnitude. */
  private InputFile file(int minRows) {
    int rows = (int) (minRows * Math.pow((double) MAX_ROWS / minRows, random.nextDouble()));
    String table = Tables.NAMES.get(random.nextInt(Tables.NAMES.size()));
    return new InputFile(++files, table, rows, random.nextLong());
  }
}
