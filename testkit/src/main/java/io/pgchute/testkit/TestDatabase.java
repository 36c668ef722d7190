package io.pgchute.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A new, empty database on a real server that the whole JVM shares.
 *
 * <p>The SQL helpers run as the superuser, each call in a clean session whose time zone is UTC.
 * They throw {@link IllegalStateException} with the server's error as its cause.
 */
public final class TestDatabase implements AutoCloseable {
  private static final String NULL = "∅";

  private final SharedPostgres server = SharedPostgres.get();
  private final String name = randomName("db");
  private final List<Role> roles = new CopyOnWriteArrayList<>();

  /** A login role with no privileges, and the addresses at which it reaches its database. */
  public record Role(String name, String password, String jdbcUrl, String uri) {}

  private TestDatabase() {}

  public static TestDatabase create() {
    return create("");
  }

  /** With options of CREATE DATABASE, such as "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0". */
  public static TestDatabase create(String createDatabaseOptions) {
    TestDatabase database = new TestDatabase();
    database.run("postgres", "CREATE DATABASE " + database.name + " " + createDatabaseOptions);
    return database;
  }

  static String randomName(String prefix) {
    return prefix + "_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
  }

  public String host() {
    return server.host();
  }

  public int port() {
    return server.port();
  }

  public String name() {
    return name;
  }

  public String user() {
    return server.user();
  }

  public String password() {
    return server.password();
  }

  /** A JDBC URL with the superuser's credentials. */
  public String jdbcUrl() {
    return server.jdbcUrl(name, user(), password());
  }

  /** A libpq URI with the superuser's credentials. */
  public String uri() {
    return server.uri(name, user(), password());
  }

  /** A plain connection as the superuser, which the caller closes. */
  public Connection connect() {
    try {
      return DriverManager.getConnection(jdbcUrl());
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Runs one statement or several. */
  public void execute(String sql) {
    run(name, sql);
  }

  /** One string per row: the server's text for each value, joined by "|", with NULL as "∅". */
  public List<String> rows(String sql) {
    return run(name, sql);
  }

  /** The one row of a query, as {@link #rows} gives it. */
  public String value(String sql) {
    List<String> rows = rows(sql);
    if (rows.size() != 1) {
      throw new IllegalStateException("Expected one row, got " + rows.size() + ": " + sql);
    }
    return rows.get(0);
  }

  /** The major version, such as 15. */
  public int serverVersion() {
    return Integer.parseInt(value("SHOW server_version_num")) / 10_000;
  }

  /** A new role, dropped with the database. */
  public Role createRole() {
    String role = randomName("role");
    String secret = randomName("pw");
    execute("CREATE ROLE " + role + " LOGIN PASSWORD '" + CheapScram.verifier(secret) + "'");
    Role created =
        new Role(role, secret, server.jdbcUrl(name, role, secret), server.uri(name, role, secret));
    roles.add(created);
    return created;
  }

  /** Puts an empty database, with no options, in its place. The roles stay. */
  public void renew() {
    run("postgres", "DROP DATABASE " + name + " WITH (FORCE)");
    run("postgres", "CREATE DATABASE " + name);
  }

  /** Drops the database, ending any session that is still in it. */
  @Override
  public void close() {
    run("postgres", "DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
    for (Role role : roles) {
      run("postgres", "DROP ROLE IF EXISTS " + role.name());
    }
  }

  private List<String> run(String database, String sql) {
    // The simple protocol returns text only, and leaves "?" to be an operator.
    String url = server.jdbcUrl(database, user(), password()) + "&preferQueryMode=simple";
    try {
      Connection session = KeptSessions.take(url, sql);
      try {
        return lastRows(session, sql);
      } finally {
        KeptSessions.giveBack(url, sql, session);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private static List<String> lastRows(Connection session, String sql) throws SQLException {
    try (Statement statement = session.createStatement()) {
      statement.setEscapeProcessing(false);
      List<String> rows = List.of();
      boolean isQuery = statement.execute(sql);
      while (isQuery || statement.getUpdateCount() != -1) {
        if (isQuery) {
          rows = read(statement.getResultSet());
        }
        isQuery = statement.getMoreResults();
      }
      return rows;
    }
  }

  private static List<String> read(ResultSet result) throws SQLException {
    int columns = result.getMetaData().getColumnCount();
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= columns; column++) {
        @Nullable String text = result.getString(column);
        row.add(Objects.requireNonNullElse(text, NULL));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
