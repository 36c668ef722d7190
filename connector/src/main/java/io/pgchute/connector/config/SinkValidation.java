package io.pgchute.connector.config;

import io.pgchute.core.connection.Database;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.topics.KafkaSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** Checks a sink connector's settings, and reports each fault on the key that mends it. */
public final class SinkValidation {
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";
  private static final List<String> MODES =
      List.of("*", "append", "replace", "swap", "swap-partitions", "upsert", "ignore");

  private final Map<String, String> properties;
  private final Map<String, ConfigValue> values = new LinkedHashMap<>();

  private SinkValidation(Map<String, String> properties) {
    this.properties = properties;
    SinkKeys.definition().validate(properties).forEach(value -> values.put(value.name(), value));
  }

  public static Config validate(Map<String, String> properties) {
    SinkValidation validation = new SinkValidation(properties);
    validation.checkNames();
    validation.checkLists();
    validation.checkFramework();
    validation.checkClient();
    validation.checkDatabase();
    return new Config(new ArrayList<>(validation.values.values()));
  }

  private void checkNames() {
    if (properties.get(SinkKeys.NAME) != null) {
      attempt(SinkKeys.NAME, () -> KafkaSettings.checkName("connector", given(SinkKeys.NAME)));
    }
    String prefix = Objects.toString(parsed(SinkKeys.PREFIX), "");
    attempt(SinkKeys.PREFIX, () -> KafkaSettings.checkName("prefix", prefix));
    if (!given("topics").equals(prefix + ".chunks")) {
      fault("topics", "It must be " + Text.printable(prefix) + ".chunks, as topic.prefix says.");
    }
  }

  private void checkLists() {
    for (String key : List.of(SinkKeys.TABLES, SinkKeys.FUNCTIONS)) {
      list(key).forEach(pattern -> attempt(key, () -> NamePattern.of(pattern)));
    }
    for (String key : List.of(SinkKeys.TABLES, SinkKeys.MODES, SinkKeys.BOOTSTRAP)) {
      if (list(key).isEmpty() && isSound(key)) {
        fault(key, "It must not be empty.");
      }
    }
    for (String mode : list(SinkKeys.MODES)) {
      if (!MODES.contains(mode)) {
        fault(SinkKeys.MODES, Text.quoted(mode) + " is none of " + String.join(", ", MODES) + ".");
      }
    }
  }

  /** Each of these would let Connect change or drop a chunk, or fail a task over a foreign one. */
  private void checkFramework() {
    for (String key : List.of("key.converter", "value.converter", "header.converter")) {
      boolean mayBeUnset = key.startsWith("header") && given(key).isEmpty();
      if (!mayBeUnset && !List.of(BYTES, "ByteArrayConverter").contains(given(key))) {
        fault(key, "It must be " + BYTES + ".");
      }
    }
    if (!given("transforms").isEmpty()) {
      fault("transforms", "pgchute takes none: a transform could change or drop a chunk.");
    }
    if (given("errors.tolerance").equalsIgnoreCase("all")) {
      fault("errors.tolerance", "It must be none: a bad row fails its load, and never a task.");
    }
  }

  private void checkClient() {
    for (ConfigValue value :
        AdminClientConfig.configDef().validate(SinkSettings.client(properties))) {
      String key = SinkKeys.KAFKA + value.name();
      if (properties.containsKey(key) && isSound(key)) {
        value.errorMessages().forEach(message -> fault(key, message));
      }
    }
  }

  /** A server that refuses the login is a fault. One that is away is not: the connector waits. */
  private void checkDatabase() {
    if (!(parsed(SinkKeys.URL) instanceof Password url)) {
      return;
    }
    Database database;
    try {
      database =
          SinkSettings.database(
              url, (String) parsed(SinkKeys.USER), (Password) parsed(SinkKeys.PASSWORD));
    } catch (LoadException e) {
      fault(SinkKeys.URL, e.getMessage());
      return;
    }
    try (Connection connection = database.connect("pgchute:validate")) {
      connection.getCatalog();
    } catch (LoadException | SQLException e) {
      switch (sqlState(e)) {
        case "28P01" -> fault(keyOrUrl(SinkKeys.PASSWORD), e.getMessage());
        case "28000" -> fault(keyOrUrl(SinkKeys.USER), e.getMessage());
        case "3D000" -> fault(SinkKeys.URL, e.getMessage());
        default -> {}
      }
    }
  }

  private static String sqlState(Throwable failure) {
    for (Throwable link = failure; link != null; link = link.getCause()) {
      if (link instanceof SQLException sql && sql.getSQLState() != null) {
        return sql.getSQLState();
      }
    }
    return "";
  }

  private String keyOrUrl(String key) {
    return given(key).isEmpty() ? SinkKeys.URL : key;
  }

  private void attempt(String key, Runnable check) {
    try {
      check.run();
    } catch (LoadException e) {
      fault(key, e.getMessage());
    }
  }

  private void fault(String key, @Nullable String message) {
    values.computeIfAbsent(key, ConfigValue::new).addErrorMessage(message);
  }

  private boolean isSound(String key) {
    ConfigValue value = values.get(key);
    return value == null || value.errorMessages().isEmpty();
  }

  private String given(String key) {
    return Objects.toString(properties.get(key), "").strip();
  }

  private @Nullable Object parsed(String key) {
    return Objects.requireNonNull(values.get(key)).value();
  }

  private List<String> list(String key) {
    return parsed(key) instanceof List<?> items
        ? items.stream().map(String::valueOf).toList()
        : List.of();
  }
}
