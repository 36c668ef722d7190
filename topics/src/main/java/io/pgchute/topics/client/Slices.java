package io.pgchute.topics.client;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Loads by the slice of their table that they wrote or cleared, as far as their options tell it. A
 * slice is a list of {@code column=value}, as {@code --set} and {@code --delete-matching} give it.
 */
final class Slices {
  private record Slice(Sealed load, List<String> pairs) {}

  private final Map<String, List<Slice>> byPair = new HashMap<>();
  private final Comparator<Sealed> age;

  /** The oldest load is the least by {@code age}. */
  Slices(Comparator<Sealed> age) {
    this.age = age;
  }

  /** The slice that the option gives for each of the load's files, under those options. */
  static List<List<String>> of(Sealed load, LoadSpec spec, Option option) {
    return load.request().files().stream()
        .map(file -> spec.forLoad(load.id()).forFile(file).all(option))
        .distinct()
        .toList();
  }

  void add(Sealed load, Option option) {
    for (List<String> pairs : of(load, load.spec(), option)) {
      Slice slice = new Slice(load, pairs);
      pairs.forEach(pair -> byPair.computeIfAbsent(pair, key -> new ArrayList<>()).add(slice));
    }
  }

  /** The newest load whose slice lies within this one. */
  Optional<Sealed> newestWithin(List<String> pairs) {
    return sharing(pairs).filter(one -> one.pairs().containsAll(pairs)).map(Slice::load).max(age);
  }

  /** The newest load whose slice holds all of this one. */
  Optional<Sealed> newestAround(List<String> pairs) {
    return sharing(pairs).filter(one -> pairs.containsAll(one.pairs())).map(Slice::load).max(age);
  }

  private Stream<Slice> sharing(List<String> pairs) {
    return pairs.stream().flatMap(pair -> byPair.getOrDefault(pair, List.of()).stream());
  }
}
