package io.pgchute.core.write.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.result.Text;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Reads the keys of a tree's partitioned tables, and judges how far the client can follow them. */
final class PartitionKeys {
  private static final String PROBE = "partition key";
  private static final int ANY_ENUM = 3500;
  private static final int TIME_DIGITS = 6;

  // The built-in provider, of PostgreSQL 17 and later, sorts by bytes in all its locales.
  private static final String KEYS =
      Catalog.TREE
          + """
          select p.partrelid, p.partstrat, a.attname,
                 case when o.opcdefault and o.opcnamespace = 'pg_catalog'::pg_catalog.regnamespace
                      then o.opcintype else 0 end,
                 coalesce(l.collisdeterministic, true),
                 case l.collprovider when 'd' then d.bytewise when 'b' then true
                                     when 'c' then l.collcollate in ('C', 'POSIX') else false end,
                 pg_catalog.current_setting('server_encoding') = 'UTF8',
                 pg_catalog.hashtextextended(?::text collate pg_catalog."C", ?) = ?,
                 p.partcollation[k] <> a.attcollation
          from tree join pg_catalog.pg_partitioned_table p on p.partrelid = tree.oid
          cross join pg_catalog.generate_series(0, p.partnatts - 1) k
          left join pg_catalog.pg_attribute a on a.attrelid = p.partrelid and a.attnum = p.partattrs[k]
          join pg_catalog.pg_opclass o on o.oid = p.partclass[k]
          left join pg_catalog.pg_collation l on l.oid = p.partcollation[k]
          cross join (select case coalesce(pg_catalog.to_jsonb(d) ->> 'datlocprovider', 'c')
                             when 'c' then datcollate in ('C', 'POSIX') when 'b' then true
                             else false end as bytewise
                      from pg_catalog.pg_database d
                      where datname = pg_catalog.current_database()) d
          order by p.partrelid, k
          """;

  private static final String LABELS =
      "select enumlabel, oid from pg_catalog.pg_enum where enumtypid = ?::oid order by enumsortorder";

  /**
   * One table's key.
   *
   * @param strategy as in {@code pg_partitioned_table}
   * @param columns none if the client cannot even guess
   * @param doubt why the client's answer may not be the server's
   * @param recollated whether it compares a column by another collation than the column's own
   */
  record Key(char strategy, List<KeyColumn> columns, Optional<String> doubt, boolean recollated) {}

  private record Part(
      long table,
      char strategy,
      @Nullable String column,
      long operand,
      boolean deterministic,
      boolean bytewise,
      boolean utf8,
      boolean littleEndian,
      boolean recollated) {}

  private final Connection connection;
  private final Map<String, ColumnType> types = new HashMap<>();
  private final Map<String, KeyColumn> used = new LinkedHashMap<>();
  private final Map<Long, List<Part>> parts;

  PartitionKeys(Connection connection, Relation root) throws SQLException {
    this.connection = connection;
    Catalog.columns(connection, root).forEach(column -> types.put(column.name(), column.type()));
    long hash = new KeyHash().of(PROBE.getBytes(UTF_8), PROBE.length());
    this.parts =
        Sql.list(connection, KEYS, PartitionKeys::part, root.oid(), PROBE, KeyHash.SEED, hash)
            .stream()
            .collect(Collectors.groupingBy(Part::table));
  }

  /** The columns of the keys that were asked for, by their numbers. */
  List<String> columns() {
    return List.copyOf(used.keySet());
  }

