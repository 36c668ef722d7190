package io.pgchute.faults;

import io.pgchute.stack.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;

/** The database server, which comes back on the same port after a kill. */
final class Postgres implements Service, AutoCloseable {
  /** The role that loads. It is no superuser. */
  static final String ROLE = "pgchute";

  // A kill loses what a process holds and not what the kernel does, so syncing would prove nothing.
  private static final Map<String, String> SETTINGS =
      Map.of(
          "fsync",
          "off",
          "max_wal_size",
          "128MB",
          "jit",
          "off",
          "max_prepared_transactions",
          "8",
          "log_line_prefix",
          "%m [%p] %a ");

  private final String rolePassword = UUID.randomUUID().toString();
  private final Waits waits;
  private final Path dir;
  private final int port;
  private final Sql sql;
  private EmbeddedPostgres server;
  private int lives;
  private boolean closed;

  Postgres(Path run, Waits waits) throws IOException {
    this.waits = waits;
    dir = Files.createDirectories(run.resolve("postgres"));
    Files.writeString(dir.resolve("port"), Integer.toString(Ports.lasting()));
    server = EmbeddedPostgres.start(dir, SETTINGS);
    port = server.port();
    sql = new Sql(server.jdbcUrl(), server.password());
  }

  void createRole() throws SQLException {
    sql.execute("create role " + ROLE + " login password '" + rolePassword + "'");
  }

  /** Lets the role make the ledger and its own tables in a database, and makes the side table. */
  void admit(Sql database) throws SQLException {
    database.execute(
        ("grant create on database " + database.value("select current_database()") + " to " + ROLE)
            + ("; grant create on schema public to " + ROLE)
            + ("; create table " + Firing.SIDE_TABLE + " (n int)")
            + ("; grant select, insert on all tables in schema public to " + ROLE));
  }

  String rolePassword() {
    return rolePassword;
  }

  int port() {
    return port;
  }

  Sql sql() {
    return sql;
  }

  synchronized String describe() {
    return server.describe();
  }

  /** Sends SIGKILL to every process of the server, so that none can write another byte. */
  @Override
  public synchronized void kill() throws IOException, InterruptedException {
    long pid = Long.parseLong(Files.readAllLines(dir.resolve("cluster/postmaster.pid")).get(0));
    ProcessHandle postmaster = ProcessHandle.of(pid).orElseThrow();
    try {
      // Stopped, it can neither start a child that is missed nor begin to recover from their end.
      Processes.signal("STOP", pid);
      postmaster.children().forEach(ProcessHandle::destroyForcibly);
    } finally {
      postmaster.destroyForcibly();
    }
    server.close();
    Files.move(dir.resolve("server.log"), dir.resolve("server." + ++lives + ".log"));
  }

  /** A server refuses to start while a killed process still holds its shared memory. */
  @Override
  public void launch() throws InterruptedException {
    waits.retry("PostgreSQL is back", this::restart);
  }

  private synchronized void restart() {
    if (closed) {
      throw new SuiteFailure("The run was stopped.");
    }
    server = EmbeddedPostgres.start(dir, SETTINGS);
    if (server.port() != port) {
      throw new SuiteFailure("Another program has taken PostgreSQL's port, " + port + ".");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    server.close();
  }
}
