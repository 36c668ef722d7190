package io.pgchute.cli.args;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * A parsed command line. A wrong value throws a usage error that names its option.
 *
 * @param given the values of each option that was given, by key; a switch has "true"
 */
public record Arguments(Map<String, List<String>> given, List<String> operands) {

  public static LoadException usage(String message) {
    return LoadException.usage(message);
  }

  public boolean has(Flag flag) {
    return given.containsKey(flag.key());
  }

  public List<String> all(Flag flag) {
    return given.getOrDefault(flag.key(), List.of());
  }

  public Optional<String> find(Flag flag) {
    return has(flag) ? Optional.of(all(flag).get(0)) : Optional.empty();
  }

  /**
   * Converts a value.
   *
   * @param reader throws {@link IllegalArgumentException} with what the value must be
   */
  public <T> Optional<T> find(Flag flag, Function<String, T> reader) {
    try {
      return find(flag).map(reader);
    } catch (IllegalArgumentException e) {
      throw usage(flag.name() + " " + e.getMessage() + ", not \"" + all(flag).get(0) + "\".");
    }
  }

  /** One of an enum's constants, written in lower case. */
  public <E extends Enum<E>> Optional<E> choice(Flag flag, Class<E> type) {
    List<E> all = List.of(type.getEnumConstants());
    List<String> words = all.stream().map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    return find(
        flag,
        text -> {
          if (!words.contains(text)) {
            throw new IllegalArgumentException("must be " + String.join(" or ", words));
          }
          return all.get(words.indexOf(text));
        });
  }

  public Optional<Integer> number(Flag flag, int min, int max) {
    return find(
        flag,
        text -> {
          int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
          if (value < min || value > max) {
            throw new IllegalArgumentException("must be a whole number from " + min + " to " + max);
          }
          return value;
        });
  }

  /** The only operand. {@link UUID#fromString} alone would accept a truncated id. */
  public UUID loadId() {
    return loadId(operands.get(0));
  }

  public static UUID loadId(String text) {
    if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw usage("\"" + text + "\" is not a load id, which has the form " + new UUID(0, 0) + ".");
    }
    return UUID.fromString(text);
  }

  public static Path path(String text) {
    if (text.isEmpty()) {
      throw usage("A path must not be empty.");
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw usage(Text.quoted(text) + " is not a valid path in this locale. Use a UTF-8 locale.");
    }
  }
}
