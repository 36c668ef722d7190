package io.pgchute.core.write.stage;

import io.pgchute.core.result.Text;
import io.pgchute.core.write.Premise;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The key by which {@code upsert} and {@code ignore} match rows. It is always a unique index, whose
 * operators and collations say which values are the same.
 *
 * @param fields its columns, in the order of the index
 * @param nullable those in which one NULL matches another
 * @param fixed the identity columns that no UPDATE may set
 * @param readable the columns that the role may select
 * @param arbitrates whether ON CONFLICT can use it, which a deferrable index or a rule prevents
 * @param updates whether the mode is {@code upsert}
 */
record MergeKey(
    Key index,
    List<Field> fields,
    List<Field> nullable,
    List<Field> fixed,
    List<Field> readable,
    boolean arbitrates,
    boolean updates) {

  /** Whether an update writes this field, if it is given. The stored key keeps its spelling. */
  boolean sets(Field field) {
    return updates && !fields.contains(field) && !fixed.contains(field);
  }

  /**
   * The condition for a staged row to leave this field as {@code held} has it.
   *
   * @param gives the condition for the row to give the field
   */
  String keeps(Field field, String gives) {
    if (fixed.contains(field) && !fields.contains(field)) {
      return "held.found";
    }
    return gives.equals("true") ? "false" : "held.found and not (" + gives + ")";
  }

  /** The table's rows as {@code held}, with the key and these fields, as {@link #ofHeld} names. */
  String held(List<Field> others, Premise premise) {
    List<Field> all = Stream.concat(fields.stream(), others.stream()).distinct().toList();
    return "(select true as found, %s from %s where %s) held"
        .formatted(selected(all), index.table(), premise.staying());
  }

  /** Selects the table's columns under names that no user chose. */
  static String selected(List<Field> columns) {
    return Server.joined(columns, ", ", field -> field.quoted() + " as h" + field.slot());
  }

  static String ofHeld(Field field) {
    return "held.h" + field.slot();
  }

  /** The condition for the row {@code held} to have the key of the staged row {@code s}. */
  String matchesHeld() {
    return matches(MergeKey::ofHeld);
  }

  /** The same for a row whose columns are named in another way. */
  String matches(Function<Field, String> column) {
    StringJoiner all = new StringJoiner(" and ");
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Key.Part part = index.parts().get(i);
      // No operator takes a domain over an enum.
      String theirs = column.apply(field) + "::" + field.type().bare();
      String mine = "s." + field.slot() + "::" + field.type().bare();
      all.add(
          nullable.contains(field)
              ? Key.alike(theirs + part.comparison().leftCast(), value(i))
              : part.comparison().of(theirs, mine, part.collation()));
    }
    return all.toString();
  }

  /** What the staged rows {@code s} are grouped by. */
  String grouping() {
    return IntStream.range(0, fields.size())
        .mapToObj(this::value)
        .collect(Collectors.joining(", "));
  }

  /** The condition for the staged row {@code s} to have a key that another row could share. */
  String isComplete() {
    return index.nullsEqual()
        ? "true"
        : Server.joined(fields, " and ", field -> field.slot() + " is distinct from null");
  }

  String slots() {
    return Server.joined(fields, ", ", Field::slot);
  }

  /** The key's columns, for a message. */
  String names() {
    return Server.joined(fields, ", ", field -> Text.quoted(field.name()));
  }

  private String value(int position) {
    Key.Part part = index.parts().get(position);
    Field field = fields.get(position);
    String value = "s." + field.slot() + "::" + field.type().bare() + part.comparison().rightCast();
    return "(" + Field.collated(value, part.collation()) + ")";
  }
}
