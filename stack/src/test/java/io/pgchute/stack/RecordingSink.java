package io.pgchute.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;

/** Notes each value that it gets, after its label. The word "fail" in either place fails it. */
public final class RecordingSink extends SinkConnector {
  static final List<String> RECEIVED = new CopyOnWriteArrayList<>();
  static final AtomicInteger RUNNING_TASKS = new AtomicInteger();

  private Map<String, String> settings;

  @Override
  public void start(Map<String, String> given) {
    if (given.get("label").equals("fail-connector")) {
      throw new ConnectException("the connector is unwell");
    }
    settings = given;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return Recorder.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int count) {
    return Collections.nCopies(count, settings);
  }

  @Override
  public void stop() {}

  @Override
  public ConfigDef config() {
    return new ConfigDef().define("label", ConfigDef.Type.STRING, ConfigDef.Importance.HIGH, "");
  }

  @Override
  public String version() {
    return "1";
  }

  public static final class Recorder extends SinkTask {
    private String label;

    @Override
    public void start(Map<String, String> settings) {
      if (settings.get("label").equals("fail-task")) {
        throw new ConnectException("the task is unwell", new IllegalStateException("detail"));
      }
      label = settings.get("label");
      RUNNING_TASKS.incrementAndGet();
    }

    @Override
    public void put(Collection<SinkRecord> records) {
      for (SinkRecord record : records) {
        String value = new String((byte[]) record.value(), UTF_8);
        if (value.equals("fail")) {
          throw new ConnectException("the message is unwelcome");
        }
        RECEIVED.add(label + " " + value);
      }
    }

    @Override
    public void stop() {
      if (label != null) {
        RUNNING_TASKS.decrementAndGet();
      }
    }

    @Override
    public String version() {
      return "1";
    }
  }
}
