package io.pgchute.core.input;

import io.pgchute.core.format.CopyTextScanner;
import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.format.FixedTextScanner;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;

/** The scanners of the formats whose fields can be found without knowing the table. */
public final class TextFields {
  private TextFields() {}

  public static RecordScanner scanner(StreamHead head, LoadSpec spec) {
    return switch (head.format()) {
      case CSV -> new CsvScanner(head.dialect());
      case TEXT ->
          new CopyTextScanner(
              head.dialect().delimiter(), FormatOptions.nullTexts(head.format(), spec));
      case FIXED -> new FixedTextScanner(LayoutOption.of(spec), spec.isOn(Option.KEEP_BLANK_ROWS));
      default -> throw new IllegalArgumentException(head.format() + " needs the table's columns");
    };
  }
}
