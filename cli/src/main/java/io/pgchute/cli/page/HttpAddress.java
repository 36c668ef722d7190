package io.pgchute.cli.page;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the page listens.
 *
 * @param host a name or an address, an IPv6 one in brackets
 * @param port 0 for any that is free
 */
public record HttpAddress(String host, int port) {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String NUMERIC = "[0-9]+(?:\\.[0-9]+){3}|\\[[\\p{XDigit}:.]+]";
  private static final Pattern FORM =
      Pattern.compile("(?:(" + NUMERIC + "|[\\w.-]+):)?([0-9]{1,5})");

  public static final HttpAddress ANY_LOOPBACK_PORT = new HttpAddress(LOOPBACK, 0);

  /** Reads {@code [HOST:]PORT}, or throws what it must be. */
  public static HttpAddress parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new IllegalArgumentException(
          "must be a port from 0 to 65535, alone or after a host, as in 0.0.0.0:8080");
    }
    String host = parts.group(1);
    return new HttpAddress(host == null ? LOOPBACK : host, Integer.parseInt(parts.group(2)));
  }

  /** An address for a browser on this machine. */
  String url(InetSocketAddress bound) {
    InetAddress address = bound.getAddress();
    boolean six = address instanceof Inet6Address && host.startsWith("[");
    String name = !address.isAnyLocalAddress() ? host : six ? "[::1]" : LOOPBACK;
    return "http://" + name + ":" + bound.getPort() + "/";
  }

  /**
   * Whether a request's Host header is one that no other site can have. A site can point its own
   * name at loopback, and its scripts could then read the page. The port is not compared, since a
   * tunnel changes it.
   */
  boolean isOwnName(String header) {
    String name = header.strip().replaceFirst(":[0-9]*$", "");
    return name.equalsIgnoreCase(host)
        || name.matches(NUMERIC)
        || name.matches("(?i)([\\w.-]+\\.)?localhost\\.?");
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
