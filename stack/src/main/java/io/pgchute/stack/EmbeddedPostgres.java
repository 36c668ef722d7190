package io.pgchute.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A real PostgreSQL server on loopback, with a generated password, that ends with this process.
 *
 * <p>Its folder holds the database files in {@code cluster}, and beside them {@code password},
 * {@code port} and the log of the latest run, {@code server.log}.
 */
public final class EmbeddedPostgres implements AutoCloseable {
  private static final String USER = "postgres";

  private final Folders.Claim claim;
  private final PostgresChoice choice;
  private final PostgresBinaries binaries;
  private final String password;
  private final int port;
  private final Postmaster server;
  private boolean closed;

  private EmbeddedPostgres(
      Folders.Claim claim, Map<String, String> settings, String pgBin, List<Path> installed)
      throws IOException, InterruptedException {
    this.claim = claim;
    Path cluster = claim.dir().resolve("cluster");
    ServerAccount account = ServerAccount.choose(cluster);
    choice = new PostgresChoice(cluster, account);
    try {
      binaries = choice.choose(pgBin, installed);
      if (!Files.exists(cluster)) {
        initialize(cluster, binaries, account, !"off".equals(settings.get("fsync")));
      }
      password = storedPassword(claim.dir().resolve("password"));
      port = Loopback.rememberedPort(claim.dir().resolve("port"));
      Map<String, String> all = new LinkedHashMap<>(settings);
      all.put("listen_addresses", Loopback.HOST);
      all.put("port", Integer.toString(port));
      all.put("unix_socket_directories", "");
      server = Postmaster.start(binaries, account, cluster, all, claim.dir().resolve("server.log"));
    } catch (IOException | InterruptedException | RuntimeException e) {
      choice.close();
      throw e;
    }
  }

  /**
   * Starts the server in {@code dataDir}, creating it on first use.
   *
   * @param settings server settings for this run; those that say where to listen are ignored
   */
  public static EmbeddedPostgres start(Path dataDir, Map<String, String> settings) {
    Map<String, String> environment = System.getenv();
    return start(
        dataDir,
        settings,
        environment.getOrDefault("PG_BIN", ""),
        PostgresBinaries.usualFolders(environment));
  }

  static EmbeddedPostgres start(
      Path dataDir, Map<String, String> settings, String pgBin, List<Path> installed) {
    Folders.Claim claim = Folders.claim(dataDir, "PostgreSQL server");
    try {
      return new EmbeddedPostgres(claim, settings, pgBin, installed);
    } catch (IOException | InterruptedException | RuntimeException e) {
      claim.close();
      throw StackException.because("Cannot start PostgreSQL in " + dataDir, e);
    }
  }

  /** Builds the cluster under another name, so that a crash never leaves half of one. */
  private static void initialize(
      Path cluster, PostgresBinaries binaries, ServerAccount account, boolean durable)
      throws IOException, InterruptedException {
    byte[] random = new byte[18];
    new SecureRandom().nextBytes(random);
    String secret = HexFormat.of().formatHex(random) + "\n";
    Folders.writePrivately(cluster.resolveSibling("password"), secret);

    Path draft = cluster.resolveSibling("cluster.new");
    Folders.delete(draft);
    Files.createDirectory(
        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    account.own(draft);
    ServerAccount.Access access = account.access(draft);
    // A shell pipe carries the password: an argument would show in the process list, and the
    // account may be unable to open a file or pipe of ours.
    List<String> initdb =
        new ArrayList<>(
            List.of(
                "/bin/sh",
                "-c",
                "cat | \"$0\" \"$@\"",
                binaries.dir() + "/initdb",
                "--pgdata=" + access.path(),
                "--username=" + USER,
                "--pwfile=/dev/stdin",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=" + utf8Locale()));
    if (!durable) {
      initdb.add("--no-sync");
    }
    Programs.Outcome outcome = Programs.run(access.command(initdb), secret);
    if (!outcome.succeeded()) {
      throw new StackException("Cannot create a database in " + cluster + ":\n" + outcome.output());
    }
    Files.move(draft, cluster);
  }

  /** Under plain C, upper() and lower() know only ASCII. */
  private static String utf8Locale() throws IOException, InterruptedException {
    return Programs.run(List.of("/bin/sh", "-c", "locale -a"))
        .output()
        .lines()
        .filter(name -> name.matches("C\\.(UTF-8|utf8)"))
        .findFirst()
        .orElse("C");
  }

  private static String storedPassword(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new StackException(file + " is missing. Restore it, or choose another data folder.");
    }
    return Files.readString(file).strip();
  }

  public int port() {
    return port;
  }

  /** The superuser. */
  public String user() {
    return USER;
  }

  public String password() {
    return password;
  }

  /** A libpq URI for the database {@code postgres}. It holds the password. */
  public String uri() {
    return "postgresql://" + USER + ":" + password + "@" + Loopback.HOST + ":" + port + "/postgres";
  }

  /** A JDBC URL for the database {@code postgres}. It names the user and holds no password. */
  public String jdbcUrl() {
    return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres?user=" + USER;
  }

  /** The folder of the server's programs. The bundled binaries have no psql in it. */
  public Path binDir() {
    return binaries.dir();
  }

  /** Such as "PostgreSQL 15.18 from /usr/lib/postgresql/15/bin". */
  public String describe() {
    return "PostgreSQL " + binaries.version() + " from " + binaries.origin();
  }

  /** Stops the server and waits until it is gone. The data stays. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try (claim;
          choice) {
        server.stop();
      }
    }
  }
}
