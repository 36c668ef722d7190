package io.pgchute.core.input;

import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.util.List;
import java.util.Optional;

/**
 * Works out the layout of a text from its content alone, and moves to its first record. Invariant
 * 7, every record is accounted for: a line that may be data stays, and a note names every other.
 */
final class Sniffer {
  private Sniffer() {}

  static Layout sniff(ReadBuffer text, LoadSpec spec, List<String> notes) throws InputFault {
    DialectOptions given = DialectOptions.of(spec);
    Optional<String> skip = spec.find(Option.SKIP);
    long line;
    if (skip.isPresent()) {
      line = 1 + LeadingLines.skip(text, Long.parseLong(skip.get()));
      if (line > 1 && !text.fill(1)) {
        notes.add("Nothing is left after --skip " + skip.get() + ".");
      }
    } else {
      long before = text.offset();
      given = LeadingLines.sepLine(text, given, notes);
      line = text.offset() == before ? 1 : 2;
    }

    // Under --header skip nothing checks the header, so a row taken for it would be lost.
    boolean withTitles =
        skip.isEmpty() && List.of("auto", "names").contains(spec.get(Option.HEADER));
    Reading reading = new DialectGuess(new Sample(text, line), given, withTitles).best(notes);
    if (reading.rows().isEmpty()) {
      return new Layout(reading.dialect(), line);
    }
    SampleRow first = firstRecord(reading, spec, notes);
    if (!spec.isOn(Option.DECIMAL_COMMA)) {
      GroupedThousands.note(reading).ifPresent(notes::add);
    }
    text.skip(first.offset());
    return new Layout(reading.dialect(), first.line());
  }

  private static SampleRow firstRecord(Reading reading, LoadSpec spec, List<String> notes)
      throws InputFault {
    List<SampleRow> rows = reading.rows();
    long top = rows.get(0).line();
    Titles titles = reading.titles();
    if (titles != null) {
      SampleRow header = rows.get(titles.header());
      String lines = LeadingLines.range(top, header.line() - 1);
      String skip = "--skip " + (header.line() - 1);
      if (titles.verdict() == Titles.Verdict.CERTAIN) {
        notes.add("Passed over the title " + firstText(rows) + " on " + lines + ".");
        return header;
      }
      if (titles.verdict() == Titles.Verdict.AMBIGUOUS) {
        throw InputFault.ofFile(
            ("The text on " + lines + " could be a title or data. ")
                + ("Add " + skip + " to pass over it, or --skip " + (top - 1) + " to load it."));
      }
      notes.add("Kept " + lines + ". If that is a title, add " + skip + ".");
    }
    SampleRow first = rows.get(emptyRows(reading, spec));
    if (first.line() > top) {
      notes.add("Passed over the empty " + LeadingLines.range(top, first.line() - 1) + ".");
    }
    return first;
  }

  /** How many rows at the top hold nothing that could be loaded. */
  private static int emptyRows(Reading reading, LoadSpec spec) {
    List<SampleRow> table = reading.table();
    // The header to be skipped may be the empty row itself, and the next one data.
    if (table.isEmpty()
        || (spec.get(Option.HEADER).equals("skip")
            && !Titles.standsOut(table.get(0), table.subList(1, table.size())))) {
      return 0;
    }
    int count = 0;
    for (SampleRow row : reading.rows()) {
      boolean noRow = row.width() == 1 && reading.width() > 1 && row.quoted() == 0;
      if (!(noRow ? row.looksEmpty() : row.isEmpty() && !spec.isOn(Option.KEEP_BLANK_ROWS))) {
        break;
      }
      count++;
    }
    return count;
  }

  private static String firstText(List<SampleRow> rows) {
    for (SampleRow row : rows) {
      for (int i = 0; i < row.width(); i++) {
        if (!row.cell(i).isEmpty()) {
          return Text.quoted(row.cell(i));
        }
      }
    }
    throw new IllegalArgumentException("A title has some text.");
  }
}
