package io.pgchute.core.plan;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.Names;
import io.pgchute.core.format.Format;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.RejectAllowance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Maps a stream's fields to columns: by {@code --columns}, by its header, or by position. */
final class Mapper {
  private static final Pattern NUMBER_OR_DATE = Pattern.compile("(?s)\\s*[-+.]*\\d.*");
  private static final String PASSED_HEADER =
      "Passed over the first line as a header. If it is a row, add --header none.";

  private final Target target;
  private final LoadSpec spec;
  private final StreamHead head;
  private final List<String> first;
  private final ColumnFinder finder;
  private final Set<Column> constant;
  private final Renames renames;
  private final List<String> renamed;
  private final List<String> notes = new ArrayList<>();

  Mapper(Target target, LoadSpec spec, StreamHead head) {
    this.target = target;
    this.spec = spec;
    this.head = head;
    this.first = head.firstRecord();
    this.finder = new ColumnFinder(target);
    this.constant = Constants.of(target, spec).keySet();
    this.renames = new Renames(spec, first);
    this.renamed = renames.header();
  }

  Mapping map() {
    return head.format().mayNameFields() ? byFirstLine() : byFormat();
  }

  /** A layout names the fields, and those of COPY binary have no names. */
  private Mapping byFormat() {
    Optional<String> listed = spec.find(Option.COLUMNS);
    if (!renames.isEmpty() && listed.isPresent()) {
      throw wrong("--rename and --columns cannot be used together.");
    }
    boolean named = head.format() != Format.BINARY;
    List<Field> fields =
        listed
            .map(this::byList)
            .orElseGet(() -> named ? byName(finder.createdFrom(renamed)) : byPosition());
    checkStored(fields);
    Constants.checkApart(constant, fields);
    String header = spec.get(Option.HEADER);
    boolean seen = header.equals("auto") && head.headed();
    if (seen) {
      notes.add(PASSED_HEADER);
    }
    return new Mapping(fields, seen || header.equals("skip"), false, notes);
  }

  private Mapping byFirstLine() {
    String header = spec.get(Option.HEADER);
    boolean auto = header.equals("auto");
    Optional<String> listed = spec.find(Option.COLUMNS);
    Map<Integer, Column> created = listed.isPresent() ? Map.of() : finder.createdFrom(renamed);
    boolean named =
        header.equals("names")
            || (auto && (!created.isEmpty() || renamed.stream().anyMatch(finder::knows)));
    if (!renames.isEmpty() && (!named || listed.isPresent())) {
      throw wrong("--rename needs a header that names the columns, and no --columns.");
    }
    List<Field> fields =
        listed.map(this::byList).orElseGet(() -> named ? byName(created) : byPosition());
    checkStored(fields);
    Constants.checkApart(constant, fields);
    if (auto && named && listed.isPresent()) {
      confirmHeader(fields);
    }
    if (auto && !named && listed.isEmpty()) {
      notes.add(
          "The first line names no column, so it is a row, and fields go by position."
              + (wouldRefuseAHeader(fields) ? "" : " Check that: a header needs --header skip."));
    }
    return new Mapping(fields, named || header.equals("skip"), auto && !named, notes);
  }

  private static boolean wouldRefuseAHeader(List<Field> fields) {
    return fields.stream()
        .anyMatch(f -> f instanceof Field.Stored s && s.column().type().refusesEmptyText());
  }

  private List<Field> byName(Map<Integer, Column> created) {
    Optional<String> unused = renames.unused();
    if (unused.isPresent()) {
      throw wrong("--rename names " + Text.quoted(unused.get()) + ", which is not in the header.");
    }
    List<Field> fields = new ArrayList<>();
    List<String> ignored = new ArrayList<>();
    for (String name : first) {
      String wanted = renamed.get(fields.size());
      Optional<Column> column =
          Optional.ofNullable(created.get(fields.size()))
              .or(
                  () ->
                      wanted.equals(name)
                          ? finder.find(name)
                          : Optional.of(finder.require(wanted, "--rename")));
      if (column.isPresent()) {
        fields.add(into(column.get()));
      } else if (spec.isOn(Option.IGNORE_EXTRA_COLUMNS)) {
        ignored.add(Text.quoted(name));
        fields.add(new Field.Dropped());
      } else if (name.isBlank()) {
        fields.add(new Field.Empty());
      } else if (hasLayout()) {
        throw wrong(
            "--layout names "
                + Text.quoted(name)
                + ", but "
                + finder.listing()
                + ". Name a field - to drop it.");
      } else {
        throw wrong(
            "The header names "
                + Text.quoted(name)
                + ", but "
                + finder.listing()
                + ". Add --rename or --ignore-extra-columns, --header skip to go by position, or"
                + " --header none if it is a row.");
      }
    }
    if (!ignored.isEmpty()) {
      notes.add("Ignored the fields " + Text.shortened(String.join(", ", ignored), 500) + ".");
    }
    if (fields.contains(new Field.Empty())) {
      notes.add("Passed over the empty fields that have no name in the header.");
    }
    noteDefaults(fields);
    return fields;
  }

