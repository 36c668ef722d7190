package io.pgchute.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which binaries run a cluster. */
final class PostgresChoice implements AutoCloseable {
  private final Path cluster;
  private final ServerAccount account;

  /** Null for a cluster that is yet to be made. */
  private final @Nullable String major;

  PostgresChoice(Path cluster, ServerAccount account) throws IOException {
    this.cluster = cluster;
    this.account = account;
    Path stamp = cluster.resolve("PG_VERSION");
    this.major = Files.exists(stamp) ? Files.readString(stamp).strip() : null;
  }

  PostgresBinaries choose(Map<String, String> environment)
      throws IOException, InterruptedException {
    String named = environment.getOrDefault("PG_BIN", "");
    if (!named.isEmpty()) {
      PostgresBinaries binaries =
          PostgresBinaries.in(Path.of(named))
              .orElseThrow(
                  () ->
                      new StackException(
                          "PG_BIN is " + named + ", which has no working initdb and postgres."));
      if (fits(binaries)) {
        return requireUsable(binaries);
      }
    }
    for (Path folder : PostgresBinaries.usualFolders(environment)) {
      Optional<PostgresBinaries> found = PostgresBinaries.in(folder).filter(this::fits);
      if (found.isPresent() && account.canUse(found.get().dir().resolve("postgres"))) {
        return found.get();
      }
    }
    return bundled().filter(this::fits).orElseThrow(this::noneFound);
  }

  private Optional<PostgresBinaries> bundled() {
    return Optional.empty();
  }

  private boolean fits(PostgresBinaries binaries) {
    return major == null || major.equals(binaries.major());
  }

  private PostgresBinaries requireUsable(PostgresBinaries binaries)
      throws IOException, InterruptedException {
    if (!account.canUse(binaries.dir().resolve("postgres"))) {
      throw new StackException(
          "PostgreSQL must run as %s, who cannot read %s. Move it, or run this as an ordinary user."
              .formatted(account.user(), binaries.dir()));
    }
    return binaries;
  }

  private StackException noneFound() {
    String what =
        major == null
            ? "No PostgreSQL server was found."
            : cluster + " needs PostgreSQL " + major + ", which was not found.";
    return new StackException(what + " Install it, or set PG_BIN to the folder with its initdb.");
  }

  @Override
  public void close() {}
}
