package io.pgchute.core.connection;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One entry of the host list.
 *
 * @param host a name, an address, or the folder of a Unix socket
 * @param address the numeric address that {@code hostaddr} puts in place of a look-up, or empty
 * @param usualFolder whether the host is a folder that is searched when no host is given
 */
record Endpoint(String host, String address, int port, boolean usualFolder) {
  static List<Endpoint> listOf(Settings settings, List<String> socketFolders) {
    List<String> hosts = split(settings.get(Keyword.HOST));
    List<String> addresses = split(settings.get(Keyword.HOSTADDR));
    List<String> ports = split(settings.get(Keyword.PORT));
    int count = Math.max(1, Math.max(hosts.size(), addresses.size()));
    if (!hosts.isEmpty() && !addresses.isEmpty() && hosts.size() != addresses.size()) {
      throw Settings.wrong("host and hostaddr must have the same number of entries");
    }
    if (ports.size() > 1 && ports.size() != count) {
      throw Settings.wrong("port must have one entry, or one for each host");
    }
    List<Endpoint> endpoints = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int port = port(entry(ports, ports.size() == 1 ? 0 : i));
      endpoints.add(of(entry(hosts, i), entry(addresses, i), port, socketFolders));
    }
    return List.copyOf(endpoints);
  }

  static boolean isNumeric(String host) {
    String octet = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    return host.matches(
        "(" + octet + "\\.){3}" + octet + "|(\\p{XDigit}*:){2,}[\\p{XDigit}.]*(%[\\w.-]+)?");
  }

  boolean isSocket() {
    return address.isEmpty() && host.startsWith("/");
  }

  Path socketFile() {
    return socketFile(host, port);
  }

  /** Whether a password file's host field means this entry. */
  boolean isCalled(String name) {
    return name.equals(host) || (name.equals("localhost") && usualFolder);
  }

  String describe() {
    return (isNumeric(host) && host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }

  private static Endpoint of(String host, String address, int port, List<String> socketFolders) {
    if (!address.isEmpty() && !isNumeric(address)) {
      throw Settings.wrong("hostaddr must be a numeric IP address");
    }
    if (host.startsWith("@")) {
      throw Settings.wrong("sockets in the abstract namespace are not supported");
    }
    if (host.startsWith("/")) {
      Settings.path(host); // A path that cannot be used is reported now.
    } else if (!isNumeric(host) && host.matches("(?s).*[\\s:@/=].*")) {
      throw Settings.wrong("host must be a name, an address or a folder's absolute path");
    }
    String given = host.isEmpty() ? address : host;
    String name = given.isEmpty() ? defaultHost(port, socketFolders) : given;
    return new Endpoint(name, address, port, socketFolders.contains(name));
  }

  private static String defaultHost(int port, List<String> socketFolders) {
    return socketFolders.stream()
        .filter(folder -> Files.exists(socketFile(folder, port)))
        .findFirst()
        .orElse("localhost");
  }

  private static Path socketFile(String folder, int port) {
    return Settings.path(folder + "/.s.PGSQL." + port);
  }

  private static int port(String text) {
    if (text.isEmpty()) {
      return 5432;
    }
    int port = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > 65535) {
      throw Settings.wrong("port (or PGPORT) must be a number from 1 to 65535");
    }
    return port;
  }

  private static List<String> split(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
  }

  private static String entry(List<String> list, int index) {
    return index < list.size() ? list.get(index).strip() : "";
  }
}
