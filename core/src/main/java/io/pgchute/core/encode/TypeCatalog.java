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

/** Reads types from plain catalog rows: a parser must never wait for a lock on the target. */
final class TypeCatalog {
  /** Describes each (place, type, typmod) that the query put in it yields. */
  private static final String DESCRIBE =
      """
      select u.place, t.oid, u.typmod, pg_catalog.format_type(t.oid, u.typmod) as name,
             t.typname, t.typtype, t.typdelim, t.typrelid, t.typlen = -1 and t.typelem <> 0 as is_array,
             t.typreceive::oid <> 0 and t.typsend::oid <> 0 as has_binary,
             pg_catalog.getdatabaseencoding() not in ('UTF8', 'SQL_ASCII') as recoded,
             t.typarray, t.typtype = 'd' and (t.typnotnull or exists (
               select from pg_catalog.pg_constraint where contypid = t.oid)) as checked,
             array(select enumlabel::text from pg_catalog.pg_enum
                   where enumtypid = t.oid order by enumlabel) as labels
      from (%s) u(place, type, typmod) join pg_catalog.pg_type t on t.oid = u.type
      order by u.place
      """;

  private static final String ATTRIBUTES =
      """
      select attnum, atttypid, atttypmod from pg_catalog.pg_attribute
      where attrelid = ?::oid and attnum > 0 and not attisdropped
      """;

  private static final String ARGUMENTS =
      """
      select a.place, a.type, -1
      from pg_catalog.pg_proc p, pg_catalog.unnest(p.proargtypes) with ordinality a(type, place)
      where p.oid = ?::oid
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
  private final Map<Long, List<Resolved>> partsByType = new HashMap<>();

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
      boolean recoded,
      long arrayOid,
      boolean checked,
      List<String> labels) {}

  /**
   * A type, with what matters only to the types that are made of it.
   *
   * @param plainArrayOid the array of the type beneath any domains, or 0
   * @param checked whether reading a value checks a domain's constraint, at any depth
   */
  private record Resolved(long oid, ColumnType type, long plainArrayOid, boolean checked) {}

  TypeCatalog(Connection connection) {
    this.connection = connection;
  }

  ColumnType named(String name) throws SQLException {
    return resolve(describe("select 1, ?::text::regtype::oid, -1", name).get(0)).type();
  }

  Map<Integer, ColumnType> columnsOf(long relation) throws SQLException {
    return byPlace(describe(ATTRIBUTES, relation));
  }

  Map<Integer, ColumnType> argumentsOf(long function) throws SQLException {
    return byPlace(describe(ARGUMENTS, function));
  }

  private Map<Integer, ColumnType> byPlace(List<Row> rows) throws SQLException {
    Map<Integer, ColumnType> columns = new TreeMap<>();
    for (Row row : rows) {
      columns.put(row.place(), resolve(row).type());
    }
    return Collections.unmodifiableMap(columns);
  }

  private Resolved resolve(Row row) throws SQLException {
    List<Resolved> parts = partsOf(row);
    List<ColumnType> types = parts.stream().map(Resolved::type).toList();
    Optional<String> whyTextOnly =
        types.stream()
            .flatMap(type -> type.whyTextOnly().stream())
            .findFirst()
            .or(() -> whyTextOnly(row))
            .or(() -> whyUnconvertible(row, parts));
    String fingerprint = fingerprint(row, types) + (whyTextOnly.isPresent() ? ":text" : "");
    boolean holdsDates =
        ColumnType.isDated(row.oid()) || types.stream().anyMatch(ColumnType::holdsDates);
    boolean checked = row.checked() || parts.stream().anyMatch(Resolved::checked);
    if (row.kind() == 'd' && !parts.isEmpty()) {
      ColumnType base = types.get(0);
      ColumnType type =
          new ColumnType(
              row.name(),
              base.baseOid(),
              base.typmod(),
              base.delimiter(),
              holdsDates,
              fingerprint,
              whyTextOnly,
              base.structure());
      return new Resolved(row.oid(), type, parts.get(0).plainArrayOid(), checked);
    }
    ColumnType type =
        new ColumnType(
            row.name(),
            row.oid(),
            row.typmod(),
            row.delimiter(),
            holdsDates,
            fingerprint,
            whyTextOnly,
            structure(row, parts));
    return new Resolved(row.oid(), type, row.arrayOid(), checked);
  }

  private static String fingerprint(Row row, List<ColumnType> parts) {
    StringBuilder inside = new StringBuilder();
    row.labels().forEach(label -> inside.append(label).append('\0'));
    parts.forEach(part -> inside.append(part.fingerprint()).append(','));
    String own = row.oid() + ":" + row.typmod();
    return inside.isEmpty()
        ? own
        : own + ":" + UUID.nameUUIDFromBytes(inside.toString().getBytes(UTF_8));
  }

  private static Structure structure(Row row, List<Resolved> parts) {
    if (row.kind() == 'e') {
      return new Structure.Labels(row.labels());
    }
    if (!row.isArray() || parts.isEmpty()) {
      return new Structure.Plain();
    }
    Resolved element = parts.get(0);
    ColumnType type = row.typmod() < 0 ? element.type() : element.type().withTypmod(row.typmod());
    return new Structure.Elements(element.oid(), type, element.plainArrayOid());
  }

  /** A domain can be stripped from a column and from an array's elements, but from nothing else. */
  private static Optional<String> whyUnconvertible(Row row, List<Resolved> parts) {
    boolean stripped =
        row.kind() == 'd'
            || (row.isArray() && parts.stream().allMatch(part -> part.plainArrayOid() != 0));
    return !stripped && parts.stream().anyMatch(Resolved::checked)
        ? Optional.of("type " + row.name() + " holds a domain that only the load itself can check")
        : Optional.empty();
  }

  private static Optional<String> whyTextOnly(Row row) {
    if (!row.hasBinary()) {
      return Optional.of("type " + row.name() + " has no binary form");
    }
    // hstore, for one, sends the length that a text had before its conversion to UTF-8.
    if (row.recoded() && row.oid() >= FIRST_USER_OID && row.kind() == 'b' && !row.isArray()) {
      return Optional.of("type " + row.name() + " has no sure binary form outside UTF-8");
    }
    // The reg* types name objects, which may exist only inside the load's own transaction.
    boolean unfaithful = UNFAITHFUL.contains(row.bareName()) || row.bareName().startsWith("reg");
    return unfaithful && row.oid() < FIRST_USER_OID
        ? Optional.of("type " + row.name() + " reads binary differently from text")
        : Optional.empty();
  }

  /** The types that this one is made of. */
  private List<Resolved> partsOf(Row row) throws SQLException {
    List<Resolved> parts = partsByType.get(row.oid());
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

  private List<Row> describe(String uses, Object key) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(DESCRIBE.formatted(uses))) {
      query.setObject(1, key);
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
                  result.getBoolean("recoded"),
                  result.getLong("typarray"),
                  result.getBoolean("checked"),
                  List.of((String[]) result.getArray("labels").getArray())));
        }
      }
      return rows;
    }
  }
}
