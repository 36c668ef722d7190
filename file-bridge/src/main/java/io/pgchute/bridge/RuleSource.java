package io.pgchute.bridge;

import io.pgchute.bridge.rules.Rules;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where the rules files are.
 *
 * @param root the inbox, or the folder that mirrors it
 * @param trusted whether it is the operator's own, where links are followed
 */
record RuleSource(Path root, boolean trusted) {
  /**
   * A file as far as can be told without reading it.
   *
   * @param changed unlike the stamp's time, no writer can set it back
   * @param fault why it cannot be read, as a sentence
   */
  record Version(
      @Nullable Stamp stamp, @Nullable Object identity, Instant changed, @Nullable String fault) {
    static final Version ABSENT = new Version(null, null, Instant.EPOCH, null);

    static Version unreadable(String why) {
      return new Version(null, null, Instant.EPOCH, why);
    }

    boolean isAbsent() {
      return equals(ABSENT);
    }
  }

  static RuleSource of(BridgeSettings settings) {
    Path own = settings.rules();
    return own == null ? new RuleSource(settings.inbox(), false) : new RuleSource(own, true);
  }

  Path path(String folder) {
    return RawNames.resolve(root, folder).resolve(Names.RULES);
  }

  String shown(String folder) {
    return (trusted ? root + "/" : "") + new Place(folder, Names.RULES);
  }

  Version version(String folder) {
    Path file = path(folder);
    try {
      if (!isFolder(folder) || !Disk.exists(file)) {
        return Version.ABSENT;
      }
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class, links());
      if (found.isSymbolicLink()) {
        return Version.unreadable("It is a symbolic link, which is followed only under --rules.");
      }
      return found.isRegularFile()
          ? new Version(
              Stamp.of(found), found.fileKey(), Disk.changeTime(file, found, links()), null)
          : Version.unreadable("It is not a regular file.");
    } catch (IOException e) {
      return Version.unreadable(cannotRead(e));
    }
  }

  /** Whether an editor has set the file aside, as some do for the moment of saving. */
  boolean hasBackup(String folder) {
    return isFolder(folder)
        && Files.exists(path(folder).resolveSibling(Names.RULES + "~"), LinkOption.NOFOLLOW_LINKS);
  }

  /** One byte more than is allowed, at most. */
  byte[] read(String folder, Version version) {
    if (version.fault() != null) {
      throw new LoadException(ErrorCode.BAD_INPUT, version.fault());
    }
    try (InputStream in = Files.newInputStream(path(folder), links())) {
      return in.readNBytes(Rules.MAX_BYTES + 1);
    } catch (IOException e) {
      throw new LoadException(ErrorCode.BAD_INPUT, cannotRead(e), e);
    }
  }

  private boolean isFolder(String folder) {
    return folder.isEmpty() || Files.isDirectory(RawNames.resolve(root, folder), links());
  }

  private LinkOption[] links() {
    return trusted ? new LinkOption[0] : new LinkOption[] {LinkOption.NOFOLLOW_LINKS};
  }

  private static String cannotRead(IOException e) {
    return "It cannot be read: " + Disk.explain(e) + ".";
  }
}
