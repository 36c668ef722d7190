package io.pgchute.faults;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** How often each moment was really hit, by what, and how the tables came out. */
final class Score {
  private final List<Firing.Result> results = new ArrayList<>();

  void add(Firing.Result result) {
    results.add(result);
  }

  List<Shot> hits() {
    return results.stream().filter(Firing.Result::hit).map(Firing.Result::shot).toList();
  }

  String table() {
    return table("Moment", List.of(Moment.values()), Shot::moment)
        + System.lineSeparator()
        + table("Recipe", List.of(Recipe.values()), Shot::recipe);
  }

  private String table(String title, List<?> kinds, Function<Shot, Object> kindOf) {
    Map<String, Predicate<Firing.Result>> columns = new LinkedHashMap<>();
    columns.put("Hit", Firing.Result::hit);
    for (Shot.Route route : Shot.Route.values()) {
      columns.put(route.toString(), r -> r.hit() && r.shot().route() == route);
    }
    for (Strike strike : Strike.values()) {
      columns.put(
          strike.toString(), r -> r.hit() && r.shot().strikes() && r.shot().strike() == strike);
    }
    columns.put("Left old", r -> r.hit() && r.state() == Inquest.State.OLD);
    columns.put("Left new", r -> r.hit() && r.state() == Inquest.State.NEW);
    columns.put("Missed", r -> !r.hit());

    StringBuilder table = new StringBuilder("%-22s".formatted(title));
    table.append("  ").append(String.join("  ", columns.keySet())).append(System.lineSeparator());
    for (Object kind : kinds) {
      Predicate<Firing.Result> ofKind = r -> kindOf.apply(r.shot()).equals(kind);
      if (results.stream().anyMatch(ofKind)) {
        table.append(line(kind, columns, ofKind));
      }
    }
    return table.append(line("all", columns, r -> true)).toString();
  }

  private String line(
      Object name, Map<String, Predicate<Firing.Result>> columns, Predicate<Firing.Result> among) {
    StringBuilder line = new StringBuilder("%-22s".formatted(name));
    columns.forEach(
        (heading, counted) -> {
          String count = Long.toString(results.stream().filter(among.and(counted)).count());
          line.append(" ".repeat(Math.max(1, heading.length() + 2 - count.length()))).append(count);
        });
    return line.append(System.lineSeparator()).toString();
  }
}
