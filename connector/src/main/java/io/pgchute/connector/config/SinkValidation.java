package io.pgchute.connector.config;

import io.pgchute.core.result.Text;
import io.pgchute.topics.KafkaSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;

/** Checks a sink connector's settings, and reports each fault on the key that mends it. */
public final class SinkValidation {
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";
  private static final String CONNECTION = "connection.";
  private static final List<String> MODES =
      List.of(
          "*",
          "append",
          "replace",
          "swap",
          "swap-partitions",
          "upsert",
          "ignore",
          Allowance.CREATE,
          Allowance.DROP_INDEXES,
          Allowance.DELETE);
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[\\w.-]+:[^}]+}");

  private final Findings findings;

  private SinkValidation(Findings findings) {
    this.findings = findings;
  }

  public static Config validate(Map<String, String> properties) {
    Findings findings = new Findings(properties);
    SinkValidation validation = new SinkValidation(findings);
    validation.checkPlaceholders();
    validation.checkNames();
    validation.checkLists();
    validation.checkFramework();
    validation.checkClient();
    if (findings.areSound(CONNECTION)) {
      Logins.tryDatabase(findings);
    }
    if (findings.areSound(SinkKeys.KAFKA)) {
      Logins.tryBroker(findings);
    }
    return findings.toConfig();
  }

  /** Connect leaves one that it cannot fill as it is, and it would pass for a wrong password. */
  private void checkPlaceholders() {
    for (String key : findings.properties().keySet()) {
      boolean ours = key.startsWith(CONNECTION) || key.startsWith(SinkKeys.KAFKA);
      if (ours && PLACEHOLDER.matcher(findings.given(key)).find()) {
        findings.fault(
            key,
            "The worker has no value for its placeholder. Check the worker's config.providers, and"
                + " that the provider has that entry and allows it.");
      }
    }
  }

  private void checkNames() {
    String name = findings.properties().get(SinkKeys.NAME);
    if (name != null) {
      findings.attempt(SinkKeys.NAME, () -> KafkaSettings.checkName("connector", name.strip()));
    }
    String prefix = Objects.toString(findings.parsed(SinkKeys.PREFIX), "");
    findings.attempt(SinkKeys.PREFIX, () -> KafkaSettings.checkName("prefix", prefix));
    if (findings.isSound(SinkKeys.PREFIX) && !findings.given("topics").equals(prefix + ".chunks")) {
      findings.fault("topics", "It must be " + prefix + ".chunks, as topic.prefix says.");
    }
  }

  private void checkLists() {
    for (String key : List.of(SinkKeys.TABLES, SinkKeys.FUNCTIONS)) {
      findings.list(key).forEach(pattern -> findings.attempt(key, () -> NamePattern.of(pattern)));
    }
    for (String key : List.of(SinkKeys.TABLES, SinkKeys.MODES, SinkKeys.BOOTSTRAP)) {
      if (findings.list(key).isEmpty() && findings.isSound(key)) {
        findings.fault(key, "It must not be empty.");
      }
    }
    for (String mode : findings.list(SinkKeys.MODES)) {
      if (!MODES.contains(mode)) {
        String known = String.join(", ", MODES);
        findings.fault(SinkKeys.MODES, Text.quoted(mode) + " is none of " + known + ".");
      }
    }
  }

  /** Each of these would let Connect change or drop a chunk, or fail a task over a foreign one. */
  private void checkFramework() {
    for (String key : List.of("key.converter", "value.converter", "header.converter")) {
      String converter = findings.given(key);
      boolean mayBeUnset = key.startsWith("header") && converter.isEmpty();
      if (!mayBeUnset && !List.of(BYTES, "ByteArrayConverter").contains(converter)) {
        findings.fault(key, "It must be " + BYTES + ".");
      }
    }
    if (!findings.given("transforms").isEmpty()) {
      findings.fault("transforms", "pgchute takes none: a transform could change or drop a chunk.");
    }
    if (findings.given("errors.tolerance").equalsIgnoreCase("all")) {
      findings.fault(
          "errors.tolerance", "It must be none: a bad row fails its load, and never a task.");
    }
  }

  private void checkClient() {
    for (String address : findings.list(SinkKeys.BOOTSTRAP)) {
      if (!address.matches(".+:[0-9]{1,5}") && findings.isSound(SinkKeys.BOOTSTRAP)) {
        findings.fault(SinkKeys.BOOTSTRAP, Text.quoted(address) + " must be HOST:PORT.");
      }
    }
    Map<String, String> client = SinkSettings.client(findings.properties());
    for (ConfigDef keys :
        List.of(
            AdminClientConfig.configDef(),
            ProducerConfig.configDef(),
            ConsumerConfig.configDef())) {
      for (ConfigValue value : keys.validate(client)) {
        String key = SinkKeys.KAFKA + value.name();
        if (client.containsKey(value.name()) && findings.isSound(key)) {
          value.errorMessages().stream().limit(1).forEach(message -> findings.fault(key, message));
        }
      }
    }
  }
}
