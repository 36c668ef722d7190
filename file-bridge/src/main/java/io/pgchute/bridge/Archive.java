package io.pgchute.bridge;

import io.pgchute.bridge.ClaimRecord.Destination;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * {@code _done} and {@code _failed}, where nothing is overwritten. The methods are synchronized so
 * that a name found free is still free when it is used.
 */
final class Archive {
  private final Disk disk;
  private final boolean withProfile;

  Archive(Disk disk, boolean withProfile) {
    this.disk = disk;
    this.withProfile = withProfile;
  }

  /** Moves the claim's file out, and then its result. Returns where the file is. */
  synchronized Path file(Claim claim, LoadResult result) throws IOException {
    boolean done = Verdict.isDone(result);
    Path folder = makeFolder(claim, done);
    String name = freeName(folder, claim.record());
    // The result is on disk before the file moves, so a full disk cannot part the two.
    disk.write(claim.result(), result.toJson(withProfile).toString());
    claim.save(claim.record().withDestination(new Destination(done, name)));
    disk.move(claim.data(), RawNames.resolve(folder, name));
    return fileResult(claim);
  }

  /** Moves the result after a file that has moved already. Returns where the file is. */
  synchronized Path fileResult(Claim claim) throws IOException {
    Destination to = Objects.requireNonNull(claim.record().destination());
    Path folder = makeFolder(claim, to.done());
    Path result = RawNames.resolve(folder, to.name() + Names.RESULT);
    if (Disk.exists(result)) {
      result = RawNames.resolve(folder, freeName(folder, claim.record()) + Names.RESULT);
    }
    disk.move(claim.result(), result);
    return RawNames.resolve(folder, to.name());
  }

  static LoadResult storedResult(Claim claim) throws IOException {
    return LoadResult.fromJson(JsonObject.parse(Files.readString(claim.result())));
  }

  private Path makeFolder(Claim claim, boolean done) throws IOException {
    Path archive = disk.inbox().resolve(done ? Names.DONE : Names.FAILED);
    Path folder = RawNames.resolve(archive, claim.record().place().tableFolder());
    disk.makeFolder(folder);
    return folder;
  }

  // The load id makes the second choice free, however often the same name has been dropped.
  private static String freeName(Path folder, ClaimRecord record) throws IOException {
    String original = record.place().name();
    String tag = "." + record.loadId().toString().substring(0, 8);
    String name = original;
    for (int n = 1; !isFree(folder, name); n++) {
      name = Names.tagged(original, n == 1 ? tag : tag + "-" + n);
    }
    return name;
  }

  private static boolean isFree(Path folder, String name) throws IOException {
    return Names.leavesRoomForResult(name)
        && !Disk.exists(RawNames.resolve(folder, name))
        && !Disk.exists(RawNames.resolve(folder, name + Names.RESULT));
  }
}
