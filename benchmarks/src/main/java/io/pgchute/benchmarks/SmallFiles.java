package io.pgchute.benchmarks;

import io.pgchute.core.result.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A backlog of tiny files in a watched folder, where the fixed cost of a load is all the work. */
record SmallFiles(Bench bench) {
  static final int TABLES = 4;

  private static final String TABLE = "events";
  private static final long FILES = 10_000;
  private static final int ROWS = 3;

  Trial trial() throws SQLException {
    long files = bench.scaled(FILES);
    TargetTable table = new TargetTable(bench.database(), TABLE, this::renew);
    table.renew();
    bench
        .database()
        .execute(
            "INSERT INTO %s SELECT n, 'v' || n FROM generate_series(0, %d) n"
                .formatted(TABLE, files * ROWS - 1));
    Promise promise = new Promise(table.contents(), (int) files, false, false);
    return new Trial(
        String.format(Locale.ROOT, "%,d CSV files of %d rows, waiting in an inbox", files, ROWS),
        LongStream.range(0, files).map(file -> text(file).length()).sum(),
        table,
        method -> watch(bench.loader(), files, method == Method.WATCH_TABLES),
        method -> promise);
  }

  /** The several tables inherit from the one, so that one query checks either run. */
  private void renew() throws SQLException {
    bench
        .database()
        .execute(
            "DROP TABLE IF EXISTS " + TABLE + " CASCADE",
            "CREATE TABLE " + TABLE + " (id int, v text)");
    for (int i = 0; i < TABLES; i++) {
      bench.database().execute("CREATE TABLE %1$s_%2$d () INHERITS (%1$s)".formatted(TABLE, i));
    }
  }

  private Contender watch(Launcher launcher, long files, boolean spread) {
    return () -> {
      Path inbox = Files.createTempDirectory(bench.clients().workspace().scratch(""), "inbox-");
      for (long file = 0; file < files; file++) {
        Path folder =
            Files.createDirectories(inbox.resolve(spread ? TABLE + "_" + file % TABLES : TABLE));
        Files.writeString(folder.resolve(file + ".csv"), text(file));
      }
      // Otherwise the first fsync on the clock would write them all.
      bench.clients().run("sync", new ProcessBuilder("sync"));
      ProcessBuilder watch =
          launcher.command("watch", inbox.toString(), "--once", "--quiet-period", "0s", "--json");
      Clients.Finished finished = bench.clients().run("pgchute watch", watch);
      finished.stdout().lines().forEach(result -> Timing.ofPgchute(0, result, 0));
      return new Timing(finished.seconds(), Profile.NONE);
    };
  }

  private static String text(long file) {
    return LongStream.range(file * ROWS, (file + 1) * ROWS)
        .mapToObj(id -> id + ",v" + id + "\n")
        .collect(Collectors.joining("", "id,v\n", ""));
  }
}
