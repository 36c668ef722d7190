package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads types from plain catalog rows: a parser must never wait for a lock on the target. */
final class TypeCatalog {
  /** Describes each (place, type, typmod) that the query put in it yields. */
  private static final String DESCRIBE =
      """
      select u.place, t.oid, u.typmod, pg_catalog.format_type(t.oid, u.typmod) as name,
             t.typname, t.typtype, t.typdelim, t.typrelid, t.typlen = -1 and t.typelem <> 0 as is_array,
             t.typreceive::oid <> 0 and t.typsend::oid <> 0 as has_binary,
             (select pg_catalog.array_agg(enumlabel order by enumlabel)::text
              from pg_catalog.pg_enum where enumtypid = t.oid) as labels
      from (%s) u(place, type, typmod) join pg_catalog.pg_type t on t.oid = u.type
      order by u.place
      """;

  private static final String ATTRIBUTES =
      """
      select attnum, atttypid, atttypmod from pg_catalog.pg_attribute
      where attrelid = ?::oid and attnum > 0 and not attisdropped
      """;

  private static final String BASE =
      "select 1, typbasetype, typtypmod from pg_catalog.pg_type where oid = ?::oid";
  private static final String ELEMENT =
      "select 1, typelem, -1 from pg_catalog.pg_type where oid = ?::oid";
  private static final String SUBTYPE =
      "select 1, rngsubtype, -1 from pg_catalog.pg_range where rngtypid = ?::oid";
  private static final String RANGE =
      "select 1, rngtypid, -1 from pg_catalog.pg_range where rngmultitypid = ?::oid";

  /** Types with a lower OID come with the server. */
  private static final long FIRST_USER_OID = 16_384;

  /** The binary input of xml rereads its encoding declaration; the others' refuses empty values. */
  private static final Set<String> UNFAITHFUL = Set.of("xml", "tsquery", "int2vector", "oidvector");

  private final Connection connection;
  private final Map<Long, List<ColumnType>> partsByType = new HashMap<>();

  private record Row(
      int place,
      long oid,
      int typmod,
      String name,
      String bareName,
      char kind,
      char delimiter,
      long relation,
      boolean isArray,
      boolean hasBinary,
      @Nullable String labels) {}

  TypeCatalog(Connection connection) {
    this.connection = connection;
  }

  Map<Integer, ColumnType> columnsOf(long relation) throws SQLException {
    Map<Integer, ColumnType> columns = new TreeMap<>();
    for (Row row : describe(ATTRIBUTES, relation)) {
      columns.put(row.place(), resolve(row));
    }
    return Collections.unmodifiableMap(columns);
  }

  private ColumnType resolve(Row row) throws SQLException {
    List<ColumnType> parts = partsOf(row);
    StringBuilder inside = new StringBuilder(row.labels() == null ? "" : row.labels());
    Optional<String> whyTextOnly = Optional.empty();
    for (ColumnType part : parts) {
      inside.append(part.fingerprint()).append(',');
      whyTextOnly = whyTextOnly.or(part::whyTextOnly);
    }
    String fingerprint = row.oid() + ":" + row.typmod();
    if (!inside.isEmpty()) {
      fingerprint += ":" + UUID.nameUUIDFromBytes(inside.toString().getBytes(UTF_8));
    }
    whyTextOnly = whyTextOnly.or(() -> whyTextOnly(row));
    boolean holdsDates =
        ColumnType.isDated(row.oid()) || parts.stream().anyMatch(ColumnType::holdsDates);
    if (row.kind() == 'd' && !parts.isEmpty()) {
      ColumnType base = parts.get(0);
      return new ColumnType(
          row.name(),
          base.baseOid(),
          base.typmod(),
          base.delimiter(),
          holdsDates,
          fingerprint,
          whyTextOnly);
    }
    return new ColumnType(
        row.name(), row.oid(), row.typmod(), row.delimiter(), holdsDates, fingerprint, whyTextOnly);
  }

  private static Optional<String> whyTextOnly(Row row) {
    if (!row.hasBinary()) {
      return Optional.of("type " + row.name() + " has no binary form");
    }
    // The reg* types name objects, which may exist only inside the load's own transaction.
    boolean unfaithful = UNFAITHFUL.contains(row.bareName()) || row.bareName().startsWith("reg");
    return unfaithful && row.oid() < FIRST_USER_OID
        ? Optional.of("type " + row.name() + " reads binary differently from text")
        : Optional.empty();
  }

  /** The types that this one is made of. */
  private List<ColumnType> partsOf(Row row) throws SQLException {
    List<ColumnType> parts = partsByType.get(row.oid());
    if (parts == null) {
      List<Row> rows =
          switch (row.kind()) {
            case 'd' -> describe(BASE, row.oid());
            case 'c' -> describe(ATTRIBUTES, row.relation());
            case 'r' -> describe(SUBTYPE, row.oid());
            case 'm' -> describe(RANGE, row.oid());
            default -> row.isArray() ? describe(ELEMENT, row.oid()) : List.of();
          };
      parts = new ArrayList<>();
      for (Row part : rows) {
        parts.add(resolve(part));
      }
      partsByType.put(row.oid(), parts);
    }
    return parts;
  }

  private List<Row> describe(String uses, long oid) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(DESCRIBE.formatted(uses))) {
      query.setLong(1, oid);
      List<Row> rows = new ArrayList<>();
      try (ResultSet result = query.executeQuery()) {
        while (result.next()) {
          rows.add(
              new Row(
                  result.getInt("place"),
                  result.getLong("oid"),
                  result.getInt("typmod"),
                  result.getString("name"),
                  result.getString("typname"),
                  result.getString("typtype").charAt(0),
                  result.getString("typdelim").charAt(0),
                  result.getLong("typrelid"),
                  result.getBoolean("is_array"),
                  result.getBoolean("has_binary"),
                  result.getString("labels")));
        }
      }
      return rows;
    }
  }
}
