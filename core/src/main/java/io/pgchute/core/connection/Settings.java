package io.pgchute.core.connection;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every keyword's value once the target, the service and the environment are merged. */
final class Settings {
  private static final int DEFAULT_TIMEOUT_SECONDS = 10;
  private static final List<Keyword> FILES =
      List.of(
          Keyword.PASSFILE, Keyword.SSLROOTCERT, Keyword.SSLCRL, Keyword.SSLCERT, Keyword.SSLKEY);

  private final Map<Keyword, String> values;
  private final Map<String, String> environment;

  private Settings(Map<Keyword, String> values, Map<String, String> environment) {
    this.values = values;
    this.environment = environment;
    values.forEach(Keyword::check);
    checkCombinations();
    for (Keyword keyword : FILES) {
      file(keyword, ""); // A path that cannot be used is reported now.
    }
  }

  static Settings resolve(@Nullable String target, Map<String, String> environment) {
    Map<Keyword, String> values = Target.parse(target == null ? "" : target);
    expandRequireSsl(values);
    String service =
        values.getOrDefault(Keyword.SERVICE, environment.getOrDefault("PGSERVICE", ""));
    if (!service.isEmpty()) {
      Keyword.SERVICE.check(service);
      ServiceFile.lookUp(service, home(environment), environment).forEach(values::putIfAbsent);
      expandRequireSsl(values);
    }
    for (Keyword keyword : Keyword.values()) {
      String variable = keyword.variable();
      if (variable != null && environment.containsKey(variable)) {
        values.putIfAbsent(keyword, environment.get(variable));
      }
    }
    expandRequireSsl(values);
    return new Settings(values, Map.copyOf(environment));
  }

  static LoadException wrong(String what) {
    return new LoadException(
        ErrorCode.USAGE, "The database's connection settings are wrong: " + what + ".");
  }

  static Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw wrong("this locale cannot encode the path " + Text.quoted(text) + "; set LANG=C.UTF-8");
    }
  }

  /** These settings with one replaced, or unchanged when the value is null or empty. */
  Settings with(Keyword keyword, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return this;
    }
    Map<Keyword, String> changed = new EnumMap<>(values);
    changed.put(keyword, value);
    return new Settings(changed, environment);
  }

  /** The value, which is empty when not set: libpq makes no difference between the two. */
  String get(Keyword keyword) {
    return values.getOrDefault(keyword, "");
  }

  String get(Keyword keyword, String fallback) {
    return get(keyword).isEmpty() ? fallback : get(keyword);
  }

  /** The file that the keyword names, or else its usual place in the home folder. */
  Path file(Keyword keyword, String inHome) {
    return get(keyword).isEmpty() ? home(environment).resolve(inHome) : path(get(keyword));
  }

  String user() {
    return get(Keyword.USER, System.getProperty("user.name"));
  }

  String database() {
    return get(Keyword.DBNAME, user());
  }

  String sslMode() {
    return get(Keyword.SSLMODE, trustsSystemRoots() ? "verify-full" : "prefer");
  }

  boolean trustsSystemRoots() {
    return get(Keyword.SSLROOTCERT).equals("system");
  }

  /** The time allowed for each address; 0 is no limit. */
  int timeoutSeconds() {
    String given = get(Keyword.CONNECT_TIMEOUT);
    return given.isEmpty() ? DEFAULT_TIMEOUT_SECONDS : Math.max(0, Integer.parseInt(given));
  }

  /** A session default such as PGTZ, or empty where the server's own is to hold. */
  String sessionDefault(String variable) {
    String value = environment.getOrDefault(variable, "");
    return value.equalsIgnoreCase("default") ? "" : value;
  }

  private void checkCombinations() {
    if (trustsSystemRoots() && !sslMode().equals("verify-full")) {
      throw wrong("sslrootcert=system needs sslmode=verify-full");
    }
    if (get(Keyword.SSLNEGOTIATION).equals("direct")
        && Set.of("disable", "allow", "prefer").contains(sslMode())) {
      throw wrong("sslnegotiation=direct needs sslmode=require, verify-ca or verify-full");
    }
  }

  private static void expandRequireSsl(Map<Keyword, String> values) {
    if ("1".equals(values.get(Keyword.REQUIRESSL))) {
      values.putIfAbsent(Keyword.SSLMODE, "require");
    }
  }

  private static Path home(Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", "");
    return path(home.isEmpty() ? System.getProperty("user.home") : home);
  }
}
