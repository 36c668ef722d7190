package io.pgchute.core.create;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.Names;
import io.pgchute.core.db.TableName;
import io.pgchute.core.db.UsableNames;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.ValueRules;
import io.pgchute.core.format.Format;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Renames;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.postgresql.core.Oid;

/**
 * The new table before its types are known, and what the sample puts in each. The plan for it reads
 * the sample as the load will, with the same mapping and the same NULLs.
 *
 * @param surveys by column, for those that take a field
 */
record Outline(Plan plan, Map<String, Survey> surveys) {
  private static final int MAX_COLUMNS = 1600;

  /** Stands for every type but text, in which more fields are NULL. */
  private static final ColumnType TYPED =
      new ColumnType("numeric", Oid.NUMERIC, -1, ',', false, "", Optional.empty());

  /** Under it, JSON Lines gives each value as it is spelled, which tells a string from a number. */
  private static final ColumnType JSON =
      new ColumnType("json", Oid.JSON, -1, ',', false, "", Optional.empty());

  /** Nothing is encoded under this plan, so neither of these has any effect. */
  private static final ValueRules RULES = new ValueRules("UTC", null, "ymd", 0, "UTF8");

  private static final TableName NAME = new TableName("new", "table");

  /** Throws a {@code LoadException} when the options do not fit the fields. */
  static Outline of(LoadSpec spec, StreamHead head, Sample sample, boolean header) {
    boolean pins = head.format().mayNameFields();
    Optional<String> listed = spec.find(Option.COLUMNS);
    if (listed.isPresent()) {
      List<String> names =
          Names.split(listed.get(), ',').stream()
              .filter(name -> name.quoted() || !name.text().equals("-"))
              .map(name -> UsableNames.of(name.text()))
              .toList();
      return with(
          names, pins ? spec.with(Option.HEADER, header ? "skip" : "none") : spec, head, sample);
    }
    List<String> first = new Renames(spec, head.firstRecord()).header();
    List<String> names =
        header
            ? UsableNames.ofHeader(first)
            : IntStream.rangeClosed(1, first.size()).mapToObj(n -> "column_" + n).toList();
    LoadSpec pinned =
        pins && spec.get(Option.HEADER).equals("auto")
            ? spec.with(Option.HEADER, header ? "names" : "none")
            : spec;
    Outline whole = with(names, pinned, head, sample);
    // A delimiter at the end of each line makes a field with no name and no value, but no column.
    int fewest = header ? 1 : Math.max(1, names.size() - 1);
    int width = names.size();
    while (width > fewest
        && first.get(width - 1).isBlank()
        && whole.isUnused(names.get(width - 1))) {
      width--;
    }
    return width == names.size() ? whole : with(names.subList(0, width), pinned, head, sample);
  }

  private boolean isUnused(String column) {
    return !Objects.requireNonNull(surveys.get(column)).isFilled();
  }

  private static Outline with(List<String> fields, LoadSpec spec, StreamHead head, Sample sample) {
    Set<String> names = new LinkedHashSet<>(fields);
    spec.all(Option.SET).forEach(set -> names.add(UsableNames.of(Values.assignment(set).getKey())));
    if (names.contains("")) {
      throw new LoadException(ErrorCode.BAD_MAPPING, "A column's name needs a letter or a digit.");
    }
    if (names.size() > MAX_COLUMNS) {
      throw new LoadException(
          ErrorCode.BAD_MAPPING,
          "It has more fields than the "
              + MAX_COLUMNS
              + " columns that a table can have. Check --delimiter, or drop some with --columns.");
    }
    if (names.isEmpty()) {
      throw new LoadException(ErrorCode.BAD_MAPPING, "Nothing at its start names a column.");
    }
    ColumnType type = head.format() == Format.JSONL ? JSON : TYPED;
    List<Column> columns = names.stream().map(name -> new Column(name, type, false)).toList();
    Plan plan =
        Plan.of(new Target(NAME, columns, RULES, Map.of()), spec.without(Option.DATE_FORMAT), head);
    return new Outline(plan, survey(plan, spec, sample));
  }

  private static boolean isBlank(RecordScanner record) {
    return IntStream.range(0, record.fieldCount()).allMatch(i -> record.start(i) == record.end(i));
  }

  private static Map<String, Survey> survey(Plan plan, LoadSpec spec, Sample sample) {
    Shapes shapes = new Shapes(spec);
    Map<String, Survey> surveys = new LinkedHashMap<>();
    for (Plan.Output output : plan.outputs()) {
      if (output.constant() == null) {
        surveys.put(output.column().name(), new Survey(output, shapes, plan.head().format()));
      }
    }
    List<Survey> all = new ArrayList<>(surveys.values());
    int least = plan.mapping().requiredFields();
    int most = plan.mapping().fields().size();
    sample.scan(
        plan.newScanner(),
        plan.mapping().hasHeader() ? 1 : 0,
        record -> {
          int count = record.fieldCount();
          boolean row = record.defect() == null && count >= least && count <= most;
          if (row && (plan.keepBlankRows() || !isBlank(record))) {
            all.forEach(survey -> survey.add(record));
          }
        });
    return surveys;
  }
}
