package io.pgchute.bridge;

import io.pgchute.bridge.ClaimRecord.Destination;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.reject.Reload;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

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

  /** Moves the claim's file out, and then its rejects and result. Returns where the file is. */
  Path file(Claim claim, LoadResult result, Route route) throws IOException, InterruptedException {
    if (result.rows().rejected() == 0) {
      return file(claim, result, Optional.empty());
    }
    try {
      return file(claim, result, Optional.of(RejectDraft.write(disk, claim, route)));
    } catch (LoadException e) {
      if (e.code() != ErrorCode.INCOMPLETE) {
        throw e;
      }
      // No later try would get them, and the file itself still has every record.
      disk.delete(claim.rejects());
      disk.delete(claim.reasons());
      return file(claim, noted(result, e.problem().message()), Optional.empty());
    }
  }

  private synchronized Path file(Claim claim, LoadResult outcome, Optional<LoadSpec> reload)
      throws IOException {
    boolean done = Verdict.isDone(outcome);
    Path folder = makeFolder(claim, done);
    String name = freeName(folder, claim.record(), reload.isPresent());
    String rejects = RawNames.shown(Names.rejectsOf(name, tag(claim.record())));
    LoadResult result =
        reload
            .map(spec -> noted(outcome, advice(rejects, spec, claim.record().spec())))
            .orElse(outcome);
    // The result is on disk before the file moves, so a full disk cannot part the two.
    disk.write(claim.result(), result.toJson(withProfile).toString());
    claim.save(claim.record().withDestination(new Destination(done, name)));
    disk.move(claim.data(), RawNames.resolve(folder, name));
    return fileResult(claim);
  }

  /**
   * Moves the rejects and the result after a file that has moved already. Returns where the file
   * is.
   */
  synchronized Path fileResult(Claim claim) throws IOException {
    Destination to = Objects.requireNonNull(claim.record().destination());
    Path folder = makeFolder(claim, to.done());
    String tag = tag(claim.record());
    // While the result is in the claim, a starting bridge comes back to this step.
    Hold.store(disk, claim.record());
    follow(claim, claim.rejects(), folder, name -> Names.rejectsOf(name, tag));
    follow(claim, claim.reasons(), folder, name -> Names.reasonsOf(name, tag));
    follow(claim, claim.result(), folder, name -> name + Names.RESULT);
    return RawNames.resolve(folder, to.name());
  }

  /**
   * Removes a filed result with its file. The result goes last, since it is how the others are
   * found.
   *
   * @param withRejects the load's id, if it has rejects
   */
  synchronized void remove(Path result, Optional<UUID> withRejects) throws IOException {
    Path folder = Objects.requireNonNull(result.getParent());
    String full = RawNames.of(result);
    String name = full.substring(0, full.length() - Names.RESULT.length());
    disk.deleteFile(RawNames.resolve(folder, name));
    if (withRejects.isPresent()) {
      String tag = tag(withRejects.get());
      for (String companion : List.of(Names.rejectsOf(name, tag), Names.reasonsOf(name, tag))) {
        // A reject file that was dropped and loaded has the same name, and a result of its own.
        if (!Files.exists(
            RawNames.resolve(folder, companion + Names.RESULT), LinkOption.NOFOLLOW_LINKS)) {
          disk.deleteFile(RawNames.resolve(folder, companion));
        }
      }
    }
    disk.deleteFile(result);
  }

  /** Moves one of the file's companions, unless it has none such, or no longer. */
  private void follow(Claim claim, Path companion, Path folder, UnaryOperator<String> naming)
      throws IOException {
    if (Disk.exists(companion)) {
      String name = naming.apply(Objects.requireNonNull(claim.record().destination()).name());
      if (Disk.exists(RawNames.resolve(folder, name))) {
        name = naming.apply(freeName(folder, claim.record(), Disk.exists(claim.reasons())));
      }
      disk.move(companion, RawNames.resolve(folder, name));
    }
  }

  /** COPY text is recognized by a NULL. With none, the inbox would load its escapes as data. */
  private static String advice(String rejects, LoadSpec reload, LoadSpec inbox) {
    boolean guessed =
        reload.all(Option.FORMAT).contains("text") && inbox.find(Option.FORMAT).isEmpty();
    return ("Correct " + rejects + (guessed ? " and" : " and drop it into the inbox, or"))
        + (" run: " + Reload.command(rejects, reload, ""));
  }

  private static LoadResult noted(LoadResult result, String note) {
    return result.withNotes(Stream.concat(result.notes().stream(), Stream.of(note)).toList());
  }

  static LoadResult storedResult(Claim claim) throws IOException {
    return LoadResult.fromJson(JsonObject.parse(Files.readString(claim.result())));
  }

  private Path makeFolder(Claim claim, boolean done) throws IOException {
    Path archive = disk.inbox().resolve(done ? Names.DONE : Names.FAILED);
    Path folder = RawNames.resolve(archive, claim.record().archive());
    disk.makeFolder(folder);
    return folder;
  }

  // The load id makes the second choice free, however often the same name has been dropped.
  private static String freeName(Path folder, ClaimRecord record, boolean withRejects)
      throws IOException {
    String tag = tag(record);
    UnaryOperator<String> longest =
        withRejects ? name -> Names.reasonsOf(name, tag) : name -> name + Names.RESULT;
    String original = record.place().name();
    String name = original;
    for (int n = 1;
        !Names.fits(longest.apply(name)) || !isFree(folder, name, tag, withRejects);
        n++) {
      name = Names.tagged(original, n == 1 ? tag : tag + "-" + n, longest);
    }
    return name;
  }

  private static String tag(ClaimRecord record) {
    return tag(record.loadId());
  }

  private static String tag(UUID loadId) {
    return "." + loadId.toString().substring(0, 8);
  }

  private static boolean isFree(Path folder, String name, String tag, boolean withRejects)
      throws IOException {
    List<String> all =
        List.of(name, name + Names.RESULT, Names.rejectsOf(name, tag), Names.reasonsOf(name, tag));
    for (String each : all.subList(0, withRejects ? 4 : 2)) {
      if (Disk.exists(RawNames.resolve(folder, each))) {
        return false;
      }
    }
    return true;
  }
}
