package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest extends AgainstCopy {
  private static final int ROUNDS = 20_000;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bigint|-123456789|12x",
        "real|3.14159|192093.25|1e-40|1.000000178813934326",
        "float8|-1.2345678901234567e-300|1d|0.1|9007199254740993",
        "numeric(30,2)|21168.23|123456789012345.678|NaN",
        "boolean|TRUE|maybe",
        "varchar(12)|plain text|café €|much too long to fit",
        "char(10)|AIR  ",
        "date|1996-03-13|13/04/2026|03/04/2026",
        "time|10:20:30.123|24:00",
        "timestamptz|2025-03-30 02:30|1980-01-01T00:00:00.5+01|1800-01-01",
        "jsonb|{\"a\": [1.5e3, \"é\\u00e9\", null]}|{oops",
        "interval|1 year 2 days 03:04:05.6|P1DT2H|5",
        "timetz|10:20:30+02|10:20",
        "inet|10.0.0.1/8|::ffff:1.2.3.4|10.1",
        "text[]|{{a,\"b\\\"c\"},{NULL,d}}|{a",
        "date[]|{2025-01-02}|{infinity}",
        "uuid|0123abcd-0123-4567-89ab-0123456789ab",
        "bytea|\\x00ff|a\\000"
      })
  void encodingAllocatesNothing(String line) throws SQLException {
    String[] parts = line.split("\\|", 2);
    FieldEncoder encoder =
        oracle.column(parts[0], LoadSpec.EMPTY.with(Option.TIMEZONE, "Europe/Berlin")).encoder;
    assertAllocatesNothing(encoder, parts[1]);
  }

  @Test
  void notationsAllocateNothing() throws SQLException {
    Oracle.Column date = oracle.column("timestamptz");
    assertAllocatesNothing(
        Notation.datePattern(date.type, "%a %d %b %Y %I:%M %p%z").before(date.encoder),
        "Fri 03 Apr 2026 1:30 PM+02|31/02");
    Oracle.Column number = oracle.column("numeric");
    assertAllocatesNothing(
        Notation.decimalComma(number.type).orElseThrow().before(number.encoder), "1.234,56|1.5");
  }

  private static void assertAllocatesNothing(FieldEncoder encoder, String texts) {
    byte[][] fields =
        Texts.split(texts).stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    RowBuffer out = new RowBuffer(1024);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    encodeOften(encoder, fields, out);

    long before = threads.getCurrentThreadAllocatedBytes();
    encodeOften(encoder, fields, out);
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;

    assertThat(out.size()).isPositive();
    // The smallest object has 16 bytes; the JVM itself may allocate a little as it compiles.
    assertThat(allocated).isLessThan(ROUNDS);
  }

  private static void encodeOften(FieldEncoder encoder, byte[][] fields, RowBuffer out) {
    for (int i = 0; i < ROUNDS; i++) {
      out.truncate(0);
      for (byte[] field : fields) {
        encoder.encode(field, 0, field.length, out);
      }
    }
  }
}
