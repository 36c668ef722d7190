package io.pgchute.topics.protocol;

import io.pgchute.core.result.LoadResult;
import io.pgchute.topics.message.Control;

/** What to do about one load. An outcome that the ledger has already outranks each of these. */
public sealed interface Work {
  Control message();

  /** Write its rows. */
  record Apply(Control.Seal message) implements Work {}

  /** Record it as cancelled. */
  record Cancel(Control message) implements Work {}

  /** Record the failure or cancellation that it met before this database caught up with it. */
  record Repeat(Control message, LoadResult before) implements Work {}

  /** Record it as failed, since its seal is from a later release. */
  record Refuse(Control message) implements Work {}
}
