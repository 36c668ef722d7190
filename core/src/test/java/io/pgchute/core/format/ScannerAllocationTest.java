package io.pgchute.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No format's scanner allocates for a good record. */
class ScannerAllocationTest {
  private static final int RECORDS = 20_000;

  @Test
  void copyFormats() {
    assertAllocatesNothing(
        new CopyTextScanner((byte) '\t', List.of("\\N")), "1\t\\N\ta\\tb\\101\n");
    assertAllocatesNothing(new CopyBinaryScanner(new int[] {1}), "\0\1\0\0\0\1a");
  }

  @Test
  void fixedFormats() {
    List<FixedField> fields =
        List.of(
            FixedField.parse("INT", 0),
            FixedField.parse("FLOAT", 4),
            FixedField.parse("CHAR(4) NULLIF 'x'", 8));
    FixedLayout layout = new FixedLayout(List.of("a", "b", "c"), fields, 12, true);
    List<NumberForm> forms = List.of(NumberForm.TEXT, NumberForm.FLOAT8, NumberForm.TEXT);

    assertAllocatesNothing(new FixedRecordScanner(layout, forms, UTF_8), "12345678ab  ");
    assertAllocatesNothing(new FixedRecordScanner(layout, forms, ISO_8859_1), "12345678\351b  ");
    assertAllocatesNothing(new FixedTextScanner(layout, false), "  12 \303\251  ab\n");
  }

  @Test
  void jsonLinesWhoseKeysChangePlaces() {
    List<JsonSlot> slots = List.of(JsonSlot.TEXT, new JsonSlot(JsonSlot.Kind.ARRAY, ','));
    RecordScanner scanner =
        new JsonLinesScanner(slots, key -> new JsonLinesScanner.Use("ab".indexOf(key), null));

    assertAllocatesNothing(
        scanner, "{'a':'\\u00e9','b':['x',1],'c':{}}\n{'b':null,'a':1}\n".replace('\'', '"'));
  }

  private static void assertAllocatesNothing(RecordScanner scanner, String record) {
    byte[] data = record.repeat(RECORDS).getBytes(ISO_8859_1);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    goodRecords(scanner, data);

    long before = threads.getCurrentThreadAllocatedBytes();
    int good = goodRecords(scanner, data);
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;

    assertThat(good).isGreaterThanOrEqualTo(RECORDS);
    assertThat(allocated).isLessThan(RECORDS);
  }

  private static int goodRecords(RecordScanner scanner, byte[] data) {
    scanner.reset(data, 0, data.length, 1);
    int good = 0;
    while (scanner.next()) {
      good += scanner.defect() == null ? 1 : 0;
    }
    return good;
  }
}
