package io.pgchute.core.write.index;

import io.pgchute.core.db.Sql;
import io.pgchute.core.write.Report;
import io.pgchute.core.write.Savepoints;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** An index of a table, and those of its partitions that are attached to it. They go together. */
record Family(List<Index> members) {
  /** Groups indexes that come each parent before its children. */
  static List<Family> of(List<Index> indexes) {
    Map<Long, List<Index>> byMember = new HashMap<>();
    List<Family> families = new ArrayList<>();
    for (Index index : indexes) {
      List<Index> members = byMember.get(index.parent());
      if (members == null) {
        members = new ArrayList<>();
        families.add(new Family(members));
      }
      members.add(index);
      byMember.put(index.oid(), members);
    }
    return families;
  }

  Index head() {
    return members.get(0);
  }

  /** A partitioned table's own index holds nothing, and takes no time. */
  int builds() {
    return (int) members.stream().filter(index -> !index.partitioned()).count();
  }

  Optional<String> obstacle() {
    return members.stream().flatMap(index -> Stream.ofNullable(index.obstacle())).findFirst();
  }

  /** Each is made on its own and then attached, since only so does it keep its name and marks. */
  void create(Connection connection, Report report) throws SQLException {
    Map<Long, Index> byOid = new HashMap<>();
    for (Index index : members) {
      Savepoints.Step build = () -> index.createOn(connection, index.table(), index.name());
      if (index.partitioned()) {
        build.run();
      } else {
        IndexBuild.show(report, index, build);
      }
      byOid.put(index.oid(), index);
    }
    for (int i = members.size() - 1; i > 0; i--) {
      Index child = members.get(i);
      Index parent = Objects.requireNonNull(byOid.get(child.parent()));
      Sql.execute(
          connection,
          "alter index "
              + parent.qualified().sql()
              + " attach partition "
              + child.qualified().sql());
    }
    String valid = "select indisvalid from pg_catalog.pg_index where indexrelid = ?::regclass";
    if (!Sql.test(connection, valid, head().qualified().sql())) {
      throw new IllegalStateException("The rebuilt index " + head().qualified() + " is not valid");
    }
  }
}
