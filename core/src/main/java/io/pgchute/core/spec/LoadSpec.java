package io.pgchute.core.spec;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * What the user asked for: checked option values as plain data, never SQL. A wrong value throws a
 * {@link LoadException} with {@link ErrorCode#USAGE}.
 *
 * @param given only the options that were set
 */
public record LoadSpec(Map<Option, List<String>> given) {
  public static final LoadSpec EMPTY = new LoadSpec(Map.of());

  public LoadSpec {
    Map<Option, List<String>> copy = new EnumMap<>(Option.class);
    given.forEach((option, values) -> copy.put(option, checked(option, values)));
    given = Collections.unmodifiableMap(copy);
  }

  public static LoadSpec forTable(String table) {
    return EMPTY.with(Option.TABLE, table);
  }

  /** A copy with the option set to these values; a flag takes {@code "true"}. */
  public LoadSpec with(Option option, String... values) {
    return overriddenBy(new LoadSpec(Map.of(option, List.of(values))));
  }

  public LoadSpec overriddenBy(LoadSpec other) {
    Map<Option, List<String>> merged = new EnumMap<>(Option.class);
    merged.putAll(given);
    merged.putAll(other.given);
    return new LoadSpec(merged);
  }

  /** A copy without these options. */
  public LoadSpec without(Option... options) {
    Map<Option, List<String>> kept = new HashMap<>(given);
    List.of(options).forEach(kept::remove);
    return new LoadSpec(kept);
  }

  /** A copy with the load's id filled into the values of columns. */
  public LoadSpec forLoad(UUID loadId) {
    return filled("{loadId}", loadId.toString());
  }

  /** A copy with the id of the load that is replayed filled into the values of columns. */
  public LoadSpec forReplayOf(UUID loadId) {
    return filled("{replays}", loadId.toString());
  }

  /** A copy with the file's name, without its folder, filled into the values of columns. */
  public LoadSpec forFile(String name) {
    return filled("{file}", name.substring(name.lastIndexOf('/') + 1));
  }

  /** Every value given for the option, or none. */
  public List<String> all(Option option) {
    return given.getOrDefault(option, List.of());
  }

  /** The given value, else the option's default. */
  public Optional<String> find(Option option) {
    return all(option).stream().findFirst().or(option::defaultValue);
  }

  /** The value of an option that has a default or is required. */
  public String get(Option option) {
    return find(option).orElseThrow(() -> usage("--" + option.key() + " is required."));
  }

  public boolean isOn(Option flag) {
    return all(flag).contains("true");
  }

  public String table() {
    return get(Option.TABLE);
  }

  public JsonObject toJson() {
    JsonObject json = new JsonObject();
    given.forEach(
        (option, values) -> json.put(option.key(), option.repeats() ? values : values.get(0)));
    return json;
  }

  /** Refuses an option from a later release: ignoring it could load the wrong rows. */
  public static LoadSpec fromJson(JsonObject json) {
    Map<Option, List<String>> given = new EnumMap<>(Option.class);
    for (String key : json.names()) {
      Option option =
          Option.ofKey(key)
              .orElseThrow(() -> usage("This release has no option " + Text.quoted(key) + "."));
      given.put(option, option.repeats() ? json.strings(key) : List.of(json.string(key)));
    }
    return new LoadSpec(given);
  }

  private LoadSpec filled(String placeholder, String text) {
    return filled(Option.SET, placeholder, text).filled(Option.DELETE_MATCHING, placeholder, text);
  }

  private LoadSpec filled(Option option, String placeholder, String text) {
    String[] constants =
        all(option).stream()
            .map(Values::assignment)
            .map(pair -> pair.getKey() + "=" + pair.getValue().replace(placeholder, text))
            .toArray(String[]::new);
    return constants.length == 0 ? this : with(option, constants);
  }

  private static List<String> checked(Option option, List<String> values) {
    if (values.isEmpty() || (values.size() > 1 && !option.repeats())) {
      throw usage("--" + option.key() + " takes one value.");
    }
    List<String> copy = new ArrayList<>();
    for (String value : values) {
      try {
        option.check(value);
      } catch (IllegalArgumentException e) {
        throw usage(
            "--" + option.key() + " " + e.getMessage() + ", not " + Text.quoted(value) + ".");
      }
      copy.add(value);
    }
    return List.copyOf(copy);
  }

  private static LoadException usage(String message) {
    return new LoadException(ErrorCode.USAGE, message);
  }
}
