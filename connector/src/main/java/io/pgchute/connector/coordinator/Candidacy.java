package io.pgchute.connector.coordinator;

import io.pgchute.connector.config.SinkSettings;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.ledger.Lease;
import io.pgchute.core.ledger.LedgerSchema;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.topics.Topics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How one coordinator comes by its lease, and where a database that is new to it starts. */
final class Candidacy {
  private final SinkSettings settings;
  private final UUID token = UUID.randomUUID();
  private Topics.@Nullable LoadsEnd firstLook;
  private boolean hasServed;

  Candidacy(SinkSettings settings) {
    this.settings = settings;
  }

  /** "Now" is when the coordinator started, even if the database answers only later. */
  void look(Topics.LoadsEnd loads) {
    if (firstLook == null || hasServed || !firstLook.topicId().equals(loads.topicId())) {
      firstLook = loads;
    }
  }

  /**
   * Connect starts a coordinator only where it wants one, so its first claim displaces any other.
   * One that was displaced may be a leftover, and comes back only if its successor falls silent.
   *
   * @param beginning the first offset that the loads topic still has
   */
  Optional<Lease> claim(Connection connection, Topics.LoadsEnd loads, long beginning)
      throws SQLException {
    LedgerSchema.require(connection);
    Lease.Holder holder = new Lease.Holder(settings.name(), loads.topicId(), token);
    try {
      if (!Lease.exists(connection, holder)) {
        // A topic that was made again holds only loads that came after those of the old one.
        boolean newTopic = Lease.knows(connection, settings.name());
        Lease.create(connection, holder, newTopic ? beginning : startOffset(beginning));
      }
      Optional<Lease> lease = Lease.take(connection, holder, !hasServed);
      hasServed = true;
      return lease;
    } catch (SQLException e) {
      if (SqlErrors.translate(e).code() == ErrorCode.NOT_ALLOWED) {
        throw LedgerSchema.lackOfRights(connection).refusal();
      }
      throw e;
    }
  }

  private long startOffset(long beginning) {
    long now = Math.max(beginning, firstLook == null ? 0 : firstLook.offset());
    if (settings.startFrom().isEmpty() && now > beginning) {
      throw new LoadException(
          ErrorCode.USAGE,
          ("The ledger of " + settings.database() + " is new to this connector, but topic ")
              + (settings.kafka().loadsTopic() + " holds loads. Set start.from to beginning to")
              + " apply them, or to now to leave them out.");
    }
    return settings.startFrom().equals(Optional.of(SinkSettings.StartFrom.NOW)) ? now : beginning;
  }
}
