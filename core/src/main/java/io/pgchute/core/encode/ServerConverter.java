package io.pgchute.core.encode;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.postgresql.PGStatement;

/**
 * Has the server convert the texts that no encoder takes. For one thread, on an idle connection in
 * autocommit mode.
 *
 * <p>Invariant 5, same values as COPY: a cast would not do, since it cuts and pads where COPY
 * refuses. {@code array_in} calls the input function of any type with a typmod, just as COPY does,
 * and {@code array_send} gives the binary values. The type goes by OID, so no name reaches the SQL
 * and no right on its schema is needed.
 */
public final class ServerConverter {
  /** One statement, so one transaction; the subquery makes the settings precede the conversion. */
  private static final String CONVERT =
      """
      select pg_catalog.array_send(pg_catalog.array_in(pg_catalog.textout(texts), ?::oid, ?))
      from (select ?::text as texts,
                   pg_catalog.set_config('TimeZone', ?, true),
                   pg_catalog.set_config('DateStyle', ?, true)
            offset 0) settled
      """;

  /** The count of dimensions, the flags, the element type, and one length and lower bound. */
  private static final int ARRAY_HEADER = 20;

  private final Connection connection;
  private final ValueRules rules;

  public ServerConverter(Connection connection, ValueRules rules) {
    this.connection = connection;
    this.rules = rules;
  }

  /**
   * One result for each text, in order, up to and including the first that is refused.
   *
   * @throws SQLException for a failure that is not about a value
   */
  public List<Converted> convert(ColumnType type, List<String> texts) throws SQLException {
    Map<String, Converted> known = new HashMap<>();
    if (!texts.isEmpty()) {
      convertUntilRefused(type, List.copyOf(new LinkedHashSet<>(texts)), known);
    }
    List<Converted> results = new ArrayList<>(texts.size());
    for (String text : texts) {
      Converted result = known.get(text);
      results.add(result);
      if (result instanceof Converted.Refused) {
        break;
      }
    }
    return results;
  }

  /** The server does not say which value it refused, so halves are tried. True if all are good. */
  private boolean convertUntilRefused(
      ColumnType type, List<String> texts, Map<String, Converted> known) throws SQLException {
    ByteBuffer array;
    try {
      array = ask(type, texts);
    } catch (SQLException e) {
      if (!Refusal.mayBeAboutValue(e)) {
        throw e;
      }
      if (texts.size() > 1) {
        int half = texts.size() / 2;
        return convertUntilRefused(type, texts.subList(0, half), known)
            && convertUntilRefused(type, texts.subList(half, texts.size()), known);
      }
      // What fails with no values too, such as a dropped type, is thrown from here.
      ask(type, List.of());
      known.put(texts.get(0), new Converted.Refused(Refusal.message(e, type, texts.get(0))));
      return false;
    }
    array.position(ARRAY_HEADER);
    for (String text : texts) {
      byte[] binary = new byte[array.getInt()];
      array.get(binary);
      known.put(text, new Converted.Value(binary));
    }
    return true;
  }

  private ByteBuffer ask(ColumnType type, List<String> texts) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(CONVERT)) {
      // Behind a pooler, a named statement may be missing from the next transaction's session.
      query.unwrap(PGStatement.class).setPrepareThreshold(0);
      query.setLong(1, type.baseOid());
      query.setInt(2, type.typmod());
      query.setString(3, arrayText(texts, type.delimiter()));
      query.setString(4, rules.timeZone());
      query.setString(5, rules.dateStyle());
      try (ResultSet row = query.executeQuery()) {
        row.next();
        return ByteBuffer.wrap(row.getBytes(1));
      }
    }
  }

  private static String arrayText(List<String> texts, char delimiter) {
    StringBuilder array = new StringBuilder("{");
    for (String text : texts) {
      if (array.length() > 1) {
        array.append(delimiter);
      }
      array.append('"').append(text.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
    }
    return array.append('}').toString();
  }
}
