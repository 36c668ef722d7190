package io.pgchute.core.write.swap;

import io.pgchute.core.db.Names;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.encode.Trial;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Premise;
import io.pgchute.core.write.partition.Partition;
import io.pgchute.core.write.partition.PartitionTree;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which leaves a load may replace: those that {@code --partitions} names, and the empty ones. */
final class Choice {
  static final String WHY_BARRED =
      "A partition that holds rows is replaced only if --partitions names it.";

  /** A query locks each table that it reads, and thousands overflow the server's lock table. */
  private static final int TABLES_PER_QUERY = 100;

  private static final Pattern ITEM = Pattern.compile("(?:\"[^\"]*+\"|[^,])++");

  private static final String WITH_PAGES =
      "select oid from pg_catalog.unnest(?::oid[]) oid where pg_catalog.pg_relation_size(oid) > 0";

  private static final String BOUNDS =
      "select coalesce(pg_catalog.pg_get_partition_constraintdef(oid), 'true')"
          + " from pg_catalog.unnest(?::oid[]) oid";

  private final PartitionTree tree;
  private final boolean all;
  private final Map<Relation, Partition> partitions = new LinkedHashMap<>();
  private final Set<Partition> listed = new LinkedHashSet<>();
  private final Set<Partition> empty = new HashSet<>();
  private final Map<Long, Attachments.Obstacle> obstacles;

  /** Throws if a name is unknown, or if a named leaf cannot be exchanged. It keeps no lock. */
  Choice(LoadTransaction tx, PartitionTree tree) throws SQLException {
    String list = tx.spec().find(Option.PARTITIONS).orElse("");
    this.tree = tree;
    this.all = list.strip().equals("all");
    below(tree.root()).forEach(partition -> partitions.put(partition.relation(), partition));
    if (!all) {
      ITEM.matcher(list).results().forEach(item -> addLeaves(find(item.group())));
    }
    Attachments.refuse(
        tx.connection(),
        Stream.concat(
                Stream.of(tree.root()),
                partitions.values().stream()
                    .filter(it -> !it.isLeaf() || isNamed(it))
                    .map(Partition::relation))
            .toList());
    List<Partition> others = tree.leaves().stream().filter(leaf -> !isNamed(leaf)).toList();
    this.obstacles = Attachments.find(tx.connection(), relations(others));
    List<Partition> fit = others.stream().filter(leaf -> obstacle(leaf) == null).toList();
    empty.addAll(fit);
    holdingRows(tx.connection(), fit).forEach(empty::remove);
  }

  PartitionTree tree() {
    return tree;
  }

  /** The table's place in the tree, which the root does not have. */
  Optional<Partition> placeOf(Relation table) {
    return Optional.ofNullable(partitions.get(table));
  }

  boolean isNamed(Partition leaf) {
    return all || listed.contains(leaf);
  }

  /** Whether the leaves are named by the word {@code all}, which permits and never empties. */
  boolean isAll() {
    return all;
  }

  List<Partition> named() {
    return tree.leaves().stream().filter(this::isNamed).toList();
  }

  List<Partition> allowed() {
    return tree.leaves().stream().filter(this::allows).toList();
  }

  private boolean allows(Partition leaf) {
    return isNamed(leaf) || empty.contains(leaf);
  }

  /** The message for a row of a leaf that may not be replaced. */
  Optional<String> bars(Partition leaf) {
    if (allows(leaf)) {
      return Optional.empty();
    }
    Attachments.Obstacle obstacle = obstacle(leaf);
    return Optional.of(
        ("The row belongs in " + leaf.relation().name() + ", which ")
            + (obstacle == null
                ? "holds rows. Name it in --partitions to replace them."
                : "--partitions does not name and could not: "
                    + Text.printable(obstacle.why())
                    + "."));
  }

