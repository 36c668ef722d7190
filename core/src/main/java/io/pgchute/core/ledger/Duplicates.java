package io.pgchute.core.ledger;

import io.pgchute.core.input.Content;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import io.pgchute.core.seal.Account;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.seal.StreamSummary;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The duplicate check: whether a load would put a file's rows into a table a second time. */
public final class Duplicates {
  private Duplicates() {}

  /**
   * The earlier load, if the table holds every one of these files. Files with no rows alone never
   * make a duplicate, since a feed may well be empty two days running.
   *
   * @throws LoadException when it holds only some, since a load is whole or nothing
   */
  public static Optional<UUID> earlierLoad(Contents contents, Manifest manifest)
      throws SQLException {
    UUID earlier = null;
    String repeated = "";
    boolean all = true;
    for (StreamSummary stream : manifest.streams()) {
      Optional<Contents.Taken> taken = contents.find(stream);
      all &= taken.isPresent();
      if (earlier == null && taken.isPresent() && taken.get().hasRows()) {
        earlier = taken.get().loadId();
        repeated = stream.name();
      }
    }
    if (earlier != null && !all) {
      throw partly(
          repeated, "Load " + earlier + " took this file already, but not all the others.");
    }
    return Optional.ofNullable(earlier);
  }

  /** A load that took rows from any one of these files. */
  public static Optional<UUID> anyEarlierLoad(Contents contents, Manifest manifest)
      throws SQLException {
    for (StreamSummary stream : manifest.streams()) {
      Optional<UUID> earlier =
          contents.find(stream).filter(Contents.Taken::hasRows).map(Contents.Taken::loadId);
      if (earlier.isPresent()) {
        return earlier;
      }
    }
    return Optional.empty();
  }

  /** Throws if one load names the same rows twice. */
  public static void checkDistinct(Manifest manifest, Account account) {
    Map<Content, String> seen = new HashMap<>();
    for (int i = 0; i < manifest.streams().size(); i++) {
      StreamSummary stream = manifest.streams().get(i);
      String twin =
          stream.content() != null && account.hasRows(i)
              ? seen.putIfAbsent(stream.content(), stream.name())
              : null;
      if (twin != null) {
        throw partly(stream.name(), "It has the same bytes as " + Text.quoted(twin) + ".");
      }
    }
  }

  private static LoadException partly(String file, String why) {
    String message = why + " Leave it out, use --each, or add --force to load it again.";
    return new LoadException(Problem.of(ErrorCode.PARTLY_DUPLICATE, message).inFile(file));
  }
}
