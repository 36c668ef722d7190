package io.pgchute.core.write.stage;

import io.pgchute.core.plan.Plan;
import io.pgchute.core.write.CopyStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A temporary table of rows in file order. Each has its place, which is its stream and line in one
 * number, and its record. A refused row leaves the stage, so no later query meets it.
 */
final class Stage {
  /** Names that stand beside a user's columns have a space and a prefix, to differ from theirs. */
  static final String PLACE = "\"pgchute place\"";

  static final String RECORD = "\"pgchute record\"";

  /** Consecutive rows that give the same fields. */
  record Segment(long first, long last, List<Field> given) {
    String range() {
      return PLACE + " between " + first + " and " + last;
    }
  }

  private final Server server;
  private final String name;
  private final List<Field> fields;
  private final List<Segment> segments = new ArrayList<>();
  private boolean indexed;

  Stage(Server server, String name, List<Field> fields) throws SQLException {
    this.server = server;
    this.name = "pg_temp." + name;
    this.fields = fields;
    String slots = Server.joined(fields, "", f -> ", " + f.slot() + " " + f.type().loose());
    server.execute(
        "create table %s (%s bigint, %s bytea%s) on commit drop"
            .formatted(this.name, PLACE, RECORD, slots));
  }

  String name() {
    return name;
  }

  List<Field> fields() {
    return fields;
  }

  List<Segment> segments() {
    return segments;
  }

  /** The stage and its columns for these fields, as COPY and INSERT name them. */
  String into(List<Field> given) {
    return "%s (%s, %s, %s)"
        .formatted(name, Server.joined(given, ", ", Field::slot), PLACE, RECORD);
  }

  /** The fields that a plan's rows give, in their order. */
  List<Field> fieldsOf(Plan plan) {
    return plan.outputs().stream()
        .map(output -> Field.named(fields, output.column().name()))
        .toList();
  }

  CopyStream copy(List<Field> given, boolean binary) throws SQLException {
    String sql =
        "COPY " + into(given) + " FROM STDIN (FORMAT " + (binary ? "binary" : "text") + ")";
    return new CopyStream(server.connection(), sql, binary);
  }

  /** Notes that the rows up to this place give these fields. */
  void extend(long last, List<Field> given) {
    int end = segments.size() - 1;
    if (end >= 0 && segments.get(end).given().equals(given)) {
      segments.set(end, new Segment(segments.get(end).first(), last, given));
    } else {
      segments.add(new Segment(end < 0 ? 0 : segments.get(end).last() + 1, last, given));
    }
  }

  /** Moves the rows whose places the query selects to a stage of their own. */
  Stage split(String otherName, String places) throws SQLException {
    Stage other = new Stage(server, otherName, fields);
    other.segments.addAll(segments);
    server.execute(
        "with moved as (delete from %s where %s in (%s) returning *) insert into %s table moved"
            .formatted(name, PLACE, places, other.name));
    return other;
  }

  /** Lets runs of rows be read by place. */
  void index() throws SQLException {
    if (!indexed) {
      server.execute("create index on " + name + " (" + PLACE + ")");
      indexed = true;
    }
  }

  /**
   * The clause that reads the rows in file order. COPY only appends to a table that is new in its
   * transaction, and a temporary table is scanned from its start, so until there is an index the
   * rows need no sort.
   */
  String inOrder() {
    return indexed ? " order by " + PLACE : "";
  }

  /** The constraints of the given fields' domains. No trigger can mend such a value. */
  List<Rule> domainRules() {
    List<Rule> rules = new ArrayList<>();
    for (Field field : fields) {
      for (StagedType.Demand demand : field.type().demands()) {
        Rule rule = demand.on(field.slot(), field.name());
        String broken = "(" + gives(field) + ") and " + rule.broken();
        rules.add(new Rule(rule.name(), broken, rule.column(), rule.reason()));
      }
    }
    return rules;
  }

  /** The condition for a row to have a value for the field: often just true or false. */
  String gives(Field field) {
    List<Segment> giving = segments.stream().filter(s -> s.given().contains(field)).toList();
    if (giving.isEmpty() || giving.size() == segments.size()) {
      return String.valueOf(!giving.isEmpty());
    }
    return Server.joined(giving, " or ", Segment::range);
  }
}
