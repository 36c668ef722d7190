package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.result.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a service: in the user's file first, then in the system's. */
final class ServiceFile {
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/etc/postgresql-common", "/etc/sysconfig/pgsql", "/etc");

  private ServiceFile() {}

  static Map<Keyword, String> lookUp(String service, Path home, Map<String, String> environment) {
    String named = environment.getOrDefault("PGSERVICEFILE", "");
    Path own = named.isEmpty() ? home.resolve(".pg_service.conf") : Settings.path(named);
    Map<Keyword, String> found = !named.isEmpty() || Files.exists(own) ? read(own, service) : null;
    String system = environment.getOrDefault("PGSYSCONFDIR", "");
    for (String folder : system.isEmpty() ? SYSTEM_FOLDERS : List.of(system)) {
      Path file = Settings.path(folder + "/pg_service.conf");
      if (found == null && Files.exists(file)) {
        found = read(file, service);
      }
    }
    if (found == null) {
      throw Settings.wrong(
          "the service " + Text.quoted(service) + " is not in " + own + " or the system's file");
    }
    return found;
  }

  private static @Nullable Map<Keyword, String> read(Path file, String service) {
    List<String> lines = lines(file);
    Map<Keyword, String> values = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.startsWith("[") && values != null) {
        break;
      } else if (line.startsWith("[" + service + "]")) {
        values = new EnumMap<>(Keyword.class);
      } else if (values != null && !line.isEmpty() && !line.startsWith("#")) {
        String[] pair = line.split("=", 2);
        Keyword keyword = pair.length == 2 ? Keyword.named(pair[0]) : null;
        if (keyword == null || keyword == Keyword.SERVICE) {
          throw Settings.wrong(
              file + ":" + (i + 1) + " must be keyword=value, with a keyword other than service");
        }
        values.putIfAbsent(keyword, pair[1]);
      }
    }
    return values;
  }

  private static List<String> lines(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8).lines().toList();
    } catch (IOException e) {
      throw Settings.wrong("the service file " + file + " cannot be read");
    }
  }
}
