package io.pgchute.faults;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The table of one aimed fault, the file that is loaded into it, and the two states that the table
 * may be in. It has a primary key and two more indexes, and is plain or has four partitions.
 */
record Subject(String name, Shot shot) {
  static final int CHUNK_BYTES = 8192;

  private static final int PER_PARTITION = 1000;
  private static final int PARTITIONS = 4;
  private static final int IDS = PER_PARTITION * PARTITIONS;

  private static final String SHOWS =
      """
      with own as (select * from pg_stat_activity
                   where datname = current_database() and application_name ~ '^pgchute:.*:[0-9a-f-]{36}$')
      select %2$s from (select
        exists (table own) as sessions,
        exists (select from own where backend_xid is not null) as writing,
        exists (select from own join pg_stat_progress_copy using (pid)) as copying,
        exists (select from own where pg_blocking_pids(pid) && array(select pid from own)) as tangled,
        exists (select from own join pg_locks using (pid)
                where relation = '%1$s'::regclass and mode = 'AccessExclusiveLock' and granted) as exclusive,
        (select count(*) from pg_prepared_xacts where database = current_database()) as prepared,
        exists (select from pgchute.loads where table_name = 'public.%1$s' and state = 'committed') as committed
      ) state
      """;

  /** The old rows have the odd ids, so every partition has some. */
  SortedMap<Integer, String> oldRows() {
    SortedMap<Integer, String> rows = new TreeMap<>();
    IntStream.range(0, IDS).filter(id -> id % 2 == 1).forEach(id -> rows.put(id, "old " + id));
    return rows;
  }

  SortedMap<Integer, String> newRows() {
    SortedMap<Integer, String> rows = oldRows();
    String mode = shot.recipe().mode();
    switch (mode) {
      case "replace", "swap" -> rows.clear();
      case "swap-partitions" -> rows.tailMap(PER_PARTITION).clear();
      default -> {}
    }
    for (int id : ids()) {
      rows.merge(id, "new " + id, (old, fresh) -> mode.equals("ignore") ? old : fresh);
    }
    return rows;
  }

  /** What the ledger must give as loaded. */
  long rowsLoaded() {
    return newRows().values().stream().filter(value -> value.startsWith("new")).count();
  }

  void create(Sql sql, String owner) throws SQLException {
    StringJoiner script =
        new StringJoiner("; ").add("set role " + owner).add("set search_path = public");
    script.add(
        ("create table " + name + " (id int primary key, value text not null)")
            + (isPartitioned() ? " partition by range (id)" : ""));
    for (int part = 0; isPartitioned() && part < PARTITIONS; part++) {
      script.add(
          "create table %1$s_%2$s partition of %1$s for values from (%3$s) to (%4$s)"
              .formatted(name, part, part * PER_PARTITION, (part + 1) * PER_PARTITION));
    }
    script.add("create index on " + name + " (value)");
    script.add("create index on " + name + " (lower(value)) where id > 10");
    script.add(
        "insert into %s select id, 'old ' || id from generate_series(1, %s, 2) id"
            .formatted(name, IDS));
    sql.execute(script.toString());
  }

  /** A repeated key is that of the first row, halfway into the second chunk. */
  String csv() {
    List<Integer> ids = ids();
    StringBuilder csv = new StringBuilder("id,value\n");
    boolean repeat = shot.moment().repeatsAKey();
    for (int id : ids) {
      csv.append(id).append(",new ").append(id).append('\n');
      if (repeat && csv.length() > CHUNK_BYTES * 3 / 2) {
        csv.append(ids.get(0)).append(",again\n");
        repeat = false;
      }
    }
    return csv.toString();
  }

  List<String> loadOptions() {
    Recipe recipe = shot.recipe();
    List<String> options = new ArrayList<>();
    options.addAll(List.of("--table=" + name, "--mode=" + recipe.mode()));
    options.addAll(List.of("--lanes=" + recipe.lanes(), "--chunk-size=" + CHUNK_BYTES));
    // Only a unique index that is there while the lanes write can make them wait for each other.
    boolean late = recipe.rebuilds() && !shot.moment().repeatsAKey();
    options.add("--indexes=" + (late ? "rebuild" : "keep"));
    if (recipe.swapsPartitions()) {
      options.add("--partitions=%1$s_1,%1$s_2,%1$s_3".formatted(name));
    }
    return options;
  }

  /** Whether the server, as another session sees it, is in that state. */
  boolean shows(Sql sql, String condition) throws SQLException {
    try (Connection connection = sql.connect()) {
      return shows(connection, condition);
    }
  }

  boolean shows(Connection connection, String condition) throws SQLException {
    return Sql.value(connection, SHOWS.formatted(name, condition)).equals("t");
  }

  /** The file's, which spare the first partition. Only an append lacks those of old rows. */
  private List<Integer> ids() {
    boolean appends = shot.recipe().mode().equals("append");
    List<Integer> ids = new ArrayList<>();
    IntStream.range(PER_PARTITION, IDS)
        .filter(id -> id % 2 == 0 || (!appends && id % 4 == 1))
        .forEach(ids::add);
    if (shot.toss(0)) {
      Collections.shuffle(ids, new Random(shot.seed()));
    }
    return ids;
  }

  private boolean isPartitioned() {
    Recipe recipe = shot.recipe();
    return recipe.swaps() ? recipe.swapsPartitions() : shot.toss(1) && !shot.moment().repeatsAKey();
  }
}
