package io.pgchute.faults;

import io.pgchute.stack.EmbeddedBroker;
import java.nio.file.Path;
import java.util.Map;

/** The broker's process. Its arguments are a folder and a port, and it runs until it is killed. */
final class BrokerMain {
  // A broker that comes back waits out its last session, and a worker may ask for a short one.
  private static final Map<String, String> SETTINGS =
      Map.of("broker.session.timeout.ms", "3000", "group.min.session.timeout.ms", "1000");

  private BrokerMain() {}

  public static void main(String[] arguments) throws InterruptedException {
    EmbeddedBroker broker =
        EmbeddedBroker.start(Path.of(arguments[0]), Integer.parseInt(arguments[1]), SETTINGS);
    try (broker) {
      Thread.currentThread().join();
    }
  }
}
