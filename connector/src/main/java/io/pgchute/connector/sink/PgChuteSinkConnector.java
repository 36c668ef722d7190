package io.pgchute.connector.sink;

import io.pgchute.connector.config.SinkKeys;
import io.pgchute.connector.config.SinkSettings;
import io.pgchute.connector.config.SinkValidation;
import io.pgchute.core.result.LoadException;
import io.pgchute.topics.TopicLayout;
import io.pgchute.topics.Topics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkConnector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads PostgreSQL from pgchute's topics: every task parses, and task 0 also coordinates. */
public final class PgChuteSinkConnector extends SinkConnector {
  static final String TASK_INDEX = "task.index";

  private static final Logger LOG = LoggerFactory.getLogger(PgChuteSinkConnector.class);

  private Map<String, String> properties = Map.of();

  static String release() {
    String version = PgChuteSinkConnector.class.getPackage().getImplementationVersion();
    return Objects.requireNonNullElse(version, "0.0.0");
  }

  @Override
  public String version() {
    return release();
  }

  @Override
  public ConfigDef config() {
    return SinkKeys.definition();
  }

  @Override
  public Config validate(Map<String, String> given) {
    return SinkValidation.validate(given);
  }

  @Override
  public void start(Map<String, String> given) {
    properties = new HashMap<>(given);
    // Before any task subscribes, or the broker might make the chunks topic with one partition.
    try (Topics topics = new Topics(SinkSettings.of(given).kafka())) {
      topics.create(List.of(), TopicLayout.DEFAULT);
    } catch (LoadException e) {
      if (!e.code().isOutage()) {
        throw new ConnectException(e.getMessage());
      }
      LOG.warn("{} The coordinator will try again.", e.getMessage());
    }
  }

  @Override
  public Class<? extends Task> taskClass() {
    return PgChuteSinkTask.class;
  }

  /** Secrets stay under their own keys, where Connect puts a provider's placeholder back. */
  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    List<Map<String, String>> configs = new ArrayList<>();
    for (int index = 0; index < maxTasks; index++) {
      Map<String, String> config = new HashMap<>(properties);
      config.put(TASK_INDEX, Integer.toString(index));
      configs.add(config);
    }
    return configs;
  }

  @Override
  public void stop() {
    // The tasks hold everything that runs.
  }
}
