package io.pgchute.core.input;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.OptionalLong;

/** A file or named pipe, as it was when this object was made. */
public final class FileSource implements Source {
  private final Path path;
  private final String name;
  private final BasicFileAttributes seen;

  private FileSource(Path path, String name, BasicFileAttributes seen) {
    this.path = path;
    this.name = name;
    this.seen = seen;
  }

  /** Throws a {@link LoadException} when there is nothing to read at the path. */
  public static FileSource of(Path path, String name) {
    try {
      BasicFileAttributes seen = Files.readAttributes(path, BasicFileAttributes.class);
      if (seen.isDirectory()) {
        throw unreadable(name, "It is a folder, not a file.");
      }
      return new FileSource(path, name, seen);
    } catch (NoSuchFileException e) {
      throw unreadable(name, "There is no such file.");
    } catch (AccessDeniedException e) {
      throw unreadable(name, "Permission to read it is denied.");
    } catch (IOException e) {
      throw unreadable(name, "It cannot be read: " + e.getMessage() + ".");
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalLong size() {
    return seen.isRegularFile() ? OptionalLong.of(seen.size()) : OptionalLong.empty();
  }

  @Override
  public InputStream open() throws IOException {
    // A channel's stream asks for its position, which a pipe does not have.
    return seen.isRegularFile() ? Files.newInputStream(path) : new FileInputStream(path.toFile());
  }

  @Override
  public void checkUnchanged() throws IOException {
    if (!seen.isRegularFile()) {
      return;
    }
    BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
    if (now.size() != seen.size() || !now.lastModifiedTime().equals(seen.lastModifiedTime())) {
      throw new LoadException(
          Problem.of(ErrorCode.INPUT_CHANGED, "The file changed while it was being read.")
              .inFile(name));
    }
  }

  private static LoadException unreadable(String name, String why) {
    return new LoadException(Problem.of(ErrorCode.BAD_INPUT, why).inFile(name));
  }
}
