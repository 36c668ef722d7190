package io.pgchute.core.route;

import io.pgchute.core.input.Source;
import io.pgchute.core.spec.LoadSpec;
import java.util.List;
import java.util.UUID;

/**
 * One unit of work: its sources commit together or not at all.
 *
 * @param id makes a second try harmless, so it is chosen once and kept across tries
 */
public record Load(UUID id, LoadSpec spec, List<Source> sources) {
  public Load {
    sources = List.copyOf(sources);
  }

  public List<String> fileNames() {
    return sources.stream().map(Source::name).toList();
  }
}