  Key of(Relation table) throws SQLException {
    List<KeyColumn> columns = new ArrayList<>();
    Optional<String> doubt = Optional.empty();
    List<Part> own = parts.getOrDefault(table.oid(), List.of());
    char strategy = own.isEmpty() ? ' ' : own.get(0).strategy();
    for (Part part : own) {
      String name = part.column();
      if (name == null) {
        return unknown(strategy, table.name() + " is partitioned by an expression");
      }
      String about = "key column " + Text.quoted(name) + " of " + table.name();
      ColumnType type = Objects.requireNonNull(types.get(name));
      KeyColumn column = used.containsKey(name) ? used.get(name) : newColumn(name, type);
      if (column == null) {
        return unknown(strategy, about + " has the type " + Text.printable(type.name()));
      }
      if (part.operand() != operand(column)) {
        return unknown(strategy, about + " has an operator class of its own");
      }
      columns.add(column);
      doubt = doubt.or(() -> doubt(part, column.type()).map(why -> about + why));
    }
    return columns.isEmpty()
        ? unknown(strategy, table.name() + " is being altered")
        : new Key(strategy, columns, doubt, own.stream().anyMatch(Part::recollated));
  }

  private static Key unknown(char strategy, String why) {
    return new Key(strategy, List.of(), Optional.of(why), false);
  }

  private static Optional<String> doubt(Part part, KeyType type) {
    if (part.strategy() == 'h' && !part.littleEndian()) {
      return Optional.of(" is hashed by a big-endian server");
    }
    if (!(type instanceof KeyType.Chars)) {
      return Optional.empty();
    }
    if (!part.deterministic() || (part.strategy() == 'r' && !part.bytewise())) {
      return Optional.of(" is compared by a collation other than \"C\"");
    }
    return Optional.ofNullable(
        part.utf8() || part.strategy() == 'l' ? null : " is not stored as UTF-8");
  }

  /** The type that the column's default operator class is declared for. */
  private static long operand(KeyColumn column) {
    if (column.type() instanceof KeyType.Labels) {
      return ANY_ENUM;
    }
    return column.typeOid() == Oid.VARCHAR ? Oid.TEXT : column.typeOid();
  }

  private @Nullable KeyColumn newColumn(String name, ColumnType type) throws SQLException {
    KeyType keyType = keyType(type);
    if (keyType != null) {
      used.put(name, new KeyColumn(used.size(), type.baseOid(), keyType));
    }
    return used.get(name);
  }

  private @Nullable KeyType keyType(ColumnType type) throws SQLException {
    int typmod = type.typmod();
    return switch ((int) type.baseOid()) {
      case Oid.BOOL -> new KeyType.Whole(1, 1);
      case Oid.INT2 -> new KeyType.Whole(Short.BYTES, 1);
      case Oid.INT4, Oid.DATE -> new KeyType.Whole(Integer.BYTES, 1);
      case Oid.INT8 -> new KeyType.Whole(Long.BYTES, 1);
      case Oid.TIME, Oid.TIMESTAMP, Oid.TIMESTAMPTZ ->
          new KeyType.Whole(Long.BYTES, typmod < 0 ? 1 : (long) Math.pow(10, TIME_DIGITS - typmod));
      case Oid.TEXT, Oid.VARCHAR ->
          new KeyType.Chars(typmod < 0 ? Integer.MAX_VALUE : typmod - Integer.BYTES);
      case Oid.BPCHAR -> new KeyType.Chars(0);
      case Oid.UUID -> new KeyType.Uuid();
      case Oid.NUMERIC -> new NumericKey(typmod);
      default -> labels(type);
    };
  }

  private @Nullable KeyType labels(ColumnType type) throws SQLException {
    Sql.Row<Map.Entry<String, Long>> reader = row -> Map.entry(row.getString(1), row.getLong(2));
    List<Map.Entry<String, Long>> labels = Sql.list(connection, LABELS, reader, type.baseOid());
    return labels.isEmpty() ? null : new KeyType.Labels(labels);
  }

  private static Part part(ResultSet row) throws SQLException {
    return new Part(
        row.getLong(1),
        row.getString(2).charAt(0),
        row.getString(3),
        row.getLong(4),
        row.getBoolean(5),
        row.getBoolean(6),
        row.getBoolean(7),
        row.getBoolean(8),
        row.getBoolean(9));
  }
}
