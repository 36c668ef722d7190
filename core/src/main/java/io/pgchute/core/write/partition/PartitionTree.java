package io.pgchute.core.write.partition;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A partitioned table's partitions at every level. Reading them takes no lock. */
public final class PartitionTree {
  // Given a table, pg_get_expr would lock it. A partition that is being detached gets no rows.
  private static final String PARTITIONS =
      Catalog.TREE
          + """
          select c.oid, n.nspname, c.relname,
                 c.relkind in ('r', 'p') and pg_catalog.has_table_privilege(c.oid, 'INSERT'),
                 tree.parent, c.relkind, pg_catalog.pg_get_expr(c.relpartbound, 0),
                 (select inhdetachpending from pg_catalog.pg_inherits where inhrelid = c.oid)
          from tree join pg_catalog.pg_class c using (oid)
          join pg_catalog.pg_namespace n on n.oid = c.relnamespace
          where tree.parent <> 0 order by c.oid
          """;

  private record Entry(Relation relation, long parent, char kind, String bound, boolean leaving) {}

  private final Relation root;
  private final Map<Long, List<Partition>> children = new HashMap<>();
  private final List<Partition> leaves = new ArrayList<>();

  private PartitionTree(Relation root) {
    this.root = root;
  }

  public static PartitionTree read(Connection connection, Relation root) throws SQLException {
    Map<Long, List<Entry>> byParent =
        Sql.list(connection, PARTITIONS, PartitionTree::entry, root.oid()).stream()
            .filter(entry -> !entry.leaving())
            .collect(Collectors.groupingBy(Entry::parent));
    PartitionTree tree = new PartitionTree(root);
    tree.descend(root, byParent);
    return tree;
  }

  public Relation root() {
    return root;
  }

  /** A {@link Router} names a leaf by its place in this list. */
  public List<Partition> leaves() {
    return Collections.unmodifiableList(leaves);
  }

  /** The partitions directly below the root, or below one of its partitions. */
  public List<Partition> childrenOf(Relation table) {
    return children.getOrDefault(table.oid(), List.of());
  }

  private void descend(Relation table, Map<Long, List<Entry>> byParent) {
    List<Partition> own =
        byParent.getOrDefault(table.oid(), List.of()).stream()
            .map(entry -> new Partition(entry.relation(), table, entry.kind(), entry.bound()))
            .toList();
    children.put(table.oid(), own);
    for (Partition child : own) {
      if (child.isLeaf()) {
        leaves.add(child);
      } else {
        descend(child.relation(), byParent);
      }
    }
  }

  private static Entry entry(ResultSet row) throws SQLException {
    TableName name = new TableName(row.getString(2), row.getString(3));
    return new Entry(
        new Relation(row.getLong(1), name, row.getBoolean(4)),
        row.getLong(5),
        row.getString(6).charAt(0),
        row.getString(7),
        row.getBoolean(8));
  }
}
