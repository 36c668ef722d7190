package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Invariant 5, same values as COPY: stores texts by text COPY and by this package, on one server.
 */
final class Oracle implements AutoCloseable {
  static final String REFUSED = "refused";

  private static final byte[] BINARY_HEADER = {
    'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0
  };

  final TestDatabase database;
  final Connection connection;

  Oracle(TestDatabase database) {
    this.database = database;
    this.connection = connect(database.uri());
  }

  /** A session such as a load has, whose zone is the database's and not the JVM's. */
  static Connection connect(String uri) {
    return Database.resolve(uri, Map.of()).connect("pgchute test");
  }

  static String value(Connection connection, String sql) throws SQLException {
    return query(connection, sql).get(0);
  }

  /** A new table {@code t (id int, v <type>)}, with the rules of a load into it. */
  Column column(String type, LoadSpec spec) throws SQLException {
    query("drop table if exists t; create unlogged table t (id int, v " + type + ")");
    return new Column(
        ColumnType.ofColumns(connection, oidOf("t")).get(2), ValueRules.read(connection, spec));
  }

  Column column(String type) throws SQLException {
    return column(type, LoadSpec.EMPTY);
  }

  long oidOf(String table) throws SQLException {
    return Long.parseLong(query("select '" + table + "'::regclass::oid").get(0));
  }

  List<String> query(String sql) throws SQLException {
    return query(connection, sql);
  }

