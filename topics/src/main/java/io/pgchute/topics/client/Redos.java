package io.pgchute.topics.client;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.WriteMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The loads into one table whose rows a later one has deleted. A replay would bring them back. */
final class Redos {
  private final List<Sealed> committed;
  private final LoadSpec overrides;
  private final UnaryOperator<Sealed> firstOf;
  private final Comparator<Sealed> age;
  private final Slices deletions;

  /** {@code firstOf} leads from a replay back to the load that first brought its input. */
  Redos(List<Sealed> loads, LoadSpec overrides, UnaryOperator<Sealed> firstOf) {
    this.committed = loads.stream().filter(Sealed::isCommitted).toList();
    this.overrides = overrides;
    this.firstOf = firstOf;
    this.age =
        Comparator.<Sealed>comparingLong(one -> firstOf.apply(one).offset())
            .thenComparingLong(Sealed::offset);
    this.deletions = new Slices(age);
    committed.forEach(one -> deletions.add(one, Option.DELETE_MATCHING));
  }

  Optional<String> objection(Sealed load) {
    List<List<String>> stamps = Slices.of(load, load.spec(), Option.SET);
    if (!load.isCommitted()
        || WriteMode.of(load.spec()) != WriteMode.APPEND
        || stamps.size() != 1) {
      return Optional.empty();
    }
    // A replay of the same input has rows that this one can take the place of, except by its id.
    boolean byId = !overrides.forReplayOf(load.id()).equals(overrides);
    return deletions
        .newestAround(stamps.get(0))
        .filter(redo -> age.compare(load, redo) < 0)
        .filter(redo -> byId || !firstOf.apply(redo).id().equals(firstOf.apply(load).id()))
        .filter(
            redo -> !overrides.all(Option.DELETE_MATCHING).isEmpty() || deletesNoMore(load, redo))
        .map(redo -> "load " + redo.id() + " has since deleted its rows");
  }

  /** Whether it deletes only what the redo does, or the rows of another load by their id. */
  private boolean deletesNoMore(Sealed load, Sealed redo) {
    List<List<String>> covered = Slices.of(redo, redo.spec(), Option.DELETE_MATCHING);
    return Slices.of(load, load.spec(), Option.DELETE_MATCHING).stream()
        .allMatch(pairs -> pairs.isEmpty() || covered.contains(pairs) || namesALoad(pairs));
  }

  private boolean namesALoad(List<String> pairs) {
    return committed.stream()
        .anyMatch(one -> pairs.stream().anyMatch(pair -> pair.endsWith("=" + one.id())));
  }
}
