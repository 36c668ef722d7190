package io.pgchute.core.ledger;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;

/** Creates the ledger when it is missing, and checks its format when it is there. */
public final class LedgerSchema {
  private static final int VERSION = 1;
  static final long CREATION_LOCK = 0x7067_6368_7574_6500L;

  private static final String USABLE =
      """
      select bool_and(has_schema_privilege(n.oid, 'USAGE') and has_table_privilege(c.oid, need)),
             bool_and(has_schema_privilege(n.oid, 'CREATE') and not exists (
               select from pg_catalog.pg_class where relnamespace = n.oid and relname = 'progress'))
               and not current_setting('transaction_read_only')::boolean
      from (values ('format', 'SELECT'), ('loads', 'SELECT'), ('loads', 'INSERT'),
                   ('loads', 'UPDATE'), ('contents', 'SELECT'), ('contents', 'INSERT'),
                   ('contents', 'DELETE')) needs (name, need)
      join pg_catalog.pg_class c on c.relname = name::name
      join pg_catalog.pg_namespace n on n.oid = c.relnamespace and n.nspname = 'pgchute'
      having count(*) > 0
      """;
  private static final String PUBLISHED =
      "select exists (select from pg_catalog.pg_publication where puballtables)";

  /**
   * Why a role has no ledger.
   *
   * @param sql what an administrator runs to give it one
   */
  public record Lack(String reason, String sql) {
    public LoadException refusal() {
      String message = "No ledger: " + reason + ". Have an administrator run this, and try again: ";
      return new LoadException(ErrorCode.NO_LEDGER, message + sql);
    }
  }

  /** The statements that make whatever is still missing. */
  interface Script {
    String sql() throws SQLException;
  }

  /** What a role can do with a ledger that exists. */
  private record Standing(boolean usable, boolean canAddProgress) {}

  private LedgerSchema() {}

  /** Makes sure that this role can keep the ledger. The connection is in autocommit mode. */
  public static Optional<Lack> prepare(Connection connection) throws SQLException {
    Optional<Standing> standing = standing(connection);
    if (standing.isEmpty()) {
      Optional<String> refusal =
          create(connection, () -> exists(connection) ? "" : withoutSchemaIfThere(connection));
      if (refusal.isPresent()) {
        String tables = (script() + ProgressSchema.script()).replaceAll("\\s+", " ");
        return Optional.of(new Lack(refusal.get(), tables + grants(connection)));
      }
      standing = standing(connection);
    }
    if (standing.isEmpty() || !standing.get().usable()) {
      return Optional.of(lackOfRights(connection));
    }
    checkVersion(connection);
    if (standing.get().canAddProgress()) {
      ProgressSchema.add(connection);
    }
    return Optional.empty();
  }

  /** As {@link #prepare}, but a lack is an error that gives the SQL to run. */
  public static void require(Connection connection) throws SQLException {
    Optional<Lack> lack = prepare(connection);
    if (lack.isPresent()) {
      throw lack.get().refusal();
    }
  }

  /** For a role that is refused a table of the ledger. */
  public static Lack lackOfRights(Connection connection) throws SQLException {
    return new Lack("this role may not use the tables of schema pgchute", grants(connection));
  }

  /** The failure, followed by what the role needs if it was a refusal. */
  static LoadException needing(String rights, SQLException e) {
    LoadException failure = SqlErrors.translate(e);
    return failure.code() == ErrorCode.NOT_ALLOWED
        ? new LoadException(failure.code(), failure.problem().message() + " " + rights, e)
        : failure;
  }

  /** Whether there is a ledger, which a mere question should not create. */
  public static boolean exists(Connection connection) throws SQLException {
    return standing(connection).isPresent();
  }

  private static Optional<Standing> standing(Connection connection) throws SQLException {
    return Sql.first(connection, USABLE, row -> new Standing(row.getBoolean(1), row.getBoolean(2)));
  }

  /** Runs the script under a lock, and returns why it may not. */
  static Optional<String> create(Connection connection, Script missing) throws SQLException {
    if (Sql.test(connection, PUBLISHED)) {
      return Optional.of(
          "a publication covers all tables, so new ones would stop its subscribers unless they"
              + " are created there first");
    }
    connection.setAutoCommit(false);
    try {
      Sql.execute(
          connection,
          "set transaction isolation level read committed; set local lock_timeout = 0;"
              + ("select pg_catalog.pg_advisory_xact_lock(" + CREATION_LOCK + ")"));
      Sql.execute(connection, missing.sql());
      connection.commit();
      return Optional.empty();
    } catch (SQLException e) {
      if (SqlErrors.translate(e).code() != ErrorCode.NOT_ALLOWED) {
        throw e;
      }
      return Optional.of("this role may not create the tables of schema pgchute");
    } finally {
      if (!connection.isClosed()) {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
  }

  /** Even with IF NOT EXISTS, CREATE SCHEMA needs a right that the schema's owner may lack. */
  private static String withoutSchemaIfThere(Connection connection) throws SQLException {
    String there = "select exists (select from pg_catalog.pg_namespace where nspname = 'pgchute')";
    String script = script();
    return Sql.test(connection, there) ? script.substring(script.indexOf(';') + 1) : script;
  }

  static void checkVersion(Connection connection) throws SQLException {
    String sql = "select max(version) from pgchute.format";
    int version = Sql.first(connection, sql, row -> row.getInt(1)).orElseThrow();
    if (version > VERSION) {
      // Not a lack: going on without the ledger would pass over a duplicate check that exists.
      throw new LoadException(
          ErrorCode.NO_LEDGER,
          "The ledger has format " + version + ", from a later release. Upgrade pgchute.");
    }
  }

  private static String grants(Connection connection) throws SQLException {
    String role =
        Sql.quote(
            Sql.first(connection, "select current_user", row -> row.getString(1)).orElseThrow());
    return ("grant usage on schema pgchute to " + role + "; ")
        + ("grant select, insert, update, delete on all tables in schema pgchute to " + role + ";");
  }

  private static String script() {
    return resource("ledger.sql");
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(LedgerSchema.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
