package io.pgchute.cli.local;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;

/** The folder that --data names, and the secrets that the stack keeps there. */
final class DataFolder {
  private static final String CONNECTION = "connection.properties";

  private final Path dir;

  DataFolder(Path given) {
    dir = given.toAbsolutePath().normalize();
    // Kafka splits its list of log folders at commas, and a config reference at colons and braces.
    if (dir.toString().matches("(?s).*[,:}].*")) {
      throw new LoadException(
          ErrorCode.USAGE,
          "Kafka cannot use a path that holds , : or }, as "
              + dir
              + " does. Choose another --data.");
    }
    try {
      if (!Files.isDirectory(dir)) {
        Files.createDirectories(dir);
      }
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  Path resolve(String name) {
    return dir.resolve(name);
  }

  /** A folder that only its owner can enter, for what holds copies of the input. */
  Path privateFolder(String name) {
    try {
      Path folder =
          Files.isDirectory(resolve(name)) ? resolve(name) : Files.createDirectory(resolve(name));
      return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  Path log() {
    return dir.resolve("kafka.log");
  }

  /** Stores the connection string, and returns what a connector's settings say in its place. */
  String referenceTo(String connection) {
    Properties properties = new Properties();
    properties.setProperty("url", connection);
    StringWriter text = new StringWriter();
    try {
      properties.store(text, null);
    } catch (IOException e) {
      throw unusable(e);
    }
    return "${file:" + writePrivately(CONNECTION, text.toString()) + ":url}";
  }

  void forgetConnection() {
    try {
      Files.deleteIfExists(dir.resolve(CONNECTION));
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  /** A temporary file is created for its owner alone, and the move keeps that. */
  Path writePrivately(String name, String text) {
    try {
      Path draft = Files.writeString(Files.createTempFile(dir, name, ".tmp"), text);
      return Files.move(draft, dir.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private LoadException unusable(IOException e) {
    String why = e.getMessage();
    if (e instanceof AccessDeniedException) {
      why = "permission is denied";
    } else if (e instanceof FileAlreadyExistsException) {
      why = e.getMessage() + " is not a folder";
    }
    return new LoadException(
        ErrorCode.USAGE,
        "Cannot keep state in " + dir + ": " + why + ". Choose another --data.",
        e);
  }
}
