package io.pgchute.cli.local;

import io.pgchute.cli.output.Terminal;
import io.pgchute.cli.process.Stop;
import io.pgchute.core.connection.Database;
import io.pgchute.core.result.LoadException;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.message.Status;
import io.pgchute.topics.read.Log;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;

/** What a starting stack waits for. A signal ends each wait. */
final class Waits {
  private static final Duration FOR_TASKS = Duration.ofSeconds(20);
  private static final String GROUP = "connect-" + LocalStack.CONNECTOR;

  private Waits() {}

  /** Says why it waits, once for each reason. Returns whether the database answered. */
  static boolean forDatabase(Database database, Terminal terminal, Stop stop)
      throws InterruptedException {
    String said = "";
    while (!stop.isRequested()) {
      try {
        database.connect("pgchute serve").close();
        return true;
      } catch (LoadException | SQLException e) {
        String why = "Waiting: " + e.getMessage();
        if (!why.equals(said)) {
          terminal.say(why);
        }
        said = why;
      }
      stop.await(Duration.ofSeconds(1));
    }
    return false;
  }

  /**
   * Until every task has its partitions, or long enough. Loads would succeed before that, but
   * slowly, with the coordinator parsing alone.
   */
  static void forTasks(KafkaSettings kafka, int tasks, Runnable healthCheck, Stop stop)
      throws InterruptedException {
    long deadline = System.nanoTime() + FOR_TASKS.toNanos();
    Map<String, Object> settings = new HashMap<>(kafka.client());
    try (Admin admin = Admin.create(settings)) {
      do {
        healthCheck.run();
      } while (!haveJoined(admin, tasks)
          && System.nanoTime() - deadline < 0
          && !stop.await(Duration.ofMillis(50)));
    }
  }

  /** Until the coordinator has its ledger and says that it takes loads. */
  static void forCoordinator(Log<Status> status, Runnable healthCheck, Stop stop) {
    AtomicBoolean takesLoads = new AtomicBoolean();
    while (!takesLoads.get() && !stop.isRequested()) {
      healthCheck.run();
      status.poll(
          Duration.ofMillis(100),
          (offset, message) -> {
            if (message instanceof Status.Health health
                && health.connector().equals(LocalStack.CONNECTOR)) {
              takesLoads.set(health.problem() == null);
            }
          });
    }
  }

  private static boolean haveJoined(Admin admin, int tasks) throws InterruptedException {
    try {
      ConsumerGroupDescription group =
          admin.describeConsumerGroups(List.of(GROUP)).all().get().get(GROUP);
      return group != null
          && group.groupState() == GroupState.STABLE
          && group.members().size() == tasks;
    } catch (ExecutionException e) {
      // There is no such group until the first task has joined.
      return false;
    }
  }
}
