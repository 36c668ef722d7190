package io.pgchute.core.db;

import java.util.regex.Pattern;

/** A table's exact name. */
public record TableName(String schema, String name) {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

  public String sql() {
    return Sql.quote(schema) + "." + Sql.quote(name);
  }

  /** As results and the ledger show it, and as {@code --table} takes it. */
  @Override
  public String toString() {
    return shown(schema) + "." + shown(name);
  }

  private static String shown(String part) {
    return PLAIN.matcher(part).matches() ? part : Sql.quote(part);
  }
}
