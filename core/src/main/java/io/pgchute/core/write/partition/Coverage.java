package io.pgchute.core.write.partition;

import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says in SQL which rows have a leaf, in a condition that stays short for thousands of partitions:
 * neighbouring ranges are joined, and so are lists.
 */
public final class Coverage {
  private static final String OWN_BOUND =
      "select coalesce(pg_catalog.pg_get_partition_constraintdef(?::oid), 'true')";

  private final Connection connection;
  private final PartitionTree tree;
  private final PartitionKeys keys;
  private final Bounds bounds;
  private final Map<Long, String> typeNames = new HashMap<>();

  private Coverage(Connection connection, Relation root) throws SQLException {
    this.connection = connection;
    this.tree = PartitionTree.read(connection, root);
    this.keys = new PartitionKeys(connection, root);
    this.bounds = new Bounds(connection);
  }

  /**
   * A condition on the table's columns, which is the word {@code true} if every row has a leaf.
   * Empty for keys that it cannot word. It locks no partition.
   */
  public static Optional<String> of(Connection connection, Relation root) throws SQLException {
    String own =
        Sql.first(connection, OWN_BOUND, row -> row.getString(1), root.oid()).orElseThrow();
    return new Coverage(connection, root)
        .below(root)
        .map(below -> own.equals("true") ? below : "(" + own + ") and " + below);
  }

  private Optional<String> below(Relation table) throws SQLException {
    Map<String, List<Partition>> alike = new LinkedHashMap<>();
    String other = "false";
    for (Partition child : tree.childrenOf(table)) {
      Optional<String> within = child.isLeaf() ? Optional.of("true") : below(child.relation());
      if (within.isEmpty()) {
        return within;
      }
      if (child.isDefault()) {
        other = within.get();
      } else {
        alike.computeIfAbsent(within.get(), any -> new ArrayList<>()).add(child);
      }
    }
    alike.remove(other);
    return alike.isEmpty() ? Optional.of(other) : choice(table, alike, other);
  }

  /** Partitions are alike if the same rows have a leaf within them. */
  private Optional<String> choice(Relation table, Map<String, List<Partition>> alike, String other)
      throws SQLException {
    PartitionKeys.Key key = keys.of(table);
    if (key.strategy() == 'h') {
      return alike.keySet().stream()
          .filter(within -> isWhole(alike.getOrDefault(within, List.of())))
          .findFirst();
    }
    if (key.columns().size() != 1 || key.recollated()) {
      return Optional.empty();
    }
    KeyColumn column = key.columns().get(0);
    String value = Sql.quote(keys.columns().get(column.number())) + "::" + typeName(column);
    // An OR of thousands of terms would be as deep a recursion for the parser, and CASE is flat.
    StringBuilder sql = new StringBuilder("case");
    alike.forEach(
        (within, partitions) ->
            (key.strategy() == 'r' ? ranges(value, partitions) : lists(value, partitions))
                .forEach(
                    test -> sql.append(" when ").append(test).append(" then ").append(within)));
    return Optional.of(sql + " else " + other + " end");
  }

  /** No two overlap, and each modulus divides the greatest. */
  private boolean isWhole(List<Partition> partitions) {
    long greatest = partitions.stream().mapToInt(bounds::modulus).max().orElseThrow();
    return partitions.stream().mapToLong(one -> greatest / bounds.modulus(one)).sum() == greatest;
  }

  private List<String> ranges(String value, List<Partition> partitions) {
    Map<Bounds.Item, Bounds.Item> ends = new LinkedHashMap<>();
    partitions.stream().map(bounds::items).forEach(range -> ends.put(range.get(0), range.get(1)));
    Set<Bounds.Item> uppers = new HashSet<>(ends.values());
    List<String> tests = new ArrayList<>();
    for (Bounds.Item lower : ends.keySet()) {
      if (!uppers.contains(lower)) {
        Bounds.Item upper = lower;
        while (ends.containsKey(upper)) {
          upper = ends.get(upper);
        }
        tests.add(limit(value, " >= ", lower) + " and " + limit(value, " < ", upper));
      }
    }
    return tests;
  }

  private static String limit(String value, String operator, Bounds.Item bound) {
    return value + (bound.isKeyword() ? " is not null" : operator + Sql.literal(bound.text()));
  }

  /** The server looks a value up in a long list of constants by its hash. */
  private List<String> lists(String value, List<Partition> partitions) {
    List<Bounds.Item> items =
        partitions.stream().flatMap(one -> bounds.items(one).stream()).toList();
    String constants =
        items.stream()
            .filter(item -> !item.isKeyword())
            .map(item -> Sql.literal(item.text()))
            .collect(Collectors.joining(", "));
    List<String> tests = new ArrayList<>();
    if (items.stream().anyMatch(Bounds.Item::isKeyword)) {
      tests.add(value + " is null");
    }
    if (!constants.isEmpty()) {
      tests.add(value + " in (" + constants + ")");
    }
    return tests;
  }

  private String typeName(KeyColumn column) throws SQLException {
    if (!typeNames.containsKey(column.typeOid())) {
      typeNames.put(
          column.typeOid(),
          Sql.text(connection, "select pg_catalog.format_type(" + column.typeOid() + ", -1)"));
    }
    return Objects.requireNonNull(typeNames.get(column.typeOid()));
  }
}
