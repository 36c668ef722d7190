package io.pgchute.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder with {@code initdb} and {@code postgres} in it.
 *
 * @param origin where they came from, in words for the user
 */
record PostgresBinaries(Path dir, String version, String origin) {
  private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d\\S*)");

  String major() {
    return version.replaceFirst("\\D.*", "");
  }

  /** Empty unless the folder holds both programs and the server runs on this machine. */
  static Optional<PostgresBinaries> in(Path folder) throws IOException, InterruptedException {
    if (!Files.isExecutable(folder.resolve("initdb"))
        || !Files.isExecutable(folder.resolve("postgres"))) {
      return Optional.empty();
    }
    Path dir = folder.resolve("initdb").toRealPath().resolveSibling("");
    Matcher version =
        VERSION.matcher(Programs.run(List.of(dir + "/postgres", "--version")).output());
    return version.find()
        ? Optional.of(new PostgresBinaries(dir, version.group(1), dir.toString()))
        : Optional.empty();
  }

  /** The folders where installed binaries may be, best first. */
  static List<Path> usualFolders(Map<String, String> environment) {
    List<Path> folders = new ArrayList<>(Programs.path(environment).toList());
    folders.addAll(versioned("/usr/lib/postgresql", ""));
    folders.addAll(versioned("/usr", "pgsql-"));
    for (String variable : List.of("CONDA_PREFIX", "MAMBA_ROOT_PREFIX")) {
      if (environment.containsKey(variable)) {
        folders.add(Path.of(environment.get(variable), "bin"));
      }
    }
    for (String conda : List.of("miniforge3", "micromamba", "miniconda3")) {
      folders.add(Path.of(System.getProperty("user.home"), conda, "bin"));
    }
    folders.add(Path.of("/opt/conda/bin"));
    for (String brew : List.of("/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew")) {
      folders.addAll(versioned(brew + "/opt", "postgresql"));
    }
    return folders;
  }

  private static List<Path> versioned(String parent, String prefix) {
    try (Stream<Path> children = Files.list(Path.of(parent))) {
      return children
          .filter(child -> child.getFileName().toString().startsWith(prefix))
          .sorted(Comparator.comparing(PostgresBinaries::number).reversed())
          .map(child -> child.resolve("bin"))
          .toList();
    } catch (IOException absent) {
      return List.of();
    }
  }

  private static int number(Path folder) {
    Matcher digits = Pattern.compile("\\d{1,3}").matcher(folder.getFileName().toString());
    return digits.find() ? Integer.parseInt(digits.group()) : 0;
  }
}
