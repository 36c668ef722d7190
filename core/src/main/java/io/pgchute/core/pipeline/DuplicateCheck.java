package io.pgchute.core.pipeline;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Emptiness;
import io.pgchute.core.ledger.Contents;
import io.pgchute.core.ledger.Duplicates;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.WriteMode;
import io.pgchute.core.write.Outcomes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Whether one load's files are in its tables already. It learns more as the load goes on. */
final class DuplicateCheck {
  /** Leaves the transaction, which rolls back whatever was written. */
  static final class AlreadyLoaded extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private record Forgotten(Portion table, List<UUID> loads) {}

  private final LoadSpec spec;
  private final Feed feed;
  private final Notes notes;

  /** The tables that hold files of earlier loads. */
  private final List<Portion> holding = new ArrayList<>();

  private final List<Forgotten> forgotten = new ArrayList<>();
  private boolean possible;
  private boolean deletedNothing;
  private @Nullable Manifest manifest;

  DuplicateCheck(LoadSpec spec, Feed feed, Notes notes) {
    this.spec = spec;
    this.feed = feed;
    this.notes = notes;
  }

  /** Whether the load may yet turn out to be a duplicate. */
  boolean isOpen() {
    return possible;
  }

  /** The files, once they are identified. */
  @Nullable Manifest manifest() {
    return manifest;
  }

  /** Only the files loaded since the table was last found empty count. */
  void recall(Connection connection, Portion portion) throws SQLException {
    Contents contents = portion.contents(connection);
    boolean refuses = WriteMode.of(spec) == WriteMode.APPEND && !spec.isOn(Option.FORCE);
    if (!contents.any()) {
      return;
    }
    if (Emptiness.isCertain(connection, portion.table())) {
      if (spec.isOn(Option.DRY_RUN)) {
        return; // Forgetting would lock rows that a real load may need.
      }
      List<UUID> loads = contents.forget(Catalog.mayDivertRows(connection, portion.table()));
      if (!loads.isEmpty()) {
        forgotten.add(new Forgotten(portion, loads));
        refuses = refuses && contents.any();
      }
    }
    if (refuses) {
      holding.add(portion);
      possible = true;
    }
  }

  /** Keeps what {@link #recall} found, after a rollback. */
  void recallAgain(Connection connection) throws SQLException {
    for (Forgotten one : forgotten) {
      Outcomes.forgetAgain(connection, one.table().contents(connection), one.loads());
    }
  }

  /** A sealed load is checked before it is written, and one read from files afterwards. */
  void refuse(Connection connection) throws SQLException {
    if (manifest == null) {
      manifest = feed.manifest().orElse(null);
      if (manifest != null && possible && isDuplicate(connection, manifest)) {
        throw new AlreadyLoaded();
      }
    }
  }

  /**
   * Spares a rerun the writing of rows that it would roll back. A new file is read twice for it.
   */
  void lookAhead(Connection connection) throws SQLException {
    // Under a limit, a file's identity rests on a count of its records too.
    if (!possible || !feed.isLikelyDuplicate() || spec.find(Option.LIMIT).isPresent()) {
      return;
    }
    Manifest files = identify(connection);
    if (isDuplicate(connection, files)) {
      manifest = files;
      throw new AlreadyLoaded();
    }
    possible = true;
    feed.rewind();
  }

  void deletedNothing() {
    deletedNothing = true;
  }

  /** A forced redo that finds nothing to delete has most likely been given the wrong value. */
  void warnOfDoubling(Contents contents, Manifest files) throws SQLException {
    if (deletedNothing && spec.isOn(Option.FORCE) && WriteMode.of(spec) == WriteMode.APPEND) {
      Duplicates.anyEarlierLoad(contents, files)
          .ifPresent(
              id ->
                  notes.add(
                      "No rows were deleted. Load "
                          + id
                          + " took the same bytes, so its rows may now be there twice."));
    }
  }

  /** Reads what a load that stopped early has left of its files, as far as that could matter. */
  Manifest identify(Connection connection) throws SQLException {
    long largest = 0;
    for (Portion portion : possible ? holding : List.<Portion>of()) {
      largest = Math.max(largest, portion.contents(connection).largest());
    }
    return feed.identify(largest);
  }

  /** A duplicate outranks any failure: a rerun meets its own rows in a unique index, for one. */
  @Nullable Problem unlessDuplicate(Connection connection, @Nullable Problem problem)
      throws SQLException {
    Manifest files = identify(connection);
    manifest = files;
    try {
      return isDuplicate(connection, files) ? null : problem;
    } catch (LoadException partly) {
      return partly.problem();
    }
  }

  private boolean isDuplicate(Connection connection, Manifest files) throws SQLException {
    possible = false;
    List<Contents> tables = holding.stream().map(portion -> portion.contents(connection)).toList();
    Optional<UUID> earlier = Duplicates.earlierLoad(tables, files, spec);
    if (earlier.isEmpty()) {
      return false;
    }
    notes.replaceWith("Load " + earlier.get() + " took the same bytes. Add --force to load again.");
    for (Contents contents : tables) {
      contents
          .removalAfter(earlier.get())
          .ifPresent(
              id ->
                  notes.add(
                      "Rows have been removed since, by load "
                          + id
                          + ". If this file's were among them, add --force."));
    }
    if (!spec.all(Option.DELETE_MATCHING).isEmpty()) {
      notes.add("No rows were deleted. To redo the load, add --force.");
    }
    return true;
  }
}
