package io.pgchute.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.BriefJvm;
import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The command, with a file of Kafka client settings and variables of its own. */
record Pgchute(Path dir, Path settings, String broker, Map<String, String> environment) {
  /** On a busy machine, a JVM that is still starting can use up the usual 10 seconds. */
  private static final String PATIENT = "\ndefault.api.timeout.ms=120000\n";

  record Ended(String out, String err) {
    JsonObject json() {
      return JsonObject.parse(out);
    }
  }

  /** Runs a line of plain words to its end, which must have that exit code. */
  Ended run(String line, int exitCode) throws IOException {
    Path patient =
        Files.writeString(dir.resolve("client.properties"), Files.readString(settings) + PATIENT);
    List<String> command = new ArrayList<>();
    command.add(Shipped.root().resolve("bin/pgchute").toString());
    command.addAll(List.of(line.split(" ")));
    command.addAll(List.of("--json", "--kafka", broker, "--kafka-config", patient.toString()));
    Path out = dir.resolve("stdout");
    Path err = dir.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
    builder.environment().put("PGCHUTE_OPTS", BriefJvm.LINE);
    builder.environment().putAll(environment);
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.onExit().completeOnTimeout(process, 3, TimeUnit.MINUTES).join();
    process.destroyForcibly().onExit().join();
    Ended ended = new Ended(Files.readString(out), Files.readString(err));
    assertThat(process.exitValue()).as("exit code of %s: %s", line, ended).isEqualTo(exitCode);
    return ended;
  }

  /** Drops rows 1 to {@code rows} for a table {@code (id, v)}, and has the bridge take them. */
  JsonObject drop(String table, int rows) throws IOException {
    StringBuilder text = new StringBuilder("id,v\n");
    for (int id = 1; id <= rows; id++) {
      text.append(id).append(",the value of row ").append(id).append('\n');
    }
    Path folder = Files.createDirectories(dir.resolve("inbox").resolve(table));
    Files.writeString(folder.resolve("rows.csv"), text);
    return run("watch inbox --once --ready rename --profile", 0).json();
  }
}
