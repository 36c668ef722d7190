package io.pgchute.core.write.stage;

import io.pgchute.core.result.Text;
import io.pgchute.core.write.Savepoints;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a screened stage to the table by key, for {@code upsert} and {@code ignore}. */
final class Merge {
  private final Server server;
  private final Refusals refusals;
  private final Sifter sifter;
  private final TableFacts table;
  private final MergeKey key;
  private final Stage stage;

  private long updated;
  private long inserted;
  private long known;
  private long beaten;

  Merge(
      Server server,
      Refusals refusals,
      Sifter sifter,
      TableFacts table,
      MergeKey key,
      Stage stage) {
    this.server = server;
    this.refusals = refusals;
    this.sifter = sifter;
    this.table = table;
    this.key = key;
    this.stage = stage;
  }

  /**
   * Refuses the bad rows, and returns how many of the others are stored, or would be.
   *
   * @param trial what a dry run does in place of storing
   */
  long run(Screen screen, @Nullable Job trial, long most) throws SQLException {
    if (!key.updates()) {
      known = server.update("delete from " + stage.name() + " s using " + heldWithItsKey());
    }
    screen.refuseWanting();
    Clashes clashes = screen.clashes(key);
    while (clashes.refuse() && screen.refuseOrphans()) {
      // An orphan may have given up a value that a later row took.
    }
    if (refusals.count() > most) {
      return 0;
    }
    Storing storing = new Storing(server, refusals, sifter, table.relation(), screen);
    if (trial == null) {
      store(storing, clashes, most);
    } else {
      inTurns(most, () -> rehearse(storing, trial, most));
    }
    return updated + inserted;
  }

  /** The rows that lost to another with their key. */
  long passedOver() {
    return known + beaten;
  }

  long updated() {
    return updated;
  }

  List<String> notes(boolean dryRun) {
    List<String> notes = new ArrayList<>();
    if (updated + inserted > 0 && key.updates()) {
      String counts = dryRun ? "Would update %s and insert %s" : "Updated %s and inserted %s";
      notes.add(counts.formatted(rows(updated), inserted) + ", matching by " + key.names() + ".");
    }
    if (known > 0) {
      notes.add("Skipped " + rows(known) + " whose key the table has already.");
    }
    if (beaten > 0) {
      String winner = key.updates() ? "a later" : "an earlier";
      notes.add("Skipped " + rows(beaten) + " whose key " + winner + " row of the load has too.");
    }
    if (beaten > 0 && key.updates() && givesDifferentColumns()) {
      notes.add("A skipped row sets none of its columns. To apply every file in turn, use --each.");
    }
    for (Field field : key.fixed()) {
      if (updated > 0 && !key.fields().contains(field) && !stage.gives(field).equals("false")) {
        notes.add(
            "Updated rows keep their "
                + Text.quoted(field.name())
                + ", which is GENERATED ALWAYS.");
      }
    }
    return notes;
  }

  private void store(Storing storing, Clashes clashes, long most) throws SQLException {
    MergeStatement statement = new MergeStatement(server, table, key);
    Optional<String> handovers = clashes.handovers();
    long repeats = handovers.isEmpty() ? 0 : handOver(handovers.get(), statement, most);
    long refused = refusals.count();
    long offered =
        key.updates() ? 0 : server.number("select pg_catalog.count(*) from " + stage.name());
    Job job = statement.on(stage);
    inTurns(most, () -> storing.run(job, most));
    inserted = statement.inserted();
    if (key.updates()) {
      updated = Math.max(0, statement.matched() - repeats);
      beaten += repeats;
    } else if (!table.mendsRows()) {
      // Nothing but a key that another session has just committed can have stopped the rest.
      known += offered - (refusals.count() - refused) - beaten - inserted;
    }
  }

  /** Applies these rows one by one, and returns how many of them a later one overwrote. */
  private long handOver(String places, MergeStatement statement, long most) throws SQLException {
    Stage steps = stage.split("pgchute_steps", places);
    if (server.number("select pg_catalog.count(*) from " + steps.name()) == 0) {
      return 0;
    }
    sifter.oneByOne(statement.on(steps), most);
    return server.number(
        "select pg_catalog.sum(repeats) from (select pg_catalog.count(*) - 1 as repeats from %s s group by %s) keys"
            .formatted(steps.name(), key.grouping()));
  }

  private void rehearse(Storing storing, Job trial, long most) throws SQLException {
    long rows = storing.run(trial, most);
    long matched =
        key.updates()
            ? server.number(
                "select pg_catalog.count(*) from " + stage.name() + " s, " + heldWithItsKey())
            : 0;
    updated += matched;
    inserted += rows - matched;
  }

  /** A row that the server refuses is no winner, so the next with its key gets a turn. */
  private void inTurns(long most, Savepoints.Step storing) throws SQLException {
    Turns turns = new Turns(server, stage, key);
    long before;
    long after = refusals.count();
    do {
      before = after;
      storing.run();
      after = refusals.count();
    } while (after > before && after <= most && turns.next());
    beaten += turns.waiting();
  }

  private String heldWithItsKey() {
    return key.held(List.of(), table.premise()) + " where " + key.matchesHeld();
  }

  private boolean givesDifferentColumns() {
    return stage.segments().stream().map(segment -> Set.copyOf(segment.given())).distinct().count()
        > 1;
  }

  private static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }
}
