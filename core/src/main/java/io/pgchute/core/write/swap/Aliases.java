package io.pgchute.core.write.swap;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.TableName;
import io.pgchute.core.leftover.RunToken;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.Savepoints;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of a run's staging tables and indexes, and what each stands for. The server speaks of
 * the former, and the user is to read the latter. Any thread may use it.
 */
final class Aliases {
  /** Work whose errors may hold staging names. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }

  private static final Pattern NAME = Pattern.compile("pgchute_\\w+");

  private final RunToken token;
  private final AtomicInteger count = new AtomicInteger();
  private final Map<String, String> meanings = new ConcurrentHashMap<>();
  private final Map<String, String> hints = new ConcurrentHashMap<>();

  Aliases(LoadTransaction tx) throws SQLException {
    this.token = RunToken.of(tx.connection(), tx.loadId());
  }

  /** A new name for what stands in for this table, index or constraint, in the same schema. */
  TableName standIn(TableName real) {
    TableName name = token.stagingTable(real.schema(), count.incrementAndGet());
    meanings.put(name.name(), real.name());
    return name;
  }

  /** Has a sentence follow each message that holds the phrase. */
  void explain(String phrase, String hint) {
    hints.put(phrase, hint);
  }

  String reword(String text) {
    Function<MatchResult, String> meaning =
        name -> Text.printable(meanings.getOrDefault(name.group(), name.group()));
    return NAME.matcher(text).replaceAll(meaning.andThen(Matcher::quoteReplacement))
        + hints.entrySet().stream()
            .filter(hint -> text.contains(hint.getKey()))
            .map(hint -> " " + hint.getValue())
            .findAny()
            .orElse("");
  }

  <T> T reworded(Work<T> work) {
    try {
      return work.run();
    } catch (SQLException e) {
      throw reword(SqlErrors.translate(e));
    } catch (LoadException e) {
      throw reword(e);
    } catch (Rerun e) {
      throw new Rerun(reword(e.note()), reword(e.failure()));
    }
  }

  void rewording(Savepoints.Step step) {
    reworded(
        () -> {
          step.run();
          return step;
        });
  }

  LoadException reword(LoadException failure) {
    Problem old = failure.problem();
    return new LoadException(
        new Problem(old.code(), reword(old.message()), old.file(), old.line(), old.column()),
        failure.getCause());
  }
}
