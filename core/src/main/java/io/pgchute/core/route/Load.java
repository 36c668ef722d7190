package io.pgchute.core.route;

import io.pgchute.core.input.Source;
import io.pgchute.core.spec.LoadSpec;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One unit of work: its sources commit together or not at all.
 *
 * @param id makes a second try harmless, so it is chosen once and kept across tries
 * @param replays the load whose chunks this one loads again
 * @param likelyDuplicate whether it is worth reading the files for their hash before any row is
 *     written
 */
public record Load(
    UUID id, LoadSpec spec, List<Source> sources, @Nullable UUID replays, boolean likelyDuplicate) {
  public Load(UUID id, LoadSpec spec, List<Source> sources, @Nullable UUID replays) {
    this(id, spec, sources, replays, false);
  }

  public Load(UUID id, LoadSpec spec, List<Source> sources) {
    this(id, spec, sources, null);
  }

  public Load {
    sources = List.copyOf(sources);
  }

  public List<String> fileNames() {
    return sources.stream().map(Source::name).toList();
  }
}
