package io.pgchute.core.write.partition;

import io.pgchute.core.db.Relation;

/**
 * A table below a partitioned one.
 *
 * @param kind as in {@code pg_class.relkind}
 * @param bound as ATTACH PARTITION takes it in this session
 */
public record Partition(Relation relation, Relation parent, char kind, String bound) {
  public boolean isLeaf() {
    return kind != 'p';
  }

  public boolean isForeign() {
    return kind == 'f';
  }

  public boolean isDefault() {
    return bound.equals("DEFAULT");
  }
}
