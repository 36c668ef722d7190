package io.pgchute.testkit;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A database to export while it changes. A writer moves amounts between invoices without pause, so
 * their sum is right only in one snapshot. A row security policy lets a test hold the role's
 * readers in the middle of that table.
 */
public final class Shop implements AutoCloseable {
  /** What {@link #contents} gives for any one snapshot. */
  public static final String WHOLE = "100|40000|40000|4000000";

  /** The tables, empty, in the current schema. */
  public static final String TABLES =
      """
      create table customers (id int primary key, name text);
      create table invoices (id int primary key, customer int references customers, total int, note text)
        with (fillfactor = 90);
      """;

  private static final int INVOICES = 40_000;

  private final TestDatabase database = TestDatabase.create();
  private final TestDatabase.Role role = database.createRole();
  private final Connection gate = database.connect();
  private final AtomicLong moves = new AtomicLong();
  private final Thread writer = new Thread(this::write, "shop-writer");
  private volatile boolean closed;
  private volatile @Nullable SQLException failure;

  public Shop() {
    database.execute(
        TABLES
            + """
            insert into customers select n, 'customer ' || n from generate_series(1, 100) n;
            insert into invoices select n, 1 + n % 100, 100, repeat(md5(n::text), 4)
              from generate_series(1, 40000) n;
            analyze;
            alter table invoices enable row level security;
            create policy gate on invoices using (case when id % 20000 = 18000
              then pg_advisory_xact_lock_shared(1) is not null else true end);
            grant select on customers, invoices to public;
            """
            + ("create schema pgchute authorization " + role.name()));
    writer.setDaemon(true);
    writer.start();
  }

  public TestDatabase database() {
    return database;
  }

  public TestDatabase.Role role() {
    return role;
  }

  /** The customers, and the invoices' count, distinct ids and sum, in a schema of any database. */
  public static String contents(TestDatabase copy, String schema) {
    return copy.value(
        ("select (select count(*) from %1$s.customers), count(*), count(distinct id), sum(total)"
                + " from %1$s.invoices")
            .formatted(schema));
  }

  /** From now on a reader stops late in each half of the invoices, with some chunks sent. */
  public void holdReaders() throws SQLException {
    run("select pg_advisory_lock(1)");
  }

  public void releaseReaders() throws SQLException {
    run("select pg_advisory_unlock(1)");
  }

  /**
   * Waits until two readers are held, neither among those given, and the rows have changed since.
   */
  public List<String> awaitHeldReaders(List<String> earlier) {
    return awaitHeldReaders(earlier, () -> {});
  }

  /** The same, with something to do before each look. */
  public List<String> awaitHeldReaders(List<String> earlier, Runnable meanwhile) {
    String sql =
        "select pid from pg_stat_activity where wait_event = 'advisory' and usename = '%s'";
    Waiting.until(
        () -> {
          meanwhile.run();
          List<String> held = database.rows(sql.formatted(role.name()));
          return held.size() == 2 && held.stream().noneMatch(earlier::contains);
        },
        () -> "Two new readers are not held: " + sessions());
    long before = moves.get();
    Waiting.until(() -> moves.get() > before + 5, () -> "The writer has stopped: " + failure);
    return database.rows(sql.formatted(role.name()));
  }

  /** Ends the session of the holder or of a task, such as {@code task-1}. */
  public void terminate(String part) {
    database.value(
        "select pg_terminate_backend(pid) from pg_stat_activity where usename = '%s' and application_name like 'pgchute:export-%s:%%'"
            .formatted(role.name(), part));
  }

  /** Waits until none of the role's sessions holds a snapshot or a transaction. */
  public void awaitNoSnapshot() {
    Waiting.until(() -> sessions().isEmpty(), () -> "A snapshot is still held: " + sessions());
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    gate.close();
    database.close();
  }

  private List<String> sessions() {
    return database.rows(
        "select application_name, wait_event from pg_stat_activity where usename = '%s' and (backend_xmin is not null or xact_start is not null)"
            .formatted(role.name()));
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = gate.createStatement()) {
      statement.execute(sql);
    }
  }

  private void write() {
    Random random = new Random(28);
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("set synchronous_commit = off");
      while (!closed) {
        // Odd ids, so that the rows at which readers are held stay where they are.
        int from = random.nextInt(INVOICES / 4) * 2 + 1;
        int to = from + INVOICES / 2;
        statement.execute(
            ("update invoices set total = total + case id when %d then -7 else 7 end"
                    + " where id in (%d, %d); select pg_sleep(0.005)")
                .formatted(from, from, to));
        moves.incrementAndGet();
      }
    } catch (SQLException e) {
      failure = e;
    }
  }
}
