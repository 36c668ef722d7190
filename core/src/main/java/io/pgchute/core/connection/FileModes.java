package io.pgchute.core.connection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/** libpq's rules for who may access a file that holds a secret. */
final class FileModes {
  private FileModes() {}

  static boolean isPrivate(Path file) {
    return allows(file, "...------");
  }

  /** A key that root owns may also be readable by its group. */
  static boolean isPrivateKey(Path file) {
    return allows(file, "...r-----");
  }

  private static boolean allows(Path file, String modeWhenRootOwns) {
    try {
      PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
      String mode = PosixFilePermissions.toString(attributes.permissions());
      return mode.endsWith("------")
          || (mode.matches(modeWhenRootOwns) && attributes.owner().getName().equals("root"));
    } catch (UnsupportedOperationException e) {
      return true; // libpq makes no check on Windows either.
    } catch (IOException e) {
      return false;
    }
  }
}
