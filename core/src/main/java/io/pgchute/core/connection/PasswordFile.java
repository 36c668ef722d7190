package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code .pgpass} file. It is read for each connection, so a rotated password takes effect. */
final class PasswordFile {
  private static final Pattern LINE =
      Pattern.compile("((?:[^:\\\\]|\\\\.)*+):".repeat(4) + "((?:[^:\\\\]|\\\\.?)*+)");

  private final Settings settings;
  private final Path file;

  PasswordFile(Settings settings) {
    this.settings = settings;
    this.file = settings.file(Keyword.PASSFILE, ".pgpass");
  }

  Path path() {
    return file;
  }

  /** The password on the first line that matches, or empty. */
  String passwordFor(Endpoint endpoint) {
    for (String text : content().lines().toList()) {
      Matcher line = LINE.matcher(text);
      if (!text.startsWith("#")
          && line.lookingAt()
          && matches(line.group(1), endpoint::isCalled)
          && matches(line.group(2), Integer.toString(endpoint.port())::equals)
          && matches(line.group(3), settings.database()::equals)
          && matches(line.group(4), settings.user()::equals)) {
        return unescaped(line.group(5));
      }
    }
    return "";
  }

  /** What to do when the server wants a password and this file gave none. */
  String advice() {
    return Files.isRegularFile(file) && !FileModes.isPrivate(file)
        ? file + " is ignored because others can access it, so run chmod 600 on it"
        : "set PGPASSWORD or add a line to " + file;
  }

  private String content() {
    try {
      boolean usable = Files.isRegularFile(file) && FileModes.isPrivate(file);
      return usable ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      return ""; // As in libpq: the server may need no password.
    }
  }

  private static boolean matches(String field, Predicate<String> wanted) {
    return field.equals("*") || wanted.test(unescaped(field));
  }

  private static String unescaped(String field) {
    return field.replaceAll("\\\\(.)", "$1");
  }
}
