package io.pgchute.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What a reader of the figures needs to know about where they were measured. */
final class Machine {
  private Machine() {}

  /** The load average shows whether the machine was quiet, so ask before any work starts. */
  static String describe(Path dataFolder) throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %.0f GiB, %s %s, data on %s, Java %s, load average %.2f at the start",
        system.getAvailableProcessors(),
        processor(),
        system.getTotalMemorySize() / (double) (1L << 30),
        system.getName(),
        system.getVersion(),
        Files.getFileStore(dataFolder).type(),
        System.getProperty("java.version"),
        system.getSystemLoadAverage());
  }

  private static String processor() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    List<String> lines = Files.isReadable(info) ? Files.readAllLines(info) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