  private List<Field> byList(String list) {
    List<Field> fields = new ArrayList<>();
    for (Names.Name name : Names.split(list, ',')) {
      boolean drop = name.text().equals("-") && !name.quoted();
      fields.add(drop ? new Field.Dropped() : into(finder.require(name.text(), "--columns")));
    }
    return fitted(fields, "--columns lists " + fields.size() + ".");
  }

  /**
   * Under {@code --columns} nothing else checks the header, so a row with a value that happens to
   * name a column would be lost (invariant 7).
   */
  private void confirmHeader(List<Field> fields) {
    List<String> others = first.stream().filter(f -> !f.isBlank() && !finder.knows(f)).toList();
    if (others.isEmpty()) {
      return;
    }
    boolean namesItsOwnColumn =
        IntStream.range(0, first.size())
            .anyMatch(
                i ->
                    fields.get(i) instanceof Field.Stored stored
                        && ColumnFinder.sameName(stored.column().name(), first.get(i)));
    if (!namesItsOwnColumn || others.stream().anyMatch(NUMBER_OR_DATE.asMatchPredicate())) {
      throw wrong(
          "The first line could be a header or a row, since only some of its fields name columns."
              + " Add --header skip to pass over it, or --header none to load it.");
    }
    notes.add(PASSED_HEADER);
  }

  private List<Field> byPosition() {
    List<Column> all = unset();
    List<Column> writable = all.stream().filter(column -> !column.generated()).toList();
    List<Field> fields = new ArrayList<>();
    boolean hasAll = first.size() == all.size();
    // The two readings differ only where a generated column stands before a written one.
    if (hasAll && emptyFrom(writable.size()) && !all.subList(0, writable.size()).equals(writable)) {
      throw wrong(
          "The first line either has fields for generated columns, or ends with a delimiter; "
              + (finder.listing() + ". Say what each field is with --columns."));
    }
    (hasAll ? all : writable).forEach(column -> fields.add(into(column)));
    String advice =
        head.format() == Format.BINARY
            ? "Add --columns."
            : "Add a header or --columns, or check --delimiter and --skip.";
    return fitted(fields, finder.listing() + ". " + advice);
  }

  /** Allows for a delimiter at the end of every line; any other surplus or lack is an error. */
  private List<Field> fitted(List<Field> fields, String expectation) {
    int surplus = first.size() - fields.size();
    if (surplus > 0 && emptyFrom(fields.size())) {
      notes.add("Lines end with a delimiter, so the empty field after it was passed over.");
      while (fields.size() < first.size()) {
        fields.add(new Field.Empty());
      }
    } else if (surplus != 0 && (hasLayout() || !mayHaveAnyWidth())) {
      String count =
          first.size()
              + (first.size() == StreamHead.MAX_FIELDS ? " or more" : "")
              + (first.size() == 1 ? " field" : " fields");
      String subject =
          hasLayout()
              ? "The layout"
              : head.format() == Format.BINARY ? "The first row" : "The first line";
      throw wrong(subject + " has " + count + ", but " + expectation);
    }
    return fields;
  }

  /** The columns that {@code --set} leaves to the file. */
  private List<Column> unset() {
    return target.columns().stream().filter(column -> !constant.contains(column)).toList();
  }

  private boolean hasLayout() {
    return head.format() == Format.FIXED || head.format() == Format.FIXED_RECORDS;
  }

  /** A header to be skipped is not checked, and a bad row's fate must not depend on being first. */
  private boolean mayHaveAnyWidth() {
    boolean mayBeAReject =
        head.format() != Format.BINARY
            && RejectAllowance.of(spec).collects()
            && first.stream().noneMatch(finder::knows);
    return mayBeAReject || spec.get(Option.HEADER).equals("skip");
  }

  private boolean emptyFrom(int index) {
    return first.stream().skip(index).allMatch(String::isEmpty);
  }

  private Field into(Column column) {
    if (column.generated()) {
      notes.add("The server computes " + Text.quoted(column.name()) + "; its field was dropped.");
      return new Field.Dropped();
    }
    return new Field.Stored(column);
  }

  private void noteDefaults(List<Field> fields) {
    List<String> lacking =
        unset().stream()
            .filter(column -> !column.generated() && !fields.contains(new Field.Stored(column)))
            .map(column -> Text.quoted(column.name()))
            .toList();
    if (!lacking.isEmpty()) {
      String names = Text.shortened(String.join(", ", lacking), 500);
      notes.add(
          (hasLayout() ? "The layout" : "The header")
              + " lacks "
              + names
              + ", so new rows get the default there.");
    }
  }

  private static void checkStored(List<Field> fields) {
    Set<String> seen = new HashSet<>();
    for (Field field : fields) {
      if (field instanceof Field.Stored stored && !seen.add(stored.column().name())) {
        throw wrong(
            "Two fields go to column "
                + Text.quoted(stored.column().name())
                + ". Say what each one is with --columns.");
      }
    }
    if (seen.isEmpty()) {
      throw wrong("No field goes to any column. Check the header, --columns and --delimiter.");
    }
  }

  private static LoadException wrong(String message) {
    return new LoadException(ErrorCode.BAD_MAPPING, message);
  }
}
