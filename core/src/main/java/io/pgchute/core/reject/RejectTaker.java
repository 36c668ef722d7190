package io.pgchute.core.reject;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.io.IOException;
import java.util.UUID;

/** Takes a load's rejects in file order. */
public interface RejectTaker {
  /** Comes before the rejects of each file that has some. */
  default void from(RejectOrigin origin) throws IOException {}

  void take(RejectOrigin origin, Reject reject) throws IOException;

  /** Hands on every reject in a load's log. */
  static void read(Spool log, UUID loadId, RejectTaker taker) throws IOException {
    if (log.size() == 0) {
      String message = "The rejects of load " + loadId + " are not kept, or no longer.";
      throw new LoadException(ErrorCode.INCOMPLETE, message);
    }
    try (RejectReader reader = new RejectReader(log.input())) {
      RejectOrigin origin = null;
      for (RejectEntry entry = reader.next(); entry != null; entry = reader.next()) {
        if (entry instanceof RejectOrigin next) {
          origin = next;
          taker.from(next);
        } else if (origin == null) {
          throw new LoadException(ErrorCode.INCOMPLETE, "The list of rejects names no file.");
        } else {
          taker.take(origin, (Reject) entry);
        }
      }
    }
  }
}
