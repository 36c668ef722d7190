package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.pgchute.core.json.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Durable changes below an inbox. None follows a symbolic link, though the inbox may be one. */
record Disk(Path inbox, Probe probe) {
  /** Runs before each change, so that a test can put a crash or a full disk at every one. */
  interface Probe {
    Probe NONE = () -> {};

    void beforeChange() throws IOException;
  }

  /** What is at the path itself, or empty when nothing is. */
  static Optional<BasicFileAttributes> look(Path path) throws IOException {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  static boolean exists(Path path) throws IOException {
    return look(path).isPresent();
  }

  /** Whether it is a regular file itself, and no link to one. */
  static boolean isFile(Path path) throws IOException {
    return look(path).filter(BasicFileAttributes::isRegularFile).isPresent();
  }

  static List<Path> list(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return entries;
  }

  /** Reads a record of the bridge's own. The parser throws for one that it cannot use. */
  static <T> T read(Path file, Function<JsonObject, T> parser) throws IOException {
    if (!isFile(file)) {
      throw new IOException(file.getFileName() + " is not a regular file");
    }
    try {
      return parser.apply(JsonObject.parse(Files.readString(file)));
    } catch (RuntimeException e) {
      throw new IOException(file.getFileName() + " cannot be used (" + e.getMessage() + ")", e);
    }
  }

  /**
   * When the file was last written or moved. Unlike its modification time, no copy preserves it.
   */
  static Instant changeTime(Path file, BasicFileAttributes found, LinkOption... links) {
    try {
      return ((FileTime) Files.getAttribute(file, "unix:ctime", links)).toInstant();
    } catch (IOException | UnsupportedOperationException e) {
      // Windows has no such time, but dates a copy's creation.
      return Collections.max(List.of(found.creationTime(), found.lastModifiedTime())).toInstant();
    }
  }

  /** The cause in words. It names no path that differs from one try to the next. */
  static String explain(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission is denied";
    }
    if (e instanceof NoSuchFileException) {
      return "a file or folder has gone";
    }
    if (e instanceof FileAlreadyExistsException) {
      return "the name is taken";
    }
    if (e instanceof DirectoryNotEmptyException) {
      return "it holds files that the bridge did not put there";
    }
    String reason = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    return Objects.requireNonNullElse(reason, e.getClass().getSimpleName());
  }

  /** Fails unless every step from the inbox down to the folder is a real folder. */
  void requireFolder(Path folder) throws IOException {
    if (folder.equals(inbox)) {
      return;
    }
    requireFolder(parent(folder));
    BasicFileAttributes found =
        Files.readAttributes(folder, BasicFileAttributes.class, NOFOLLOW_LINKS);
    if (!found.isDirectory()) {
      String what = found.isSymbolicLink() ? " is a symbolic link" : " is not a folder";
      throw new IOException(inbox.relativize(folder) + what);
    }
  }

  void makeFolder(Path folder) throws IOException {
    if (folder.equals(inbox)) {
      return;
    }
    makeFolder(parent(folder));
    if (!exists(folder)) {
      probe.beforeChange();
      Files.createDirectory(folder);
      sync(parent(folder));
    }
    requireFolder(folder);
  }

  /** Replaces a file of the bridge's own: after a crash it holds the old text or the new. */
  void write(Path file, String text) throws IOException {
    Path draft = draftOf(file);
    try (FileChannel out = create(draft)) {
      ByteBuffer bytes = ByteBuffer.wrap((text + "\n").getBytes(UTF_8));
      while (bytes.hasRemaining()) {
        out.write(bytes);
      }
      out.force(true);
    }
    probe.beforeChange();
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    sync(parent(file));
  }

  /** Opens a file of the bridge's own anew. */
  FileChannel create(Path file) throws IOException {
    requireFolder(parent(file));
    delete(file);
    probe.beforeChange();
    return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /** Removes a file of the bridge's own, or an empty folder, if it is there. */
  void delete(Path path) throws IOException {
    if (exists(path)) {
      probe.beforeChange();
      Files.delete(path);
    }
  }

  /** Removes a regular file, if there is one, so that no crash brings it back. */
  void deleteForGood(Path file) throws IOException {
    if (deleteFile(file)) {
      sync(parent(file));
    }
  }

  /**
   * Removes a regular file from a folder that others may write to. Returns whether it was there.
   */
  boolean deleteFile(Path file) throws IOException {
    if (!isFile(file)) {
      return false;
    }
    requireFolder(parent(file));
    probe.beforeChange();
    try (DirectoryStream<Path> folder = open(parent(file))) {
      if (folder instanceof SecureDirectoryStream<Path> secure) {
        secure.deleteFile(file.getFileName());
      } else {
        Files.delete(file);
      }
    }
    return true;
  }

  static Path draftOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".tmp");
  }

  /** Renames to a free name. It never copies, since a crash could then leave two files. */
  void move(Path from, Path to) throws IOException {
    requireFolder(parent(from));
    requireFolder(parent(to));
    if (exists(to)) {
      throw new FileAlreadyExistsException(to.toString());
    }
    probe.beforeChange();
    try (DirectoryStream<Path> source = open(parent(from));
        DirectoryStream<Path> target = open(parent(to))) {
      if (source instanceof SecureDirectoryStream<Path> here
          && target instanceof SecureDirectoryStream<Path> there) {
        // Between open folders, a link that was swapped in after the check redirects nothing.
        here.move(from.getFileName(), there, to.getFileName());
      } else {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    sync(parent(to));
    sync(parent(from));
  }

  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  private DirectoryStream<Path> open(Path folder) throws IOException {
    if (folder.equals(inbox)) {
      return Files.newDirectoryStream(inbox);
    }
    try (DirectoryStream<Path> above = open(parent(folder))) {
      return above instanceof SecureDirectoryStream<Path> secure
          ? secure.newDirectoryStream(folder.getFileName(), NOFOLLOW_LINKS)
          : Files.newDirectoryStream(folder);
    }
  }

  /** Returns false where a folder cannot be flushed, as on Windows and some network shares. */
  private static boolean sync(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Path parent(Path path) {
    return Objects.requireNonNullElse(path.getParent(), inbox);
  }
}
