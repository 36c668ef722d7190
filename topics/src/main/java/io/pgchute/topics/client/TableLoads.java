package io.pgchute.topics.client;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.WriteMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sealed loads that went to one table, and those that a replay is to send there. */
final class TableLoads {
  private final LoadSpec overrides;
  private final UnaryOperator<Sealed> firstOf;
  private final Map<String, List<Sealed>> storedByContent = new HashMap<>();
  private final Map<String, List<Sealed>> listedByContent = new HashMap<>();
  private final Map<String, Sealed> unlistedByFile = new HashMap<>();
  private final Map<List<String>, Sealed> removals = new HashMap<>();
  private final Set<UUID> committed;
  private final Slices unlistedRows;

  private @Nullable Sealed lastSealedSoFar;
  private @Nullable Sealed newestUnlisted;
  private @Nullable Sealed newestReplacement;

  /**
   * Both lists are in the order of their seals.
   *
   * @param committed the ids of the listed loads that were picked as committed
   * @param firstOf leads from a replay back to the load that first brought its input
   */
  TableLoads(
      List<Sealed> there,
      List<Sealed> listed,
      Set<UUID> committed,
      LoadSpec overrides,
      UnaryOperator<Sealed> firstOf) {
    this.overrides = overrides;
    this.firstOf = firstOf;
    this.committed = committed;
    Comparator<Sealed> age = Comparator.comparingLong(one -> firstOf.apply(one).offset());
    this.unlistedRows = new Slices(age);

    listed.forEach(one -> index(listedByContent, one));

    there.stream().filter(Sealed::isStored).forEach(one -> index(storedByContent, one));
    // A failure that has been made good does not run, so what made it good is to be kept.
    Set<UUID> repeated =
        listed.stream()
            .filter(one -> isPickedAsCommitted(one) || storedTwin(one).isEmpty())
            .map(firstOf)
            .map(Sealed::id)
            .collect(Collectors.toSet());
    for (Sealed one : there) {
      if (one.isCommitted() && !repeated.contains(firstOf.apply(one).id())) {
        one.request().files().forEach(file -> unlistedByFile.put(baseName(file), one));
        unlistedRows.add(one, Option.SET);
        unlistedRows.add(one, Option.DELETE_MATCHING);
        newestUnlisted = isOlder(one, newestUnlisted) ? newestUnlisted : one;
        if (WriteMode.of(one.spec()).replacesAll() && !isOlder(one, newestReplacement)) {
          newestReplacement = one;
        }
      }
    }
  }

  /** Why replaying a listed load would double rows, or bring back some that are out of date. */
  Optional<String> objection(Sealed load) {
    boolean appends = mode(load) == WriteMode.APPEND;
    for (Sealed other : listedByContent.getOrDefault(load.content(), List.of())) {
      boolean related = firstOf.apply(other).id().equals(firstOf.apply(load).id());
      boolean later = other.offset() > load.offset();
      boolean yields =
          isPickedAsCommitted(load)
              ? related && later && other.isCommitted()
              : (related || appends) && (!later || other.isCommitted());
      if (yields && !other.id().equals(load.id())) {
        return Optional.of("load " + other.id() + ", which is listed too, has the same input");
      }
    }
    return isPickedAsCommitted(load) ? Optional.empty() : storedTwin(load).or(() -> outdated(load));
  }

