package io.pgchute.core.write.partition;

import io.pgchute.core.db.TableName;
import io.pgchute.core.write.CopyWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each leaf's rows a COPY of their own, on one connection. */
public final class LeafWriter implements Destination {
  private final Connection connection;
  private final Function<Partition, TableName> tables;
  private final boolean freeze;
  private @Nullable CopyWriter open;
  private long leafOid;
  private long stored;

  /**
   * For tables that notice no cut between statements.
   *
   * @param tables where a leaf's rows go
   */
  public LeafWriter(Connection connection, Function<Partition, TableName> tables, boolean freeze) {
    this.connection = connection;
    this.tables = tables;
    this.freeze = freeze;
  }

  @Override
  public void write(Partition leaf, Group group) throws SQLException {
    if (open == null || leafOid != leaf.relation().oid()) {
      finish();
      open = new CopyWriter(connection, tables.apply(leaf), true, freeze);
      leafOid = leaf.relation().oid();
    }
    open.write(group.plan(), group.batch());
  }

  /** More rows may follow. */
  @Override
  public long finish() {
    CopyWriter writer = open;
    open = null;
    stored += writer == null ? 0 : writer.finish();
    return stored;
  }
}
