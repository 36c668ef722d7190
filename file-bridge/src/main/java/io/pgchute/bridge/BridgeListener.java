package io.pgchute.bridge;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import java.nio.file.Path;
import java.util.UUID;

/** All that a bridge has to say. Called from several threads. */
public interface BridgeListener {
  /** The inbox's lock is held, and the first scan begins. */
  default void watching() {}

  /**
   * A file is handed to the route: called once per load id, however many tries it takes. A file
   * that changes may start again under a new id, and the old one then never reaches {@link
   * #finished}.
   */
  default Progress.Listener started(UUID loadId, String file, String table) {
    return Progress.Listener.NONE;
  }

  /** A try at a load is over, with an outcome or without. Another shows by its progress. */
  default void returned(UUID loadId) {}

  /**
   * A file and its result are in {@code _done} or {@code _failed}. A committed or duplicate result
   * that has an error means that the file changed after it was read, and is in {@code _failed}.
   */
  default void finished(LoadResult result, Path movedTo) {}

  /** One printable line on why something waits or is passed over. A retry does not repeat it. */
  default void notice(String line) {}
}
