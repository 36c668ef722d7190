package io.pgchute.core.encode;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded texts of values, in the spellings that the encoders take. */
record Samples(Texts texts) {
  String json(int depth) {
    String space = texts.oneOf("||| |\n|\t\r");
    return space
        + switch (texts.between(0, depth > 0 ? 5 : 2)) {
          case 0 -> texts.oneOf("true|false|null");
          case 1 ->
              texts.oneOf("|-")
                  + texts.oneOf("0|7|1" + texts.digits(0, 25))
                  + texts.oneOf("|." + texts.digits(1, 9))
                  + texts.oneOf("||e5|E-12|e+999|e-007");
          case 2 -> jsonString();
          case 3 -> "[" + joined(0, 3, ",", () -> json(depth - 1)) + space + "]";
          default ->
              "{" + joined(0, 3, ",", () -> jsonString() + space + ":" + json(depth - 1)) + "}";
        }
        + space;
  }

  private String jsonString() {
    String parts =
        "a|k |é|😀|\177|[|}|\\\"|\\\\|\\/|\\n|\\b|\\u0041|\\u20AC|\\ud83d\\uDE00|\\uffff";
    return "\"" + joined(0, 3, "", () -> texts.oneOf(parts)) + "\"";
  }

  String interval() {
    boolean iso = texts.between(0, 2) == 0;
    boolean clock = !iso && texts.random.nextBoolean();
    String signs = iso ? "||-" : texts.oneOf("|+|+/-").replace('/', '|');
    List<String> units =
        Texts.split(
            iso
                ? "Y|M|W|D|H|M|S"
                : " year/ years| mon/ mons/ Months| weeks| day/ DAYS| hours| min/ minutes| secs/ second");
    List<String> parts = new ArrayList<>();
    int surely = texts.between(0, 3);
    String beforeTime = iso ? "T" : "";
    for (int i = 0; i < (clock ? 4 : 7); i++) {
      if (texts.between(0, 2) == 0 || (i == surely && !clock)) {
        String unit = texts.oneOf(units.get(i).replace('/', '|'));
        parts.add((i < 4 ? "" : beforeTime) + amount(signs) + (i == 6 ? fraction() : "") + unit);
        beforeTime = i < 4 ? beforeTime : "";
      }
    }
    if (clock) {
      parts.add(amount(signs) + sixtieths() + texts.oneOf("|" + sixtieths() + fraction()));
    }
    return iso ? "P" + String.join("", parts) : String.join(" ", parts);
  }

  private String amount(String signs) {
    return texts.oneOf(signs) + texts.digits(1, texts.random.nextBoolean() ? 2 : 8);
  }

  private String sixtieths() {
    return Texts.format(":%02d", texts.between(0, 59));
  }

  private String fraction() {
    return texts.oneOf("|." + texts.digits(1, 6));
  }

  String time() {
    return texts.between(0, 23) + sixtieths() + texts.oneOf("|" + sixtieths() + fraction());
  }

  String zonedTime() {
    return time() + texts.oneOf("Z|+00|-05| +05:30|-0330|+15:59|-15");
  }

  String date() {
    return LocalDate.ofYearDay(texts.between(1901, 2099), texts.between(1, 365)).toString();
  }

  /** With a prefix that leaves no bit over, if it is to be a network. */
  String address(boolean network) {
    boolean six = texts.random.nextBoolean();
    int size = six ? 8 : 4;
    int used = texts.between(0, size);
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      String part = six ? texts.letters("0019afAF", 1, 4) : "" + texts.between(0, 255);
      parts.add(network && i >= used ? "0" : part);
    }
    if (six && !network && texts.between(0, 3) == 0) {
      parts.subList(6, 8).clear();
      parts.add("10.0." + texts.between(0, 255) + ".1");
    }
    String text = String.join(six ? ":" : ".", parts);
    if (six && texts.random.nextBoolean()) {
      int from = texts.between(0, parts.size() - 1);
      int to = texts.between(from + 1, parts.size());
      text =
          String.join(":", parts.subList(0, from))
              + "::"
              + String.join(":", parts.subList(to, parts.size()));
    }
    int width = six ? 16 : 8;
    return text + texts.oneOf("|/" + texts.between(network ? used * width : 0, size * width));
  }

  /** A value of the type that goes by this short name. */
  String of(String kind) {
    return switch (kind) {
      case "integer" -> texts.oneOf("|-|+") + texts.digits(1, 4);
      case "decimal" -> of("integer") + fraction();
      case "boolean" -> texts.oneOf("t|F|yes|0");
      case "text" -> texts.oneOf("NULL|null||" + texts.letters("ab é,{}\"\\\n", 1, 4));
      case "label" -> texts.oneOf("low|high|a \"b\" \\|née|NULL|");
      case "timestamp" -> date() + " " + texts.oneOf(time() + "|" + zonedTime());
      case "uuid" -> new UUID(texts.random.nextLong(), texts.random.nextLong()).toString();
      case "bytea" -> "\\x" + texts.letters("09af", 4, 4);
      case "date" -> date();
      case "time" -> time();
      case "timetz" -> zonedTime();
      case "interval" -> interval();
      case "json" -> json(2);
      case "inet" -> address(false);
      case "cidr" -> address(true);
      default -> array(() -> of(kind.substring(0, kind.length() - "[]".length())));
    };
  }

  String array(Supplier<String> element) {
    int dimensions = Integer.parseInt(texts.oneOf("0|1|1|1|1|1|2|2|3|6"));
    Supplier<String> item =
        () -> texts.between(0, 9) == 0 ? texts.oneOf("NULL|nuLL") : quoted(element.get());
    for (int i = 0; i < dimensions; i++) {
      Supplier<String> inner = item;
      int length = texts.between(1, i < 2 ? 3 : i < 3 ? 2 : 1);
      item =
          () ->
              "{"
                  + joined(
                      length,
                      length,
                      ",",
                      () -> texts.oneOf("|| ") + inner.get() + texts.oneOf("||| "))
                  + "}";
    }
    return dimensions == 0 ? "{}" : item.get();
  }

  private String quoted(String text) {
    boolean plain = text.matches("(?i)(?!null$)(?! )[^{},\"\\\\\\t\\n\\r]+(?<! )");
    return plain && texts.random.nextBoolean()
        ? text
        : "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }

  private String joined(int min, int max, String separator, Supplier<String> part) {
    return Stream.generate(part)
        .limit(texts.between(min, max))
        .collect(Collectors.joining(separator));
  }
}
