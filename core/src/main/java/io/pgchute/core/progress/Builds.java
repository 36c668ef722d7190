package io.pgchute.core.progress;

import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Step;
import java.util.LinkedHashSet;
import java.util.Set;

/** The index builds of one run, which lanes may do side by side. */
final class Builds {
  private final Set<String> active = new LinkedHashSet<>();
  private int planned;
  private int finished;
  private double percent;
  private String detail = "";

  void plan(int count) {
    planned += count;
  }

  void begin(String index) {
    active.add(index);
    describe();
  }

  void end(String index) {
    active.remove(index);
    finished++;
    advance(0);
    describe();
  }

  int finished() {
    return finished;
  }

  /** Takes the sum of the shares that the active builds have done. The percent never falls. */
  void advance(double shares) {
    if (planned > 0) {
      percent = Math.max(percent, 100 * (finished + Math.min(shares, active.size())) / planned);
    }
  }

  /** From the first build to the end of the last, this outranks whatever happens between them. */
  Progress over(Progress base) {
    boolean underWay = !detail.isEmpty() && finished < planned;
    return underWay ? after(base) : base;
  }

  Progress after(Progress base) {
    return Step.INDEXING.after(base, detail, percent);
  }

  private void describe() {
    if (!active.isEmpty()) {
      String others = active.size() > 1 ? ", and " + (active.size() - 1) + " more at once" : "";
      detail =
          ("building " + active.iterator().next() + ", " + (finished + 1) + " of " + planned)
              + others;
    }
  }
}
