package io.pgchute.core.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded makers of field texts. */
final class Texts {
  final Random random = new Random(Long.getLong("pgchute.seed", 5));

  /** The parts of a list written with bars between them. */
  static List<String> split(String texts) {
    return List.of(texts.split("\\|", -1));
  }

  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  List<String> many(int count, Supplier<String> maker) {
    return Stream.generate(maker)
        .limit((long) count * Integer.getInteger("pgchute.rounds", 1))
        .toList();
  }

  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  String oneOf(String choices) {
    List<String> parts = split(choices);
    return parts.get(random.nextInt(parts.size()));
  }

  String letters(String alphabet, int min, int max) {
    int[] codes = alphabet.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    for (int i = between(min, max); i > 0; i--) {
      text.appendCodePoint(codes[random.nextInt(codes.length)]);
    }
    return text.toString();
  }

  /** Often runs of nines or zeros, where rounding and grouping go wrong. */
  String digits(int min, int max) {
    return letters(oneOf("0123456789|0123456789|09|9|99995|0001"), min, max);
  }

  /** The texts, each followed by a near miss: a character added, changed or dropped. */
  List<String> withSlips(List<String> texts, String alphabet) {
    List<String> all = new ArrayList<>();
    for (String text : texts) {
      int at = between(0, text.length());
      int resume = Math.min(text.length(), at + between(0, 1));
      all.add(text);
      all.add(
          text.substring(0, at)
              + letters(alphabet, resume > at ? 0 : 1, 1)
              + text.substring(resume));
    }
    return all;
  }
}
