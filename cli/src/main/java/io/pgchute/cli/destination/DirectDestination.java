package io.pgchute.cli.destination;

import io.pgchute.cli.output.Secrets;
import io.pgchute.cli.output.Shell;
import io.pgchute.core.connection.Database;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.route.Route;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The database that --db and the PG* variables name. */
final class DirectDestination implements Destination {
  private final @Nullable String target;
  private final Database database;

  DirectDestination(@Nullable String target, Map<String, String> environment) {
    this.target = target;
    this.database = Database.resolve(target, environment);
  }

  @Override
  public Route open() {
    return DirectRoute.requiringLedger(database);
  }

  @Override
  public Route openPreferringLedger() {
    return DirectRoute.preferringLedger(database);
  }

  @Override
  public boolean carriesLoadsOn() {
    return false;
  }

  @Override
  public String describe() {
    return "the ledger of " + database.describe();
  }

  @Override
  public String flags() {
    return target == null ? "" : " --db " + Shell.word(Secrets.strippedFrom(target));
  }
}
