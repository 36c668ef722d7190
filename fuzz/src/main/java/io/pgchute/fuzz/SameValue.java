package io.pgchute.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.Encoders;
import io.pgchute.core.encode.FieldEncoder;
import io.pgchute.core.encode.Notation;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.encode.Spelling;
import io.pgchute.core.encode.ValueRules;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/**
 * Invariant 5, same values as COPY: an encoder never throws, and what it takes, binary COPY accepts
 * and stores as text COPY stores the text. An input's first byte chooses the type.
 */
final class SameValue implements Property {
  private static final byte[] ROW_START =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0\0\1".getBytes(ISO_8859_1);

  private final List<String> types;
  private final List<String> texts;
  private final boolean patterned;
  private final BiFunction<ColumnType, String, Optional<Notation>> notations;
  private final List<Table> tables = new ArrayList<>();

  private record Table(
      Connection connection,
      String name,
      ColumnType type,
      ValueRules rules,
      FieldEncoder encoder) {}

  /** Both lists have bars between their parts. */
  SameValue(String types, String texts) {
    this(types, texts, false, (type, pattern) -> Optional.empty());
  }

  private SameValue(
      String types,
      String texts,
      boolean patterned,
      BiFunction<ColumnType, String, Optional<Notation>> notations) {
    this.types = List.of(types.split("\\|", -1));
    this.texts = List.of(texts.split("\\|", -1));
    this.patterned = patterned;
    this.notations = notations;
  }

  /** A text's first line is the pattern for the rest. */
  static SameValue byPattern(String types, String texts) {
    return new SameValue(
        types, texts, true, (type, pattern) -> Optional.of(Notation.datePattern(type, pattern)));
  }

  static SameValue withDecimalComma(String types, String texts) {
    return new SameValue(types, texts, false, (type, pattern) -> Notation.decimalComma(type));
  }

  @Override
  public List<byte[]> seeds() {
    return IntStream.range(0, types.size())
        .boxed()
        .flatMap(i -> texts.stream().map(text -> ((char) (int) i + text).getBytes(UTF_8)))
        .toList();
  }

  @Override
  public void open() throws SQLException {
    TestDatabase database = TestDatabase.create();
    database.execute("create type level as enum ('low', 'high', 'née', '')");
    Connection connection = database.connect();
    ValueRules rules =
        ValueRules.read(
            connection,
            LoadSpec.EMPTY.with(Option.TIMEZONE, "Europe/Berlin").with(Option.DATE_ORDER, "dmy"));
    for (String declared : types) {
      String name = "t" + tables.size();
      database.execute("create unlogged table " + name + " (v " + declared + ")");
      long oid = Long.parseLong(database.value("select '" + name + "'::regclass::oid"));
      ColumnType type = ColumnType.ofColumns(connection, oid).values().iterator().next();
      tables.add(
          new Table(
              connection, name, type, rules, Encoders.forColumn(connection, type, rules).get()));
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute("set timezone = 'Europe/Berlin'; set datestyle = 'ISO, DMY'");
    }
  }

  @Override
  public void check(byte[] input) throws SQLException, IOException {
    if (input.length == 0) {
      return;
    }
    Table table = tables.get((input[0] & 0xff) % tables.size());
    int lineEnd = patterned ? Math.max(0, new String(input, ISO_8859_1).indexOf('\n', 1)) : 0;
    Optional<Notation> notation;
    try {
      notation =
          notations.apply(table.type(), new String(input, 1, Math.max(0, lineEnd - 1), UTF_8));
    } catch (IllegalArgumentException notUnderstood) {
      return;
    }
    byte[] field = Arrays.copyOfRange(input, lineEnd + 1, input.length);
    Spelling spelling =
        notation.isPresent()
            ? notation.get().prepare(table.type(), table.rules(), field, 0, field.length)
            : Spelling.prepare(table.type(), table.rules(), field, 0, field.length);
    FieldEncoder encoder = notation.map(n -> n.before(table.encoder())).orElse(table.encoder());
    RowBuffer row = new RowBuffer(0);
    row.putBytes(ROW_START, 0, ROW_START.length);
    boolean taken = encoder.encode(field, 0, field.length, row);
    if (taken && spelling instanceof Spelling.Ask ask) {
      row.putShort(-1);
      compare(table, Arrays.copyOf(row.array(), row.size()), ask.text());
    } else if (taken || row.size() != ROW_START.length) {
      throw new AssertionError("Bytes were written for " + HexFormat.of().formatHex(field));
    }
  }

  private static void compare(Table table, byte[] binary, String text)
      throws SQLException, IOException {
    copy(table, "binary", binary);
    copy(table, "csv", ('"' + text.replace("\"", "\"\"") + "\"\n").getBytes(UTF_8));
    try (Statement statement = table.connection().createStatement();
        ResultSet stored =
            statement.executeQuery(
                "with gone as (delete from "
                    + table.name()
                    + " returning v) select array_agg(distinct format('%s', v)) from gone")) {
      stored.next();
      if (((Object[]) stored.getArray(1).getArray()).length != 1) {
        throw new AssertionError(
            "[" + text + "] as " + table.type().name() + " is " + stored.getString(1));
      }
    }
  }

  private static void copy(Table table, String format, byte[] data)
      throws SQLException, IOException {
    String sql = "copy " + table.name() + " from stdin (format " + format + ")";
    table
        .connection()
        .unwrap(PGConnection.class)
        .getCopyAPI()
        .copyIn(sql, new ByteArrayInputStream(data));
  }
}
