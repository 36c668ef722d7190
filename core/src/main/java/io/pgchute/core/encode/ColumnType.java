package io.pgchute.core.encode;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.postgresql.core.Oid;

/**
 * A column's type, with domains resolved. The constraints of domains are left to the load's COPY,
 * like those of the table.
 *
 * @param name the declared type as psql shows it, for messages
 * @param baseOid the type beneath any domains
 * @param typmod the length or precision that applies to it, or -1
 * @param delimiter what separates values of this type in an array's text
 * @param holdsDates whether it is, or is made of, a type that the date order applies to
 * @param fingerprint changes whenever the bytes for a text could change
 * @param whyTextOnly a clause such as "type aclitem has no binary form", if the type cannot go
 *     through binary COPY faithfully
 */
public record ColumnType(
    String name,
    long baseOid,
    int typmod,
    char delimiter,
    boolean holdsDates,
    String fingerprint,
    Optional<String> whyTextOnly,
    Structure structure) {
  /** A type that is neither an enum nor an array. */
  public ColumnType(
      String name,
      long baseOid,
      int typmod,
      char delimiter,
      boolean holdsDates,
      String fingerprint,
      Optional<String> whyTextOnly) {
    this(
        name,
        baseOid,
        typmod,
        delimiter,
        holdsDates,
        fingerprint,
        whyTextOnly,
        new Structure.Plain());
  }

  /**
   * The types of a table's live columns by {@code attnum}, in that order. It takes no lock on the
   * table, and one query unless a type is made of others.
   */
  public static Map<Integer, ColumnType> ofColumns(Connection connection, long tableOid)
      throws SQLException {
    return new TypeCatalog(connection).columnsOf(tableOid);
  }

  /** The types that these names stand for in SQL, as columns of them would have. */
  public static List<ColumnType> ofNames(Connection connection, List<String> names)
      throws SQLException {
    Map<String, ColumnType> known = new HashMap<>();
    for (String name : Set.copyOf(names)) {
      known.put(name, new TypeCatalog(connection).named(name));
    }
    return names.stream().map(known::get).toList();
  }

  /** The types of a function's arguments by their position, from 1. */
  public static Map<Integer, ColumnType> ofArguments(Connection connection, long functionOid)
      throws SQLException {
    return new TypeCatalog(connection).argumentsOf(functionOid);
  }

  /** Whether the type is known to have no value that is spelled as the empty text. */
  public boolean refusesEmptyText() {
    return switch (oid()) {
      case Oid.INT2, Oid.INT4, Oid.INT8, Oid.FLOAT4, Oid.FLOAT8, Oid.NUMERIC, Oid.BOOL -> true;
      case Oid.DATE, Oid.TIME, Oid.TIMETZ, Oid.TIMESTAMP, Oid.TIMESTAMPTZ, Oid.INTERVAL -> true;
      case Oid.UUID, Oid.JSON, Oid.JSONB, Oid.INET, Oid.CIDR -> true;
      default -> false;
    };
  }

  static boolean isDated(long oid) {
    return oid == Oid.DATE || oid == Oid.TIMESTAMP || oid == Oid.TIMESTAMPTZ;
  }

  /** The base type as {@link Oid} numbers it. */
  int oid() {
    return (int) baseOid;
  }

  ColumnType withTypmod(int other) {
    return new ColumnType(
        name, baseOid, other, delimiter, holdsDates, fingerprint, whyTextOnly, structure);
  }
}
