package io.pgchute.core.write.swap;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.result.Step;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Locks;
import io.pgchute.core.write.Mode;
import io.pgchute.core.write.Premise;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.RowSink;
import io.pgchute.core.write.lane.Lane;
import io.pgchute.core.write.lane.LaneSink;
import io.pgchute.core.write.lane.Lanes;
import io.pgchute.core.write.mode.LaneLimits;
import io.pgchute.core.write.mode.Sequences;
import io.pgchute.core.write.mode.Shrinkage;
import io.pgchute.core.write.mode.Sinks;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills a new table beside the old one, which is read meanwhile, and then exchanges the two. */
public final class Swap implements Mode {
  private final LoadTransaction tx;
  private final Aliases aliases;
  private Shrinkage shrinkage = Shrinkage.NONE;
  private Optional<Lanes> lanes = Optional.empty();
  private @Nullable Twin twin;

  public Swap(LoadTransaction tx) throws SQLException {
    this.tx = tx;
    this.aliases = new Aliases(tx);
  }

  @Override
  public RowSink open() throws SQLException {
    refuseUnfit();
    if (!tx.isDryRun()) {
      // A row that was written from here on would go with the old table.
      String sql = "lock table " + tx.table().name().sql() + " in share mode";
      Locks.take(tx, tx.table().name().toString(), () -> Sql.execute(tx.connection(), sql));
    }
    shrinkage = Shrinkage.ofAll(tx, List.of(tx.table()));
    return tx.isDryRun()
        ? Sinks.trial(tx, Premise.EMPTIED)
        : new RewordingSink(aliases.reworded(this::start), aliases);
  }

  @Override
  public void complete(Written written) throws SQLException {
    shrinkage.check(tx, written.rows());
    Twin filled = twin;
    if (filled != null) {
      aliases.rewording(() -> exchange(filled, written));
    }
  }

  @Override
  public void committed() {
    lanes.ifPresent(Lanes::settled);
  }

  @Override
  public void close() {
    lanes.ifPresent(Lanes::close);
  }

  private RowSink start() throws SQLException {
    Twin fresh = new Twin(tx, tx.table(), aliases);
    twin = fresh;
    boolean risky = tx.rerun() == Rerun.Chance.IMPOSSIBLE && fresh.enforcesWhileFilled();
    lanes =
        Lanes.open(
            tx,
            LaneLimits.byOptions(tx)
                .oneIf(risky, "a pipe cannot be read again if two lanes get the same key"));
    if (lanes.isPresent()) {
      lanes
          .get()
          .on(
              0,
              lane -> {
                fresh.create(lane.connection());
                lane.commit();
              });
      return new LaneSink(
          lanes.get(), lane -> Sinks.open(tx, lane.connection(), fresh.table(), false));
    }
    fresh.create(tx.connection());
    if (tx.staging().needed()) {
      fresh.addForeignKeys();
    }
    return Sinks.open(tx, tx.connection(), fresh.table(), true);
  }

  private void exchange(Twin filled, Written written) throws SQLException {
    Connection connection = tx.connection();
    lanes.ifPresent(all -> all.onAll(Lane::commit));
    filled.planBuilds();
    filled.polish(tx, connection);
    filled.addForeignKeys();
    Sequences.advance(tx, connection, filled.table().name(), written);
    tx.report().step(Step.EXCHANGING, "the old table for the new");
    long started = System.nanoTime();
    Locks.take(
        tx,
        tx.table().name() + (filled.hasForeignKeys() ? " or a table that it refers to" : ""),
        () -> {
          Locks.exclusive(tx).run();
          Attachments.refuse(connection, List.of(tx.table()));
          filled.takeOver();
        });
    tx.report().spent("exchange", started);
    filled.report(true);
  }

  private void refuseUnfit() throws SQLException {
    Relation table = tx.table();
    if (Catalog.kind(tx.connection(), table) == 'p') {
      throw new Attachments.Obstacle("it is partitioned", "swap-partitions").refusal(table.name());
    }
    if (Catalog.isPartition(tx.connection(), table)) {
      throw new Attachments.Obstacle("it is a partition", "swap-partitions on its parent")
          .refusal(table.name());
    }
    Attachments.refuse(tx.connection(), List.of(table));
  }
}