  /** A key holds the partition key, so a new row has no rival in a partition that stays. */
  Premise premise(Connection connection) throws SQLException {
    StringJoiner barred = new StringJoiner(" ", "case ", " else false end").setEmptyValue("false");
    bounds(connection, tree.leaves().stream().filter(leaf -> !allows(leaf)).toList())
        .forEach(condition -> barred.add("when " + condition + " then true"));
    return new Premise("false", barred.toString(), WHY_BARRED);
  }

  /** For each leaf, the condition that its rows meet. */
  static List<String> bounds(Connection connection, List<Partition> leaves) throws SQLException {
    return inSlices(
        connection,
        leaves,
        slice ->
            Sql.list(
                connection, BOUNDS, row -> row.getString(1), Attachments.oids(relations(slice))));
  }

  /** The leaves whose places in the list the query selects. */
  static List<Partition> pick(Connection connection, String sql, List<Partition> leaves)
      throws SQLException {
    return Sql.text(connection, sql).lines().map(n -> leaves.get(Integer.parseInt(n))).toList();
  }

  static List<Partition> holdingRows(Connection connection, List<Partition> leaves)
      throws SQLException {
    Set<Long> withPages =
        Set.copyOf(
            Sql.list(
                connection,
                WITH_PAGES,
                row -> row.getLong(1),
                Attachments.oids(relations(leaves))));
    return inSlices(
        connection,
        leaves.stream().filter(leaf -> withPages.contains(leaf.relation().oid())).toList(),
        slice -> {
          StringJoiner tests = new StringJoiner(" union all ");
          for (int i = 0; i < slice.size(); i++) {
            tests.add(
                "(select " + i + " from " + slice.get(i).relation().name().sql() + " limit 1)");
          }
          return pick(connection, tests.toString(), slice);
        });
  }

  static List<Relation> relations(List<Partition> partitions) {
    return partitions.stream().map(Partition::relation).toList();
  }

  private interface Query<T> {
    List<T> run(List<Partition> slice) throws SQLException;
  }

  private static <T> List<T> inSlices(Connection connection, List<Partition> leaves, Query<T> query)
      throws SQLException {
    List<T> found = new ArrayList<>();
    for (int at = 0; at < leaves.size(); at += TABLES_PER_QUERY) {
      List<Partition> slice = leaves.subList(at, Math.min(leaves.size(), at + TABLES_PER_QUERY));
      found.addAll(Trial.run(connection, () -> query.run(slice)));
    }
    return found;
  }

  private Attachments.@Nullable Obstacle obstacle(Partition leaf) {
    return obstacles.get(leaf.relation().oid());
  }

  private Stream<Partition> below(Relation table) {
    return tree.childrenOf(table).stream()
        .flatMap(child -> Stream.concat(Stream.of(child), below(child.relation())));
  }

  private void addLeaves(Relation named) {
    Stream.concat(placeOf(named).stream(), below(named))
        .filter(Partition::isLeaf)
        .forEach(listed::add);
  }

  /** As with a table's name, one without quotes is tried as it was written if SQL's way fails. */
  private Relation find(String typed) {
    List<Names.Name> parts = Names.split(typed, '.');
    for (Function<Names.Name, String> spelling :
        List.<Function<Names.Name, String>>of(Names.Name::folded, Names.Name::text)) {
      List<String> name = parts.stream().map(spelling).toList();
      List<Relation> found =
          Stream.concat(Stream.of(tree.root()), partitions.keySet().stream())
              .filter(it -> isCalled(it.name(), name))
              .toList();
      if (found.size() == 1) {
        return found.get(0);
      }
      if (found.size() > 1) {
        throw unknown(
            "several partitions named " + Text.quoted(typed.strip()) + ". Add the schema.");
      }
    }
    throw unknown("no partition " + Text.quoted(typed.strip()) + ".");
  }

  private static boolean isCalled(TableName name, List<String> parts) {
    return parts.equals(List.of(name.name())) || parts.equals(List.of(name.schema(), name.name()));
  }

  private LoadException unknown(String what) {
    return new LoadException(
        ErrorCode.NO_SUCH_TABLE, "--partitions: " + tree.root().name() + " has " + what);
  }
}
