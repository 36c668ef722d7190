package io.pgchute.core.write.stage;

import io.pgchute.core.db.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constraint as a test of one staged row.
 *
 * @param name what a note calls it
 * @param broken a condition that holds for the rows that the server would refuse
 * @param reason an SQL expression that says why
 */
record Rule(String name, String broken, @Nullable String column, String reason) {
  /** Selects place, column and reason for each row that breaks a rule; the first one counts. */
  static String firstBroken(List<Rule> rules, String rows, String range) {
    String cases =
        Server.joined(
            rules,
            " ",
            rule ->
                "when %s then array[%s, %s]"
                    .formatted(rule.broken(), Sql.literal(rule.column()), rule.reason()));
    return """
        select n, verdict[1], verdict[2]
        from (select %s as n, case %s end as verdict from %s where %s offset 0) judged
        where verdict is not null"""
        .formatted(Stage.PLACE, cases, rows, range);
  }

  /** Words a key as the server does, such as {@code Key (a, b)=(1, null)}. */
  static String key(String names, List<String> values) {
    String shown = Server.joined(values, ", ", value -> "coalesce((" + value + ")::text, 'null')");
    return "%s || pg_catalog.left(pg_catalog.concat_ws(', ', %s), 200) || ')'"
        .formatted(Sql.literal("Key (" + names + ")=("), shown);
  }
}
