package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The claims of an inbox, numbered in the order they were made. Only the lock's holder uses it. */
final class WorkFolder {
  private static final Pattern CLAIM =
      Pattern.compile("([0-9]{1,18})-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})");

  private final Disk disk;
  private final BridgeListener listener;
  private long sequence;

  WorkFolder(Disk disk, BridgeListener listener) {

    this.disk = disk;
    this.listener = listener;
  }

  /**
   * The claims that an earlier bridge left unfinished, in sequence order.
   *
   * @param stranded takes a pending result for each claim that cannot be used
   */
  List<Claim> recover(Consumer<LoadResult> stranded) throws IOException {
    List<Claim> claims = new ArrayList<>();
    for (Path folder : Disk.list(disk.inbox().resolve(Names.WORK))) {
      Matcher name = CLAIM.matcher(folder.getFileName().toString());
      if (name.matches()) {
        sequence = Math.max(sequence, Long.parseLong(name.group(1)));
        try {
          Claim.recover(disk, folder).ifPresent(claims::add);
        } catch (IOException e) {
          stranded.accept(leftAlone(folder, UUID.fromString(name.group(2)), e));
        }
      }
    }
    claims.sort(Comparator.comparingLong(claim -> claim.record().sequence()));
    return claims;
  }

  /**
   * The holds that an earlier bridge has stored.
   *
   * @param stranded takes a pending result for each that cannot be used
   */
  List<Hold> holds(Consumer<LoadResult> stranded) throws IOException {
    List<Hold> holds = new ArrayList<>();
    for (Path file : Disk.list(disk.inbox().resolve(Names.WORK))) {
      try {
        if (Hold.isStoredIn(file)) {
          holds.add(Disk.read(file, Hold::fromJson));
        }
      } catch (IOException e) {
        stranded.accept(leftAlone(file, UUID.randomUUID(), e));
      }
    }
    return holds;
  }

  Claim claim(Waiting file) throws IOException {
    Sorting.Terms terms = file.terms();
    ClaimRecord record =
        new ClaimRecord(
            ++sequence,
            UUID.randomUUID(),
            terms.spec(),
            file.original(),
            file.file().stamp(),
            null,
            Handling.of(file));
    return Claim.take(disk, record, terms.ready() == Readiness.MARKER);
  }

  private LoadResult leftAlone(Path folder, UUID id, IOException e) {
    String name = disk.inbox().relativize(folder).toString();
    Problem why =
        Problem.of(ErrorCode.BAD_INPUT, "Left alone: " + Disk.explain(e) + ".").inFile(name);
    listener.notice(why.describe());
    return LoadResult.without(id, LoadState.PENDING, "", List.of(name), why);
  }
}
