package io.pgchute.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files. */
final class Assets {
  private static final Pattern NAME = Pattern.compile("/([a-z]+\\.(html|css|js|svg))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private Assets() {}

  static Optional<Reply> at(String path) throws IOException {
    Matcher name = NAME.matcher(path.equals("/") ? "/index.html" : path);
    if (!name.matches()) {
      return Optional.empty();
    }
    String type = TYPES.get(name.group(2)) + "; charset=utf-8";
    try (InputStream file = Assets.class.getResourceAsStream(name.group(1))) {
      return file == null
          ? Optional.empty()
          : Optional.of(new Reply(200, type, new String(file.readAllBytes(), UTF_8)));
    }
  }
}