  private static List<String> query(Connection connection, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
    }
    return values;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    database.close();
  }

  final class Column {
    final ColumnType type;
    final ValueRules rules;
    final FieldEncoder encoder;

    Column(ColumnType type, ValueRules rules) throws SQLException {
      this.type = type;
      this.rules = rules;
      this.encoder = Encoders.forColumn(connection, type, rules).get();
    }

    void assertSameAsCopy(List<String> texts) throws SQLException {
      assertBytesSameAsCopy(utf8(texts));
    }

    void assertBytesSameAsCopy(List<byte[]> fields) throws SQLException {
      List<String> ours = storeAsBinary(fields);
      List<String> theirs = storeAsText(fields);
      List<String> differences = new ArrayList<>();
      for (int i = 0; i < fields.size(); i++) {
        if (!ours.get(i).equals(theirs.get(i))) {
          String text = new String(fields.get(i), UTF_8);
          differences.add("[" + text + "] is " + ours.get(i) + ", by COPY " + theirs.get(i));
        }
      }
      assertThat(differences).as("%s under %s", type.name(), rules).isEmpty();
    }

    void assertFast(List<String> texts) {
      assertThat(texts.stream().filter(text -> !encode(text.getBytes(UTF_8), new RowBuffer(0))))
          .as("declined for %s", type.name())
          .isEmpty();
    }

    /** What this package stores for each text, as the server prints it in UTC, or REFUSED. */
    List<String> stored(String... texts) throws SQLException {
      return storeAsBinary(utf8(List.of(texts)));
    }

    /** What text COPY stores for each text, in the same form. */
    List<String> storedByCopy(List<String> texts) throws SQLException {
      return storeAsText(utf8(texts));
    }

    /** The message with which the field is refused. */
    String refusal(String text) throws SQLException {
      assertThat(encode(text.getBytes(UTF_8), new RowBuffer(0))).isFalse();
      return ((Converted.Refused) convert(utf8(List.of(text))).get(0)).message();
    }

    /** Encodes the field alone in its array and between other bytes, which must not matter. */
    private boolean encode(byte[] field, RowBuffer out) {
      int before = out.size();
      boolean taken = encoder.encode(field, 0, field.length, out);
      byte[] alone = Arrays.copyOfRange(out.array(), before, out.size());
      assertThat(alone.length > 0).isEqualTo(taken);
      for (byte filler : new byte[] {'1', 0, (byte) 0x80, ' ', '-'}) {
        byte[] around = new byte[field.length + 20];
        Arrays.fill(around, filler);
        System.arraycopy(field, 0, around, 3, field.length);
        // A batch may be written over an earlier one.
        byte[] used = new byte[alone.length + 32];
        Arrays.fill(used, filler);
        RowBuffer other = new RowBuffer(used);
        assertThat(encoder.encode(around, 3, 3 + field.length, other)).isEqualTo(taken);
        assertThat(Arrays.copyOf(other.array(), other.size())).isEqualTo(alone);
      }
      return taken;
    }

    /** What becomes of each field, by the encoder or else by the server, as in a load. */
    private List<Converted> convert(List<byte[]> fields) throws SQLException {
      List<Converted> results = new ArrayList<>();
      List<String> asked = new ArrayList<>();
      for (byte[] field : fields) {
        RowBuffer out = new RowBuffer(0);
        if (encode(field, out)) {
          assertThat(ByteBuffer.wrap(out.array()).getInt()).isEqualTo(out.size() - 4);
          results.add(new Converted.Value(Arrays.copyOfRange(out.array(), 4, out.size())));
          continue;
        }
        Spelling spelling = Spelling.prepare(type, rules, field, 0, field.length);
        if (spelling instanceof Spelling.Ask ask) {
          asked.add(ask.text());
          results.add(null);
        } else {
          Spelling.Refused refused = (Spelling.Refused) spelling;
          results.add(new Converted.Refused(refused.message(), refused.words()));
        }
      }
      Iterator<Converted> answers =
          new ServerConverter(connection, rules).convertAll(type, asked).iterator();
      results.replaceAll(result -> result == null ? answers.next() : result);
      return results;
    }

    /** One COPY of all that was not refused, so a bad value that slipped through fails the test. */
    private List<String> storeAsBinary(List<byte[]> fields) throws SQLException {
      RowBuffer rows = new RowBuffer(0);
      rows.putBytes(BINARY_HEADER, 0, BINARY_HEADER.length);
      List<Converted> results = convert(fields);
      for (int i = 0; i < fields.size(); i++) {
        if (results.get(i) instanceof Converted.Value value) {
          rows.putShort(2);
          rows.putIntField(i);
          rows.putField(value.binary(), 0, value.binary().length);
        }
      }
      rows.putShort(-1);
      try {
        copy("binary", Arrays.copyOf(rows.array(), rows.size()));
      } catch (SQLException e) {
        List<String> sent =
            IntStream.range(0, fields.size())
                .filter(i -> results.get(i) instanceof Converted.Value)
                .mapToObj(i -> new String(fields.get(i), UTF_8))
                .toList();
        int line =
            Integer.parseInt(e.getMessage().replaceFirst("(?s).*COPY t, line (\\d+).*", "$1"));
        throw new AssertionError(
            "[" + sent.get(line - 1) + "] slipped through as " + type.name(), e);
      }
      return takeStored(fields.size());
    }

    private List<String> storeAsText(List<byte[]> fields) throws SQLException {
      query(
          "set timezone = '" + rules.timeZone() + "'; set datestyle = '" + rules.dateStyle() + "'");
      copyText(fields, 0, fields.size());
      return takeStored(fields.size());
    }

    private void copyText(List<byte[]> fields, int from, int to) throws SQLException {
      ByteArrayOutputStream lines = new ByteArrayOutputStream();
      for (int i = from; i < to; i++) {
        lines.writeBytes((i + ",\"").getBytes(UTF_8));
        for (byte b : fields.get(i)) {
          lines.writeBytes(b == '"' ? new byte[] {b, b} : new byte[] {b});
        }
        lines.writeBytes("\"\n".getBytes(UTF_8));
      }
      try {
        copy("csv", lines.toByteArray());
      } catch (SQLException refused) {
        for (int i = from; i < to && to - from > 1; i++) {
          copyText(fields, i, i + 1);
        }
      }
    }

    private void copy(String format, byte[] data) throws SQLException {
      String sql = "copy t from stdin (format " + format + ")";
      CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
      copy.writeToCopy(data, 0, data.length);
      copy.endCopy();
    }

    private List<String> takeStored(int count) throws SQLException {
      query("set timezone = 'UTC'; set datestyle = 'ISO, MDY'");
      List<String> stored =
          query(
              "select case when t.id is null then '"
                  + REFUSED
                  + "' else format('%s', v) end"
                  + " from generate_series(0, "
                  + (count - 1)
                  + ") n left join t on t.id = n order by n");
      query("delete from t; reset timezone; reset datestyle");
      return stored;
    }
  }

  private static List<byte[]> utf8(List<String> texts) {
    return texts.stream().map(text -> text.getBytes(UTF_8)).toList();
  }
}
