package io.pgchute.stack;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/**
 * The real Kafka broker, with its KRaft controller, in this process and on loopback. Kafka has no
 * supported API for this, so only this class knows the broker's internals.
 */
public final class EmbeddedBroker implements AutoCloseable {
  private static final int NODE = 1;
  private static final String CONTROLLER = "CONTROLLER";
  private static final long MIN_FREE_MIB = 256;

  private final Folders.Claim claim;
  private final KafkaRaftServer server;
  private final int port;
  private boolean closed;

  private EmbeddedBroker(Folders.Claim claim, KafkaRaftServer server, int port) {
    this.claim = claim;
    this.server = server;
    this.port = port;
  }

  /**
   * Starts a broker that keeps its topics in {@code dir}.
   *
   * @param port 0 for any: the one of the last run when that is free
   */
  public static EmbeddedBroker start(Path dir, int port) {
    return start(dir, port, Map.of());
  }

  /** The same, with broker settings that outrank the defaults. */
  public static EmbeddedBroker start(Path dir, int port, Map<String, String> settings) {
    if (port < 0 || port > 0xFFFF) {
      throw new StackException("The Kafka port must be between 0 and 65535, not " + port + ".");
    }
    Folders.Claim claim = Folders.claim(dir, "Kafka broker");
    try {
      requireFreeDisk(claim.dir(), MIN_FREE_MIB);
      int chosen = port == 0 ? Loopback.rememberedPort(claim.dir().resolve("port")) : port;
      if (!Loopback.isFree(chosen)) {
        throw new StackException(
            "The Kafka broker cannot listen on %s:%s. Stop what uses that port, or choose another."
                .formatted(Loopback.HOST, chosen));
      }
      KafkaLocale.makeSafe();
      Path logs = claim.dir().resolve("log");
      Properties all = defaults(logs, chosen);
      all.putAll(settings);
      KafkaConfig config = KafkaConfig.fromProps(all, false);
      format(logs);
      return new EmbeddedBroker(claim, run(config), chosen);
    } catch (Exception e) {
      claim.close();
      throw StackException.because("Cannot start the Kafka broker in " + dir, e);
    }
  }

  /** A broker halts the JVM when it cannot write, so a full disk is best found beforehand. */
  static void requireFreeDisk(Path dir, long neededMib) throws IOException {
    long freeMib = Files.getFileStore(dir).getUsableSpace() >> 20;
    if (freeMib < neededMib) {
      throw new StackException(
          "The Kafka broker needs %s MiB free in %s, which has %s MiB. Free some, or choose another data folder."
              .formatted(neededMib, dir, freeMib));
    }
  }

  private static Properties defaults(Path logs, int port) throws IOException {
    if (logs.toString().contains(",")) {
      throw new StackException("Kafka cannot use a folder with a comma in its path: " + logs);
    }
    int controllerPort = Loopback.freePort();
    while (controllerPort == port) {
      controllerPort = Loopback.freePort();
    }
    String broker = "PLAINTEXT://" + Loopback.HOST + ":" + port;
    String controller = Loopback.HOST + ":" + controllerPort;
    Properties p = new Properties();
    p.put("process.roles", "broker,controller");
    p.put("node.id", Integer.toString(NODE));
    p.put("log.dirs", logs.toString());
    p.put("listeners", broker + "," + CONTROLLER + "://" + controller);
    p.put("advertised.listeners", broker);
    p.put("controller.listener.names", CONTROLLER);
    p.put("controller.quorum.voters", NODE + "@" + controller);
    p.put("auto.create.topics.enable", "false");

    // One node: nothing to replicate to, and no group member worth waiting for.
    p.put("offsets.topic.num.partitions", "1");
    p.put("offsets.topic.replication.factor", "1");
    for (String log : List.of("transaction.state.log", "share.coordinator.state.topic")) {
      p.put(log + ".num.partitions", "1");
      p.put(log + ".replication.factor", "1");
      p.put(log + ".min.isr", "1");
    }
    p.put("group.initial.rebalance.delay.ms", "0");
    // Starting and stopping each take a few heartbeats. After a kill, a start also waits out the
    // last run's session, which is left at 9 s so that a busy machine does not fence the broker.
    p.put("broker.heartbeat.interval.ms", "250");

    tuneForBulk(p);
    return p;
  }

  /** For few clients with messages of about 1 MB, on cores that the worker and database share. */
  private static void tuneForBulk(Properties p) {
    int cores = Runtime.getRuntime().availableProcessors();
    String threads = Integer.toString(Math.max(2, Math.min(8, cores / 2)));
    p.put("num.network.threads", threads);
    p.put("num.io.threads", threads);
    p.put("background.threads", "4");
    p.put("group.coordinator.threads", "1");
    // Segments stay at Kafka's 1 GiB: each one that fills is synced, in competition with the WAL.
    // Batches take much room and expire early, so look for them more often than every 5 minutes.
    p.put("log.retention.check.interval.ms", "30000");
    // The system sizes socket buffers better than Kafka's fixed 100 KiB.
    p.put("socket.send.buffer.bytes", "-1");
    p.put("socket.receive.buffer.bytes", "-1");
    // The default takes 128 MiB of the heap that the worker shares.
    p.put("log.cleaner.dedupe.buffer.size", Integer.toString(4 << 20));
  }

  private static void format(Path logs) throws Exception {
    Path stamp = logs.resolve("meta.properties");
    Properties stored = new Properties();
    if (Files.exists(stamp)) {
      try (Reader reader = Files.newBufferedReader(stamp)) {
        stored.load(reader);
      }
    }
    new Formatter()
        .setPrintStream(
            new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
        .setNodeId(NODE)
        .setClusterId(stored.getProperty("cluster.id", Uuid.randomUuid().toString()))
        .setDirectories(List.of(logs.toString()))
        .setMetadataLogDirectory(logs.toString())
        .setControllerListenerName(CONTROLLER)
        .setIgnoreFormatted(true)
        .run();
  }

  private static KafkaRaftServer run(KafkaConfig config) {
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    try {
      server.startup();
      return server;
    } catch (RuntimeException e) {
      server.shutdown();
      throw e;
    }
  }

  public String bootstrapServers() {
    return Loopback.HOST + ":" + port;
  }

  /** Stops the broker and waits until it is gone. The topics stay. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try (claim) {
        server.shutdown();
        server.awaitShutdown();
      }
    }
  }
}
