package io.pgchute.topics.client;

import io.pgchute.core.db.Names;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.seal.StreamSummary;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Request;
import java.util.EnumSet;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A sealed load, as far as it bears on what a replay would do to a table.
 *
 * @param offset of its seal, which gives the order of commits into a table
 * @param table in full if a connector found it, and otherwise as typed
 * @param content equal for loads of the same bytes
 * @param states its outcomes; none while it is undecided
 */
record Sealed(
    UUID id, long offset, Request request, String content, String table, Set<LoadState> states) {

  static Sealed of(long offset, Control.Seal seal) {
    String content =
        seal.manifest().streams().stream()
            .map(StreamSummary::content)
            .map(known -> known == null ? seal.loadId().toString() : known.sha256())
            .sorted()
            .collect(Collectors.joining(" "));
    return new Sealed(
        seal.loadId(), offset, seal.request(), content, seal.request().table(), Set.of());
  }

  Sealed with(LoadResult outcome) {
    Set<LoadState> all = EnumSet.of(outcome.state());
    all.addAll(states);
    String found = Names.split(outcome.table(), '.').size() > 1 ? outcome.table() : table;
    return new Sealed(id, offset, request, content, found, all);
  }

  LoadSpec spec() {
    return request.lenientEntry(id, null).spec();
  }

  boolean isCommitted() {
    return states.contains(LoadState.COMMITTED);
  }

  /** Whether its table has its bytes, or may yet get them. */
  boolean isStored() {
    return isCommitted() || states.contains(LoadState.DUPLICATE) || states.isEmpty();
  }
}
