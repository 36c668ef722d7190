package io.pgchute.core.create;

import io.pgchute.core.db.Column;
import io.pgchute.core.input.NewTable;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.NewType;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Drafts a table from the start of a stream. It needs no database, and so runs where the file is.
 */
public final class Inference {
  private static final int MAX_ADVICE = 5;
  private static final Pattern VALUE =
      Pattern.compile("(?i)\\s*([-+(]?\\p{Sc}?\\.?[0-9][-+0-9.,:/ tze%)]*|true|false)\\s*");
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)\\s*(|[-?]|\\\\n|#?n/?a|nan|null|nil|none|unknown)\\s*");

  private final LoadSpec spec;
  private final StreamHead head;
  private final Sample sample;
  private final List<String> notes = new ArrayList<>();

  private Inference(LoadSpec spec, StreamHead head, Sample sample) {
    this.spec = spec;
    this.head = head;
    this.sample = sample;
  }

  /** What stands in the way becomes the draft's refusal, since the table may turn out to exist. */
  public static NewTable draft(LoadSpec spec, StreamHead head, Sample sample) {
    try {
      Inference inference = new Inference(spec, head, sample);
      return inference.table(inference.outline());
    } catch (LoadException e) {
      return NewTable.refused(e.problem().message());
    }
  }

  /**
   * With no table to ask, the first record is a header if it is all words, or if one of its words
   * stands over a column of numbers, dates or booleans.
   */
  private Outline outline() {
    if (!head.format().mayNameFields()) {
      return Outline.of(spec, head, sample, true);
    }
    String header = spec.get(Option.HEADER);
    if (!header.equals("auto") || !spec.all(Option.RENAME).isEmpty()) {
      return Outline.of(spec, head, sample, !header.equals("none"));
    }
    Outline headed = Outline.of(spec, head, sample, true);
    if (headed.plan().outputs().stream().anyMatch(output -> standsOut(headed, output))) {
      return headed;
    }
    boolean listed = spec.find(Option.COLUMNS).isPresent();
    if (head.firstRecord().stream().anyMatch(VALUE.asMatchPredicate())) {
      if (!listed) {
        notes.add(
            "The first line holds values, so the columns are numbered. If it is a header, add --header names.");
      }
      return Outline.of(spec, head, sample, false);
    }
    if (!listed) {
      notes.add("The first line gave the columns their names. If it is a row, add --header none.");
    }
    return headed;
  }

  private boolean standsOut(Outline outline, Plan.Output output) {
    Survey survey = outline.surveys().get(output.column().name());
    if (survey == null
        || survey.type() == NewType.TEXT
        || output.field() >= head.firstRecord().size()) {
      return false;
    }
    String word = head.firstRecord().get(output.field());
    return !VALUE.matcher(word).matches()
        && !NO_VALUE.matcher(word).matches()
        && !spec.all(Option.NULL).contains(word);
  }

  private NewTable table(Outline outline) {
    Plan plan = outline.plan();
    boolean named = plan.mapping().hasHeader() && spec.find(Option.COLUMNS).isEmpty();
    if (named && head.firstRecord().stream().anyMatch(name -> name.contains("\ufffd"))) {
      throw new LoadException(
          ErrorCode.BAD_INPUT,
          "The header is not valid UTF-8. Name the file's encoding, such as --encoding windows-1252.");
    }
    Map<String, NewType> given = givenTypes(plan);
    List<NewTable.Column> columns = new ArrayList<>();
    for (Column column : plan.target().columns()) {
      String name = column.name();
      Survey survey = outline.surveys().get(name);
      NewType type = given.get(name);
      if (type == null && survey != null) {
        columns.add(new NewTable.Column(name, survey.type().label(), true));
        survey
            .advice()
            .filter(advice -> notes.size() < MAX_ADVICE)
            .ifPresent(
                advice ->
                    notes.add("Column " + Text.quoted(name) + " is text, but " + advice + "."));
      } else {
        columns.add(new NewTable.Column(name, (type == null ? NewType.TEXT : type).label(), false));
      }
    }
    return new NewTable(columns, notes, null);
  }

  /**
   * A column's own {@code --type} outranks its {@code --date-format}, and that outranks {@code *}.
   */
  private Map<String, NewType> givenTypes(Plan plan) {
    Map<String, NewType> types = new HashMap<>();
    List<Map.Entry<String, String>> pairs =
        spec.all(Option.TYPE).stream().map(Values::pair).toList();
    for (Map.Entry<String, String> pair : pairs) {
      if (pair.getKey().equals("*")) {
        plan.target().columns().forEach(c -> types.put(c.name(), NewType.ofLabel(pair.getValue())));
      }
    }
    // DATEFORMAT
    for (Map.Entry<String, String> pair : pairs) {
      if (!pair.getKey().equals("*")) {
        types.put(
            plan.target().column(pair.getKey(), Option.TYPE).name(),
            NewType.ofLabel(pair.getValue()));
      }
    }
    return types;
  }
}
