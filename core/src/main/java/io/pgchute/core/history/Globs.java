package io.pgchute.core.history;

import io.pgchute.core.db.Names;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Matches names against what a user typed, in which only {@code *} and {@code ?} are special. */
final class Globs {
  private Globs() {}

  /** It must match the name's last parts, each of them whole. */
  static Predicate<String> file(String glob) {
    return Pattern.compile("(?s)(?:.*/)?" + regex(glob, "[^/]")).asMatchPredicate();
  }

  /**
   * A load whose table was never found may have no schema. It answers to its name in any schema,
   * but not to a glob over one.
   */
  static Predicate<String> table(String glob) {
    List<Names.Name> wanted = Names.split(glob, '.');
    int last = wanted.size() - 1;
    Names.Name table = wanted.get(last);
    Predicate<Names.Name> name = part(table);
    Predicate<Names.Name> schema = last == 0 ? any -> true : part(wanted.get(last - 1));
    boolean needsNoSchema =
        last == 0
            || table.quoted()
            || !table.text().matches("(?s).*[*?].*")
            || wanted.get(last - 1).text().equals("*");
    return stored -> {
      List<Names.Name> parts = Names.split(stored, '.');
      int end = parts.size() - 1;
      return !stored.isEmpty()
          && name.test(parts.get(end))
          && (end == 0 ? needsNoSchema : schema.test(parts.get(end - 1)));
    };
  }

  /** As {@code load} finds a table: an unquoted name is folded, or else taken as it is written. */
  private static Predicate<Names.Name> part(Names.Name glob) {
    String regex =
        glob.quoted()
            ? Pattern.quote(glob.text())
            : regex(glob.folded(), ".") + "|" + regex(glob.text(), ".");
    Predicate<String> test = Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
    return name -> test.test(name.folded()) || test.test(name.text());
  }

  private static String regex(String glob, String any) {
    return glob.replaceAll("\\*+", "*")
        .codePoints()
        .mapToObj(c -> c == '*' ? any + "*" : c == '?' ? any : Pattern.quote(Character.toString(c)))
        .collect(Collectors.joining());
  }
}
