package io.pgchute.connector.config;

import io.pgchute.core.db.Names;
import io.pgchute.core.db.TableName;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A {@code schema.name} glob. A part folds to lower case as in SQL, and a quoted one is literal.
 */
record NamePattern(Pattern schema, Pattern name, boolean schemaIsLiteral) {
  static NamePattern of(String text) {
    List<Names.Name> parts = Names.split(text.equals("*") ? "*.*" : text, '.');
    if (parts.size() != 2 || parts.stream().anyMatch(part -> part.text().isEmpty())) {
      throw new LoadException(
          ErrorCode.USAGE, Text.quoted(text) + " must have two parts, such as public.* does.");
    }
    Names.Name schema = parts.get(0);
    boolean literal = schema.quoted() || schema.text().chars().noneMatch(c -> c == '*' || c == '?');
    return new NamePattern(regex(schema), regex(parts.get(1)), literal);
  }

  boolean matches(TableName table) {
    // Rows in the ledger could forge an outcome, and rows in the catalog could do anything.
    boolean guarded =
        table.schema().startsWith("pg_")
            || List.of("pgchute", "information_schema").contains(table.schema());
    return (schemaIsLiteral || !guarded)
        && schema.matcher(table.schema()).matches()
        && name.matcher(table.name()).matches();
  }

  private static Pattern regex(Names.Name part) {
    if (part.quoted()) {
      return Pattern.compile(part.text(), Pattern.LITERAL);
    }
    String regex =
        part.folded()
            .codePoints()
            .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
            .collect(Collectors.joining());
    return Pattern.compile(regex, Pattern.DOTALL);
  }
}
