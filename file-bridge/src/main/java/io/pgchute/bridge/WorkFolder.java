package io.pgchute.bridge;

import io.pgchute.core.result.Text;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The claims of an inbox, numbered in the order they were made. Only the lock's holder uses it. */
final class WorkFolder {
  private static final Pattern CLAIM = Pattern.compile("([0-9]{1,18})-[0-9a-f-]{36}");

  private final BridgeSettings settings;
  private final Disk disk;
  private long sequence;

  WorkFolder(BridgeSettings settings) {
    this.settings = settings;
    this.disk = new Disk(settings.inbox());
  }

  /** The claims that an earlier bridge left unfinished, in sequence order. */
  List<Claim> recover(BridgeListener listener) throws IOException {
    List<Claim> claims = new ArrayList<>();
    for (Path folder : Disk.list(disk.inbox().resolve(Names.WORK))) {
      Matcher name = CLAIM.matcher(folder.getFileName().toString());
      if (name.matches()) {
        sequence = Math.max(sequence, Long.parseLong(name.group(1)));
        try {
          Claim.recover(disk, folder).ifPresent(claims::add);
        } catch (IOException e) {
          listener.notice(leftAlone(folder, Disk.explain(e)));
        } catch (InvalidPathException e) {
          listener.notice(leftAlone(folder, "its file's name is not valid in this locale"));
        }
      }
    }
    claims.sort(Comparator.comparingLong(claim -> claim.record().sequence()));
    return claims;
  }

  Claim claim(WatchedFile file) throws IOException {
    Place place = file.place();
    ClaimRecord record =
        new ClaimRecord(
            ++sequence,
            UUID.randomUUID(),
            place.spec(settings.defaults()),
            place,
            List.of(file.stamp()),
            null);
    return Claim.take(disk, record, settings.ready() == Readiness.MARKER);
  }

  private String leftAlone(Path folder, String why) {
    return Text.printable(disk.inbox().relativize(folder) + ": Left alone: " + why + ".");
  }
}
