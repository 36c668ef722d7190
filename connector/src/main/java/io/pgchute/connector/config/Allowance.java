package io.pgchute.connector.config;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.Permit;
import java.util.List;

/** What a connector lets loads do. Whoever can write to the topics gains no more than this. */
public final class Allowance {
  private final String connector;
  private final List<NamePattern> tables;
  private final List<String> modes;

  Allowance(String connector, List<NamePattern> tables, List<String> modes) {
    this.connector = connector;
    this.tables = tables;
    this.modes = modes;
  }

  /** It judges the table that the name resolves to, so no spelling gets around the list. */
  public Permit permitFor(LoadSpec spec) {
    return table -> {
      String mode = spec.get(Option.MODE);
      if (tables.stream().noneMatch(pattern -> pattern.matches(table))) {
        throw refusal("table " + table, SinkKeys.TABLES);
      }
      if (!modes.contains(mode) && !modes.contains("*")) {
        throw refusal("mode " + mode, SinkKeys.MODES);
      }
    };
  }

  private LoadException refusal(String what, String key) {
    return new LoadException(
        ErrorCode.NOT_ALLOWED,
        "Connector "
            + connector
            + " does not allow "
            + what
            + ". Its operator lists it in "
            + key
            + ".");
  }
}
