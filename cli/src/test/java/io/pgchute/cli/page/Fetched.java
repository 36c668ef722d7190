package io.pgchute.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;

/** An HTTP answer, by a plain socket, since the JDK's clients refuse to set Host. */
public record Fetched(int status, String head, String body) {
  public static Fetched get(String url) {
    return send("GET", url, URI.create(url).getAuthority());
  }

  static Fetched send(String method, String url, String host) {
    URI uri = URI.create(url);
    String target = url.substring(url.indexOf('/', "http://".length()));
    try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
      socket.setSoTimeout(30_000);
      String request = "%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.formatted(method, target, host).getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      int status = Integer.parseInt(parts[0].split(" ")[1]);
      return new Fetched(status, parts[0].toLowerCase(Locale.ROOT), parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonObject json() {
    return JsonObject.parse(body);
  }
}
