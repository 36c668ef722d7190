package io.pgchute.bridge;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A folder in {@code _work} that ties one file to one load id. Each step is atomic, and what the
 * folder holds tells a starting bridge which step comes next:
 *
 * <ol>
 *   <li>the folder, then {@code claim.json};
 *   <li>the file's marker moves in, before the file, so that none is left for the next upload;
 *   <li>the file moves in as {@code data}, and is loaded;
 *   <li>any {@code rejects} and {@code reasons}, {@code result.json}, then the destination in
 *       {@code claim.json};
 *   <li>the file moves out, its {@link Hold} is stored or ended, and its rejects and result follow;
 *   <li>the rest is removed.
 * </ol>
 */
final class Claim {
  private static final String RECORD = "claim.json";
  private static final String MARKER = "marker";
  private static final String DATA = "data";
  private static final String RESULT = "result.json";
  private static final String REJECTS = "rejects";
  private static final String REASONS = "reasons";

  private final Disk disk;
  private final Path folder;
  private volatile ClaimRecord record;

  private Claim(Disk disk, Path folder, ClaimRecord record) {
    this.disk = disk;
    this.folder = folder;
    this.record = record;
  }

  /** Takes a file out of the inbox. If that fails, the file and its marker stay where they were. */
  static Claim take(Disk disk, ClaimRecord record, boolean withMarker) throws IOException {
    String name = String.format(Locale.ROOT, "%012d-%s", record.sequence(), record.loadId());
    Claim claim = new Claim(disk, disk.inbox().resolve(Names.WORK).resolve(name), record);
    try {
      disk.makeFolder(claim.folder);
      claim.save(record);
      if (withMarker) {
        disk.move(record.origin().markerIn(disk.inbox()), claim.folder.resolve(MARKER));
      }
      disk.move(claim.origin(), claim.data());
    } catch (IOException e) {
      // A network share can report a failure for a rename that it made.
      if (!Disk.exists(claim.data())) {
        claim.undo();
        throw e;
      }
    }
    return claim;
  }

  /** The claim that an earlier bridge left there, or empty after tidying one that holds no file. */
  static Optional<Claim> recover(Disk disk, Path folder) throws IOException {
    disk.requireFolder(folder);
    Path stored = folder.resolve(RECORD);
    if (!Disk.isFile(stored)) {
      if (Disk.exists(folder.resolve(DATA))) {
        throw new IOException(RECORD + " is missing");
      }
      remove(disk, folder);
      return Optional.empty();
    }
    Claim claim = new Claim(disk, folder, Disk.read(stored, ClaimRecord::fromJson));
    if (!Disk.exists(claim.data()) && !claim.hasOnlyItsResult() && !claim.hasOnlyItsMarker()) {
      claim.remove();
      return Optional.empty();
    }
    return Optional.of(claim);
  }

  ClaimRecord record() {
    return record;
  }

  Path data() {
    return folder.resolve(DATA);
  }

  Path result() {
    return folder.resolve(RESULT);
  }

  Path rejects() {
    return folder.resolve(REJECTS);
  }

  Path reasons() {
    return folder.resolve(REASONS);
  }

  Optional<BasicFileAttributes> look() throws IOException {
    return Disk.exists(folder) ? lookInside() : Optional.empty();
  }

  private Optional<BasicFileAttributes> lookInside() throws IOException {
    disk.requireFolder(folder);
    return Disk.look(data());
  }

  /** Whether the file has moved out and its result has yet to follow. */
  boolean hasOnlyItsResult() throws IOException {
    return record.destination() != null && !Disk.exists(data()) && Disk.isFile(result());
  }

  void save(ClaimRecord changed) throws IOException {
    disk.write(folder.resolve(RECORD), changed.toJson().toString());
    record = changed;
  }

  /**
   * Returns what was taken in place of the file. Its name may be in use again, and then it stays.
   */
  void putBack() throws IOException {
    if (!Disk.exists(origin())) {
      disk.move(data(), origin());
      remove();
    }
  }

  void remove() throws IOException {
    remove(disk, folder);
  }

  // Invariant 7, every record is accounted for: the data is never deleted.
  private static void remove(Disk disk, Path folder) throws IOException {
    if (!Disk.exists(folder)) {
      return;
    }
    disk.requireFolder(folder);
    for (String name : List.of(MARKER, REJECTS, REASONS, RESULT, RECORD)) {
      disk.delete(Disk.draftOf(folder.resolve(name)));
      disk.delete(folder.resolve(name));
    }
    disk.delete(folder);
  }

  private void undo() throws IOException {
    Path marker = record.origin().markerIn(disk.inbox());
    if (Disk.exists(folder.resolve(MARKER)) && isWaitingAtOrigin() && !Disk.exists(marker)) {
      disk.move(folder.resolve(MARKER), marker);
    }
    remove();
  }

  /** Completes a claim that was cut short between the marker's move and the file's. */
  void takeMarkedFile() throws IOException {
    if (hasOnlyItsMarker()) {
      disk.move(origin(), data());
    }
  }

  // The marker vouched for one version of the file. A later upload must bring its own.
  private boolean hasOnlyItsMarker() throws IOException {
    return record.destination() == null
        && !Disk.exists(data())
        && Disk.exists(folder.resolve(MARKER))
        && isWaitingAtOrigin();
  }

  private boolean isWaitingAtOrigin() throws IOException {
    return Disk.look(origin()).filter(found -> Stamp.of(found).equals(record.stamp())).isPresent();
  }

  private Path origin() {
    return record.origin().in(disk.inbox());
  }
}
