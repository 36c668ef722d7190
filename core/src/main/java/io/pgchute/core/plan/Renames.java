package io.pgchute.core.plan;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code --rename} makes of one header. */
public final class Renames {
  private final List<String> first;
  private final Map<String, String> renames = new LinkedHashMap<>();

  public Renames(LoadSpec spec, List<String> firstRecord) {
    this.first = firstRecord;
    spec.all(Option.RENAME).stream()
        .map(Values::pair)
        .forEach(pair -> renames.put(pair.getKey(), pair.getValue()));
  }

  /** The header with its new names. */
  public List<String> header() {
    return first.stream().map(this::renamed).toList();
  }

  boolean isEmpty() {
    return renames.isEmpty();
  }

  /** A name to be replaced that the header does not have. */
  Optional<String> unused() {
    return renames.keySet().stream()
        .filter(from -> first.stream().noneMatch(name -> ColumnFinder.sameName(from, name)))
        .findFirst();
  }

  Collection<String> targets() {
    return renames.values();
  }

  String renamed(String name) {
    String exact = renames.get(name);
    if (exact != null) {
      return exact;
    }
    return renames.entrySet().stream()
        .filter(to -> !first.contains(to.getKey()) && ColumnFinder.sameName(to.getKey(), name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(name);
  }
}
