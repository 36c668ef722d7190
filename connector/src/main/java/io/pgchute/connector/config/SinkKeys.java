package io.pgchute.connector.config;

import io.pgchute.topics.KafkaSettings;
import java.net.URL;
import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;

/** The sink connector's keys. None is ever renamed. */
public final class SinkKeys {
  static final String URL = "connection.url";
  static final String USER = "connection.user";
  static final String PASSWORD = "connection.password";
  static final String KAFKA = "kafka.";
  static final String BOOTSTRAP = "kafka.bootstrap.servers";
  static final String PREFIX = "topic.prefix";
  static final String TABLES = "tables.allowed";
  static final String MODES = "modes.allowed";
  static final String FUNCTIONS = "functions.allowed";
  static final String START_FROM = "start.from";
  static final String COPY_OF = "copy.of";
  static final String MAX_LOADS = "loads.max";
  static final String MAX_LANES = "lanes.max";
  static final String BATCH_WAIT = "batch.wait.ms";

  /** Connect's own key for the connector's name. */
  static final String NAME = "name";

  private SinkKeys() {}

  public static ConfigDef definition() {
    return pace(limits(connections(new ConfigDef())));
  }

  private static ConfigDef connections(ConfigDef keys) {
    return keys.define(
            URL,
            ConfigDef.Type.PASSWORD,
            ConfigDef.NO_DEFAULT_VALUE,
            Importance.HIGH,
            "The database: a JDBC URL, a libpq URI or a key=value string. Files that it names are"
                + " read on the worker.")
        .define(
            USER,
            ConfigDef.Type.STRING,
            null,
            Importance.HIGH,
            "The role. It outranks one in the URL.")
        .define(
            PASSWORD,
            ConfigDef.Type.PASSWORD,
            null,
            Importance.HIGH,
            "Its password. Give it through a config provider, since Connect's REST API shows a"
                + " literal one.")
        .define(
            BOOTSTRAP,
            ConfigDef.Type.LIST,
            ConfigDef.NO_DEFAULT_VALUE,
            Importance.HIGH,
            "The brokers for the connector's own clients. Every key that starts with kafka. goes to"
                + " them, so repeat the worker's security settings that way.")
        .define(
            PREFIX,
            ConfigDef.Type.STRING,
            KafkaSettings.DEFAULT_PREFIX,
            Importance.MEDIUM,
            "The start of the topics' names. The topics setting must be <prefix>.chunks.");
  }

  private static ConfigDef limits(ConfigDef keys) {
    return keys.define(
            TABLES,
            ConfigDef.Type.LIST,
            ConfigDef.NO_DEFAULT_VALUE,
            Importance.HIGH,
            "The tables that loads may write, as schema.table patterns with * and ?. A wildcard"
                + " never matches the ledger's schema or PostgreSQL's own.")
        .define(
            MODES,
            ConfigDef.Type.LIST,
            List.of("append"),
            Importance.MEDIUM,
            "The modes that loads may use; also create, drop-indexes and delete-matching, if they"
                + " may create tables, drop or rebuild indexes, or delete rows. * stands for all.")
        .define(
            FUNCTIONS,
            ConfigDef.Type.LIST,
            List.of(),
            Importance.LOW,
            "The functions that loads may name in filter, as schema.function patterns.")
        .define(
            START_FROM,
            ConfigDef.Type.STRING,
            null,
            ConfigDef.ValidString.in("beginning", "now", null),
            Importance.MEDIUM,
            "beginning or now: whether a database that is new to this connector takes the loads that"
                + " the topics hold already. It is required only then.")
        .define(
            COPY_OF,
            ConfigDef.Type.LIST,
            List.of(),
            Importance.LOW,
            "Other connectors whose loads this one applies too. It is needed for a copy of a"
                + " database whose publishers name their connector.");
  }

  private static ConfigDef pace(ConfigDef keys) {
    return keys.define(
            MAX_LOADS,
            ConfigDef.Type.INT,
            4,
            ConfigDef.Range.between(1, 256),
            Importance.LOW,
            "How many loads, each into a different table, are written at once.")
        .define(
            MAX_LANES,
            ConfigDef.Type.INT,
            4,
            ConfigDef.Range.between(1, 1024),
            Importance.LOW,
            "How many lanes a load may have. One that asks for more gets this many, with a note.")
        .define(
            BATCH_WAIT,
            ConfigDef.Type.INT,
            3000,
            ConfigDef.Range.atLeast(0),
            Importance.LOW,
            "How long a load waits for a task's batch before the coordinator parses the chunk.");
  }
}
