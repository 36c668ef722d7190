package io.pgchute.benchmarks;

import io.pgchute.stack.StackException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import picocli.CommandLine;

/** The entry point of {@code bin/benchmark}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    try {
      Options options = Options.parse(arguments);
      if (options.help) {
        CommandLine.usage(new Options(), System.out);
      } else {
        run(options, Path.of(System.getProperty("pgchute.root", "")).toAbsolutePath());
      }
    } catch (CommandLine.ParameterException e) {
      fail(2, e.getMessage() + " See --help.");
    } catch (BenchmarkException | StackException e) {
      fail(1, "FAILED: " + e.getMessage());
    } catch (IOException | SQLException e) {
      fail(1, "FAILED: " + e);
    }
  }

  private static void run(Options options, Path checkout)
      throws IOException, InterruptedException, SQLException {
    // Not the system's temporary folder, which is often in memory, where fsync costs nothing.
    Path folder = Objects.requireNonNullElse(options.work, checkout.resolve("benchmarks/target"));
    try (Workspace workspace = new Workspace(folder, options.work != null)) {
      Runtime.getRuntime().addShutdownHook(new Thread(workspace::close));
      Comparison comparison = new Comparison(options, checkout.resolve("bin/pgchute"), workspace);
      comparison.run(System.out);
    }
  }

  private static void fail(int status, String message) {
    System.err.println("benchmark: " + message);
    System.exit(status);
  }
}