  /** What a replay of the load does that the user may not expect. Each is to be asked in turn. */
  List<String> warnings(Sealed load, LoadSpec spec) {
    List<String> warnings = new ArrayList<>();
    WriteMode mode = WriteMode.of(spec);
    List<String> deletes = spec.all(Option.DELETE_MATCHING);
    boolean overwrites = mode.replaces() || mode == WriteMode.UPSERT;
    Sealed newer = overwrites ? newestUnlisted : newestDeletedBy(load);
    if (newer != null && isOlder(load, newer)) {
      warnings.add("It may overwrite the newer rows of load " + newer.id() + ".");
    }
    Sealed ahead = lastSealedSoFar;
    if (ahead == null || ahead.offset() < load.offset()) {
      lastSealedSoFar = load;
    } else if (overwrites || !deletes.isEmpty()) {
      warnings.add(
          "It runs after load " + ahead.id() + ", which came later but repeats an older load.");
    }
    if (mode == WriteMode.APPEND && storedByContent.containsKey(load.content())) {
      if (spec.isOn(Option.FORCE) && deletes.isEmpty()) {
        warnings.add("The table has taken this input before, and --force adds its rows again.");
      } else if (!spec.isOn(Option.FORCE) && !deletes.isEmpty()) {
        warnings.add("The table has taken this input before, so only --force would redo it.");
      }
    }
    if (deletes.stream().anyMatch(pair -> pair.contains("{file}"))) {
      load.request().files().stream()
          .flatMap(file -> Stream.ofNullable(unlistedByFile.get(baseName(file))))
          .limit(1)
          .forEach(
              other ->
                  warnings.add(
                      "Load "
                          + other.id()
                          + " had a file of the same name, whose rows would be deleted too."));
    }
    return warnings;
  }

  /**
   * An earlier load of this replay whose rows the overrides would have this one remove. It is to be
   * asked of each load in turn.
   */
  Optional<Sealed> victim(Sealed load, LoadSpec spec) {
    LoadSpec original = load.spec();
    boolean asBefore =
        spec.all(Option.DELETE_MATCHING).equals(original.all(Option.DELETE_MATCHING))
            && WriteMode.of(spec).replacesAll() == WriteMode.of(original).replacesAll();
    if (spec.all(Option.DELETE_MATCHING).isEmpty() && !WriteMode.of(spec).replacesAll()) {
      return Optional.empty();
    }
    Sealed victim = null;
    for (String file : load.request().files()) {
      Sealed earlier = removals.put(spec.forFile(file).all(Option.DELETE_MATCHING), load);
      victim = earlier == null || earlier.id().equals(load.id()) ? victim : earlier;
    }
    return asBefore ? Optional.empty() : Optional.ofNullable(victim);
  }

  private boolean isPickedAsCommitted(Sealed load) {
    return committed.contains(load.id());
  }

  /** The newest unlisted load that is known to have rows which a replay of this one deletes. */
  private @Nullable Sealed newestDeletedBy(Sealed load) {
    return Slices.of(load, load.spec().overriddenBy(overrides), Option.DELETE_MATCHING).stream()
        .flatMap(pairs -> unlistedRows.newestWithin(pairs).stream())
        .reduce(this::newerOf)
        .orElse(null);
  }

  private Sealed newerOf(Sealed one, Sealed other) {
    return isOlder(one, other) ? other : one;
  }

  private Optional<String> storedTwin(Sealed load) {
    boolean appends = mode(load) == WriteMode.APPEND;
    return storedByContent.getOrDefault(load.content(), List.of()).stream()
        .filter(twin -> appends || twin.offset() >= load.offset())
        .findFirst()
        .map(
            twin -> {
              if (twin.id().equals(load.id()) && twin.isCommitted()) {
                return "another connector has committed it. Name only this one with --connector";
              }
              return twin.states().isEmpty()
                  ? "load " + twin.id() + " has the same input, and no outcome yet"
                  : "the table has its input already, as load " + twin.id() + " shows";
            });
  }

  private Optional<String> outdated(Sealed load) {
    return Stream.of(
            mode(load).replacesAll() ? newestUnlisted : newestReplacement, newestDeletedBy(load))
        .filter(newer -> isOlder(load, newer))
        .findFirst()
        .map(
            newer ->
                "load "
                    + newer.id()
                    + " has since brought newer rows, and one would replace the other's");
  }

  private WriteMode mode(Sealed load) {
    return WriteMode.of(load.spec().overriddenBy(overrides));
  }

  /** A replay's rows are as old as those of the load that it repeats. */
  private boolean isOlder(Sealed load, @Nullable Sealed other) {
    return other != null && firstOf.apply(load).offset() < firstOf.apply(other).offset();
  }

  private static void index(Map<String, List<Sealed>> byContent, Sealed load) {
    byContent.computeIfAbsent(load.content(), content -> new ArrayList<>()).add(load);
  }

  private static String baseName(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }
}
