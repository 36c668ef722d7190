package io.pgchute.core.write.partition;

import io.pgchute.core.db.Relation;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;

/** Builds the nodes of a tree from its keys and bounds. */
final class Nodes {
  /** A level's table has an entry for each remainder. */
  private static final int GREATEST_MODULUS = 1 << 20;

  private final PartitionTree tree;
  private final PartitionKeys keys;
  private final Bounds bounds;
  private final Map<Long, Node> leaves = new HashMap<>();
  private Optional<String> doubt = Optional.empty();

  Nodes(PartitionTree tree, PartitionKeys keys, Bounds bounds) {
    this.tree = tree;
    this.keys = keys;
    this.bounds = bounds;
    tree.leaves().forEach(leaf -> leaves.put(leaf.relation().oid(), new Node.Leaf(leaves.size())));
  }

  /** Why one of the nodes built so far only guesses. */
  Optional<String> doubt() {
    return doubt;
  }

  Node of(Relation table) throws SQLException {
    Map<Partition, Node> children = new LinkedHashMap<>();
    Node other = Node.NOWHERE;
    for (Partition child : tree.childrenOf(table)) {
      Node node =
          child.isLeaf()
              ? Objects.requireNonNull(leaves.get(child.relation().oid()))
              : of(child.relation());
      if (child.isDefault()) {
        other = node;
      } else {
        children.put(child, node);
      }
    }
    if (children.isEmpty()) {
      return other;
    }
    PartitionKeys.Key key = keys.of(table);
    doubt = doubt.or(key::doubt);
    if (key.columns().isEmpty()) {
      return children.values().iterator().next();
    }
    if (key.strategy() == 'h') {
      return hash(table, key.columns(), children);
    }
    bounds.learn(key.columns(), List.copyOf(children.keySet()));
    return key.strategy() == 'r'
        ? range(key.columns(), children, other)
        : list(key.columns().get(0), children, other);
  }

  private Node range(List<KeyColumn> columns, Map<Partition, Node> children, Node other) {
    SortedMap<byte[], Node> from = SortedKeys.newMap();
    children.forEach(
        (partition, node) -> {
          List<byte[]> ends = bounds.range(columns, partition);
          from.put(ends.get(0), node);
          from.putIfAbsent(ends.get(1), other);
        });
    return new Node.Range(columns, from, other);
  }

  private Node list(KeyColumn column, Map<Partition, Node> children, Node other) {
    SortedMap<byte[], Node> byValue = SortedKeys.newMap();
    children.forEach(
        (partition, node) ->
            bounds.list(column, partition).forEach(value -> byValue.put(value, node)));
    return new Node.Values(column, byValue, other);
  }

  private Node hash(Relation table, List<KeyColumn> columns, Map<Partition, Node> children) {
    int greatest = children.keySet().stream().mapToInt(bounds::modulus).max().orElseThrow();
    if (greatest > GREATEST_MODULUS) {
      doubt = Optional.of(table.name() + " has a modulus above " + GREATEST_MODULUS);
      return children.values().iterator().next();
    }
    Node[] byRemainder = new Node[greatest];
    Arrays.fill(byRemainder, Node.NOWHERE);
    children.forEach(
        (partition, node) -> {
          int modulus = bounds.modulus(partition);
          for (int at = bounds.remainder(partition); at < greatest; at += modulus) {
            byRemainder[at] = node;
          }
        });
    return new Node.Hash(columns, byRemainder);
  }
}
