package io.pgchute.core.write.lane;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.Sql;
import io.pgchute.core.ledger.Backends;
import io.pgchute.core.leftover.Leftovers;
import io.pgchute.core.leftover.RunToken;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.LoadTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** The connections of a load's lanes, from their logins to the removal of what they leave. */
final class Crew {
  /** A list of hosts, or a balancer, may lead a later login elsewhere. */
  private static final String SAME_SERVER =
      "select exists (select from pg_catalog.pg_stat_activity"
          + " where pid = ? and backend_xid::text = (? % 4294967296)::text)";

  private final LoadTransaction tx;
  private final RunToken token;
  private final Lane.Settings settings;
  private final List<Lane> lanes = new ArrayList<>();
  private final List<Connection> connections = new ArrayList<>();

  Crew(LoadTransaction tx) throws SQLException {
    this.tx = tx;
    this.token = RunToken.of(tx.connection(), tx.loadId());
    this.settings = Lane.Settings.of(tx);
  }

  /** Opens as many lanes as can be had, and returns how many those are. */
  LaneCount gather(LaneCount count, Lane.Work first) {
    List<Connection> spare = new ArrayList<>();
    try {
      open();
      // Parsers may need to ask the server, so the lanes must not take the last connection.
      spare.add(tx.sessions().open());
      while (lanes.size() < count.allowed()) {
        join(first);
      }
      return count;
    } catch (SQLException | LoadException e) {
      LoadException refusal =
          e instanceof SQLException sql ? SqlErrors.translate(sql) : (LoadException) e;
      String message = refusal.problem().message().replaceFirst("\\.$", "");
      return count.atMost(
          lanes.size(),
          refusal.code() == ErrorCode.LOCKED
              ? "another session is waiting to lock " + tx.table().name()
              : "no more connections could be had (" + message + ")");
    } finally {
      spare.forEach(this::giveBack);
    }
  }

  RunToken token() {
    return token;
  }

  List<Lane> lanes() {
    return lanes;
  }

  /** The connection that is no lane, for the watch. */
  Connection lookout() {
    return connections.get(0);
  }

  /** Those of the lanes, and of the load's own connection. */
  List<Integer> backends() {
    return Stream.concat(Stream.of(settings.backend()), lanes.stream().map(Lane::backend)).toList();
  }

  /** Stops whatever the lanes are doing. Any thread may call it. */
  void cut() {
    connections.forEach(Sessions::cut);
  }

  /** For connections that are idle, or cut. */
  void release() {
    connections.forEach(tx.sessions()::release);
  }

  /** Resolves what the run has left, once the load's own connection is closed. */
  void clearUp() {
    try {
      Connection connection = tx.sessions().open();
      try {
        // A lane that was cut may still be waiting, preparing or building an index.
        Backends.endAndAwait(connection, tx.loadId(), backends());
        Leftovers.resolve(connection, tx.loadId())
            .forEach(left -> tx.report().note(left.describe()));
      } finally {
        tx.sessions().release(connection);
      }
    } catch (SQLException | LoadException e) {
      // An outage or a cancellation. Whoever learns the load's outcome resolves them.
    }
  }

  /** The server counts a session against its limits until the process has gone. */
  private void giveBack(Connection spare) {
    try {
      int backend = spare.unwrap(PGConnection.class).getBackendPID();
      tx.sessions().release(spare);
      Backends.awaitEnd(lookout(), tx.loadId(), backend);
    } catch (SQLException e) {
      // The lanes will meet the outage too, and report it.
    }
  }

  private void join(Lane.Work first) throws SQLException {
    Lane lane = new Lane(lanes.size(), open(), settings);
    try {
      lane.begin();
      if (!Sql.test(lane.connection(), SAME_SERVER, settings.backend(), token.transaction())) {
        throw new LoadException(ErrorCode.DATABASE, "a login led to another server.");
      }
      first.run(lane);
    } catch (SQLException | LoadException e) {
      tx.sessions().release(lane.connection());
      throw e;
    }
    lanes.add(lane);
  }

  private Connection open() {
    Connection connection = tx.sessions().open();
    connections.add(connection);
    return connection;
  }
}
