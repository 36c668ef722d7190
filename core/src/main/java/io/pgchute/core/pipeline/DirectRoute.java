package io.pgchute.core.pipeline;

import io.pgchute.core.connection.Database;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.ledger.Backends;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.ledger.Ledger;
import io.pgchute.core.ledger.LedgerSchema;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.core.write.Outcomes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/** Loads files into a database from this process, with no Kafka. */
public final class DirectRoute implements Route {
  static final String APPLICATION = "pgchute";

  private final Database database;
  private final boolean needsLedger;

  private DirectRoute(Database database, boolean needsLedger) {
    this.database = database;
    this.needsLedger = needsLedger;
  }

  /** For a person's command: a role with no ledger goes on, with a note that starts "No ledger". */
  public static DirectRoute preferringLedger(Database database) {
    return new DirectRoute(database, false);
  }

  /** For a service, which could not run a load again safely without the ledger. */
  public static DirectRoute requiringLedger(Database database) {
    return new DirectRoute(database, true);
  }

  @Override
  public void check() {
    try (Connection connection = database.connect(APPLICATION)) {
      if (needsLedger) {
        LedgerSchema.require(connection);
      }
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    }
  }

  @Override
  public LoadResult load(Load load, Progress.Listener progress) throws InterruptedException {
    return new DirectLoad(database, load, needsLedger, progress).await();
  }

  @Override
  public Optional<LoadResult> status(UUID loadId) {
    try (Connection connection = database.connect(APPLICATION)) {
      return status(connection, loadId);
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    }
  }

  @Override
  public LoadResult cancel(UUID loadId) {
    try (Connection connection = database.connect(APPLICATION)) {
      LedgerSchema.require(connection);
      return Outcomes.cancel(connection, Entry.unknown(loadId, null));
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    }
  }

  @Override
  public void close() {
    // Each call closes its own connections.
  }

  private static Optional<LoadResult> status(Connection connection, UUID loadId)
      throws SQLException {
    // Asked first, so that a load that commits between the two questions is not missed by both.
    boolean running = Backends.anyRuns(connection, loadId);
    Optional<LoadResult> outcome =
        LedgerSchema.exists(connection) ? new Ledger(connection).find(loadId) : Optional.empty();
    return outcome.isEmpty() && running
        ? Optional.of(Entry.unknown(loadId, null).without(LoadState.PENDING, null))
        : outcome;
  }
}
