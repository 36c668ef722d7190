package io.pgchute.core.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Turns a header into column names that need no quotes. Later files find a created table's columns
 * by the same rule, so the name that a header gives must never change.
 */
public final class UsableNames {
  public static final int MAX_BYTES = 63;

  private static final int DIGEST_LENGTH = 4;
  private static final Pattern APOSTROPHE = Pattern.compile("(?<=\\p{L})['’](?=\\p{L})");
  private static final Pattern GAPS = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}_]+");
  private static final Pattern OUTER_GAPS = Pattern.compile("^ | $");
  private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_]+");

  /** The key words that cannot name a column, and the names of the system columns. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          all analyse analyze and any array as asc asymmetric authorization binary both case cast
          check collate collation column concurrently constraint create cross current_catalog
          current_date current_role current_schema current_time current_timestamp current_user
          default deferrable desc distinct do else end except false fetch for foreign freeze from
          full grant group having ilike in initially inner intersect into is isnull join lateral
          leading left like limit localtime localtimestamp natural not notnull null offset on only
          or order outer overlaps placing primary references returning right select session_user
          similar some symmetric system_user table tablesample then to trailing true union unique
          user using variadic verbose when where window with cmax cmin ctid tableoid xmax xmin\
          """
              .split("\\s"));

  private UsableNames() {}

  /** The name for one text on its own; empty when the text has no letter or digit. */
  public static String of(String text) {
    String words = GAPS.matcher(APOSTROPHE.matcher(lower(text)).replaceAll("")).replaceAll(" ");
    String name = OUTER_GAPS.matcher(words).replaceAll("").replace(' ', '_');
    if (!name.isEmpty() && Character.isDigit(name.charAt(0))) {
      name = "_" + name;
    }
    return RESERVED.contains(name) ? name + "_" : withEnding(name, "");
  }

  /**
   * A different name for each field. Where different texts give one name, as {@code Price ($)} and
   * {@code Price (€)} do, each gets a digest of its text: numbers would swap the columns of a later
   * file that has them in another order.
   */
  public static List<String> ofHeader(List<String> header) {
    Map<String, Set<String>> textsByName = new HashMap<>();
    header.forEach(
        text -> textsByName.computeIfAbsent(of(text), name -> new HashSet<>()).add(text.strip()));
    List<String> names = new ArrayList<>();
    for (String text : header) {
      String name = of(text);
      if (text.isBlank()) {
        names.add("unnamed_" + (names.size() + 1));
      } else if (name.isEmpty()) {
        names.add("unnamed_" + digest(text));
      } else {
        boolean plain = hasBestClaim(text.strip(), name, textsByName.getOrDefault(name, Set.of()));
        names.add(plain ? name : withEnding(name, "_" + digest(text)));
      }
    }
    return numbered(names);
  }

  /**
   * The text is alone, or is the name itself, or is the only one that lost nothing to become it.
   */
  private static boolean hasBestClaim(String text, String name, Set<String> texts) {
    return texts.size() == 1
        || text.equals(name)
        || texts.stream()
            .filter(other -> gist(other).equals(gist(name)))
            .toList()
            .equals(List.of(text));
  }

  private static List<String> numbered(List<String> names) {
    Set<String> wanted = Set.copyOf(names);
    Set<String> taken = new HashSet<>();
    Map<String, Integer> counts = new HashMap<>();
    List<String> unique = new ArrayList<>();
    for (String name : names) {
      String free = name;
      while (taken.contains(free) || (!free.equals(name) && wanted.contains(free))) {
        free = withEnding(name, "_" + (1 + counts.merge(name, 1, Integer::sum)));
      }
      taken.add(free);
      unique.add(free);
    }
    return unique;
  }

  private static String withEnding(String name, String ending) {
    int end = name.length();
    while (name.substring(0, end).getBytes(UTF_8).length + ending.length() > MAX_BYTES) {
      end = name.offsetByCodePoints(end, -1);
    }
    return name.substring(0, end) + ending;
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.strip().getBytes(UTF_8))
        .toString()
        .substring(0, DIGEST_LENGTH);
  }

  private static String gist(String text) {
    return SPACING.matcher(lower(text)).replaceAll("");
  }

  private static String lower(String text) {
    return Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }
}
