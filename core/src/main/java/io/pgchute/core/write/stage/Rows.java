package io.pgchute.core.write.stage;

import io.pgchute.core.write.Premise;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The staged rows as the table would hold them: under the columns' own names and types, with their
 * defaults and generated values. A column that cannot be foreseen is absent, so that a query which
 * needs it does not parse.
 *
 * @param query a subquery, without an alias
 * @param known its columns, besides the place
 */
record Rows(Stage stage, String query, List<Field> known) {
  static final String ALIAS = "\"pgchute row\"";

  /** With a key, a row that matches one of the table has that row's values in place of defaults. */
  static Rows of(Server server, Stage stage, @Nullable MergeKey key, Premise premise)
      throws SQLException {
    List<Field> known = new ArrayList<>();
    List<Field> kept = new ArrayList<>();
    StringBuilder given = new StringBuilder("select " + Stage.PLACE);
    for (Field field : stage.fields()) {
      String value = field.kind() == Field.Kind.GIVEN ? value(server, stage, field) : null;
      String keeps = key == null ? "false" : key.keeps(field, stage.gives(field));
      if (value != null && key != null && !keeps.equals("false")) {
        if (!key.readable().contains(field)) {
          continue;
        }
        kept.add(field);
        value =
            "case when %s then %s::%s else %s end"
                .formatted(keeps, MergeKey.ofHeld(field), field.type().loose(), value);
      }
      if (value != null) {
        given.append(", ").append(field.holding(value));
        known.add(field);
      }
    }
    String joined =
        key == null || kept.isEmpty()
            ? ""
            : " s left join " + key.held(kept, premise) + " on " + key.matchesHeld();
    String from = " from (" + given + " from " + stage.name() + joined + ") " + ALIAS;
    StringBuilder all = new StringBuilder("select *");
    for (Field field : stage.fields()) {
      String expression = field.kind() == Field.Kind.GIVEN ? null : field.expression();
      if (expression != null && server.canRun("select " + field.holding(expression) + from)) {
        all.append(", ").append(field.holding(expression));
        known.add(field);
      }
    }
    return new Rows(stage, "(" + all + from + ")", known);
  }

  private static @Nullable String value(Server server, Stage stage, Field field)
      throws SQLException {
    String gives = stage.gives(field);
    if (gives.equals("true")) {
      return field.slot();
    }
    if (field.expression() == null || !server.canRun("select " + field.expression())) {
      return null;
    }
    String fallback = "(" + field.expression() + ")::" + field.type().loose();
    return gives.equals("false")
        ? fallback
        : "case when " + gives + " then " + field.slot() + " else " + fallback + " end";
  }

  /** As FROM takes it. */
  String from() {
    return query + " " + ALIAS;
  }
}
