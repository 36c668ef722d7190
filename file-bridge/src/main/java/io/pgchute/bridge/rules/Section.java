package io.pgchute.bridge.rules;

import io.pgchute.core.input.FormatOptions;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.ModeOptions;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The lines of one named rule, or the plain keys, each of them checked by itself. */
final class Section {
  private final String name;
  private final Map<String, List<Line>> lines = new LinkedHashMap<>();
  private final List<Globs> includes = new ArrayList<>();

  Section(String name) {
    this.name = name;
  }

  void add(Line line) {
    Keys.check(line);
    List<Line> same = lines.computeIfAbsent(line.setting(), key -> new ArrayList<>());
    if (!same.isEmpty() && !Keys.repeats(line.setting())) {
      throw line.wrong(line.key() + " is given on line " + same.get(0).number() + " already.");
    }
    same.add(line);
    if (line.setting().equals(Keys.INCLUDE)) {
      try {
        includes.add(new Globs(line.value()));
      } catch (IllegalArgumentException e) {
        throw Keys.wrongValue(line, e);
      }
    }
  }

  boolean hasInclude() {
    return !includes.isEmpty();
  }

  /** With no patterns, it takes every name. */
  boolean takes(String file) {
    return includes.isEmpty() || includes.stream().anyMatch(globs -> globs.matches(file));
  }

  /** For plain keys that are only defaults: what stands beside a mode must still go with it. */
  void checkAsDefaults() {
    try {
      if (lines.containsKey(Option.MODE.key())) {
        ModeOptions.check(options());
      }
    } catch (LoadException e) {
      throw placed(e, this);
    }
  }

  /** This rule, over the plain keys, over the command line. */
  Rule over(Section plain, LoadSpec commandLine) {
    if (!name.isEmpty() && !hasInclude()) {
      throw firstLine()
          .orElseThrow()
          .wrong(
              "The rule "
                  + Text.quoted(name)
                  + " does not say which files it takes. Add "
                  + name
                  + ".include.");
    }
    try {
      return new Rule(
          name,
          options(plain, commandLine),
          value(Keys.READY, plain),
          value(Keys.QUIET_PERIOD, plain).map(Values::duration),
          value(Keys.ON_FAILURE, plain)
              .map(word -> OnFailure.valueOf(word.toUpperCase(Locale.ROOT))));
    } catch (LoadException e) {
      throw placed(e, plain);
    }
  }

  private LoadSpec options(Section plain, LoadSpec commandLine) {
    // The mode comes along from the start, since it decides what is inherited at each step.
    LoadSpec mode =
        commandLine.all(Option.MODE).isEmpty()
            ? LoadSpec.EMPTY
            : LoadSpec.EMPTY.with(Option.MODE, commandLine.get(Option.MODE));
    LoadSpec own = FormatOptions.overridden(mode.overriddenBy(plain.options()), options());
    LoadSpec all = FormatOptions.overridden(commandLine, own);
    ModeOptions.check(all);
    if (line(Option.MAX_SHRINK.key()).isPresent() && !ModeOptions.removesRows(all)) {
      throw new LoadException(
          ErrorCode.USAGE, "--max-shrink needs a --mode that replaces rows, or --delete-matching.");
    }
    FormatOptions.given(all).ifPresent(format -> FormatOptions.check(format, all));
    return all.without(
        all.given().keySet().stream()
            .filter(o -> o.isFlag() && !all.isOn(o))
            .toArray(Option[]::new));
  }

  private LoadSpec options() {
    Map<Option, List<String>> given = new EnumMap<>(Option.class);
    lines.forEach(
        (key, same) ->
            Option.ofKey(key)
                .ifPresent(option -> given.put(option, same.stream().map(Line::value).toList())));
    return new LoadSpec(given);
  }

  private Optional<String> value(String key, Section plain) {
    return line(key).or(() -> plain.line(key)).map(Line::value);
  }

  private Optional<Line> line(String key) {
    return lines.getOrDefault(key, List.of()).stream().findFirst();
  }

  private Optional<Line> firstLine() {
    return lines.keySet().stream().findFirst().flatMap(this::line);
  }

  /** Options that do not go together are blamed on the line of the first that is named. */
  private LoadException placed(LoadException e, Section plain) {
    int number =
        Pattern.compile("--([a-z-]+)")
            .matcher(e.problem().message())
            .results()
            .flatMap(flag -> line(flag.group(1)).or(() -> plain.line(flag.group(1))).stream())
            .findFirst()
            .or(this::firstLine)
            .map(Line::number)
            .orElse(1);
    return Line.wrong(number, Keys.reworded(e));
  }
}
