package io.pgchute.core.write.partition;

import io.pgchute.core.db.Sql;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The values in a tree's bounds, as sort keys. The session that printed them reads them back, so
 * its settings cancel out: the driver keeps dates in ISO style, which spells out every offset.
 */
final class Bounds {
  private static final String BINARY =
      """
      select pg_catalog.array_send(
               pg_catalog.array_in(pg_catalog.textout(?::text[]::text), ?::oid, -1))
      """;

  /** The count of dimensions, the flags, the element type, and one length and lower bound. */
  private static final int ARRAY_HEADER = 20;

  /** A quoted value, or a bare one with the bracket or comma that ends it. */
  private static final Pattern ITEM = Pattern.compile("'((?:[^']++|'')*+)'|([^\\s(),']++)[,)]");

  /** A value's text, or the keyword that stands in its place. */
  record Item(String text, boolean isKeyword) {}

  private final Connection connection;
  private final boolean doublesBackslashes;

  /** Levels often repeat each other's bounds, as the same regions below every month do. */
  private final Map<KeyColumn, Map<String, byte[]>> known = new HashMap<>();

  Bounds(Connection connection) throws SQLException {
    this.connection = connection;
    this.doublesBackslashes =
        Sql.text(connection, "show standard_conforming_strings").equals("off");
  }

  /** Has the server read all the values of a level's bounds, in one query for each column. */
  void learn(List<KeyColumn> columns, List<Partition> partitions) throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      Set<String> texts = new LinkedHashSet<>();
      for (Partition partition : partitions) {
        List<Item> items = items(partition);
        for (int at = i; at < items.size(); at += columns.size()) {
          if (!items.get(at).isKeyword()) {
            texts.add(items.get(at).text());
          }
        }
      }
      convert(columns.get(i), texts);
    }
  }

  /** A range's lower and upper key. */
  List<byte[]> range(List<KeyColumn> columns, Partition partition) {
    Iterator<Item> items = items(partition).iterator();
    return List.of(rangeKey(columns, items), rangeKey(columns, items));
  }

  /** A list's keys. That of NULL is empty. */
  List<byte[]> list(KeyColumn column, Partition partition) {
    return items(partition).stream()
        .map(item -> item.isKeyword() ? new byte[0] : key(column, item))
        .toList();
  }

  int modulus(Partition partition) {
    return Integer.parseInt(items(partition).get(0).text());
  }

  int remainder(Partition partition) {
    return Integer.parseInt(items(partition).get(1).text());
  }

  private byte[] rangeKey(List<KeyColumn> columns, Iterator<Item> items) {
    SortKey key = new SortKey();
    for (KeyColumn column : columns) {
      Item item = items.next();
      if (item.isKeyword()) {
        key.put(item.text().equals("MINVALUE") ? Node.FINITE - 1 : Node.FINITE + 1, 1);
      } else {
        byte[] value = key(column, item);
        key.put(Node.FINITE, 1);
        key.put(value, 0, value.length);
      }
    }
    return key.copy();
  }

  private byte[] key(KeyColumn column, Item item) {
    return Objects.requireNonNull(keysOf(column).get(item.text()));
  }

  private Map<String, byte[]> keysOf(KeyColumn column) {
    return known.computeIfAbsent(column, any -> new HashMap<>());
  }

  private void convert(KeyColumn column, Set<String> texts) throws SQLException {
    Map<String, byte[]> keys = keysOf(column);
    texts.removeIf(keys::containsKey);
    if (texts.isEmpty()) {
      return;
    }
    ByteBuffer array =
        Sql.first(
                connection,
                BINARY,
                row -> ByteBuffer.wrap(row.getBytes(1)),
                texts.toArray(String[]::new),
                column.typeOid())
            .orElseThrow();
    SortKey key = new SortKey();
    int at = ARRAY_HEADER;
    for (String text : texts) {
      int length = array.getInt(at);
      key.clear();
      column.type().append(array.array(), at + Integer.BYTES, length, key);
      keys.put(text, key.copy());
      at += Integer.BYTES + length;
    }
  }

  List<Item> items(Partition partition) {
    return ITEM.matcher(partition.bound()).results().map(this::item).toList();
  }

  private Item item(MatchResult match) {
    String bare = match.group(2);
    if (bare != null) {
      return new Item(bare, bare.equals("NULL") || bare.endsWith("VALUE"));
    }
    String text = match.group(1).replace("''", "'");
    return new Item(doublesBackslashes ? text.replace("\\\\", "\\") : text, false);
  }
}
