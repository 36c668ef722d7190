package io.pgchute.core.encode;

import io.pgchute.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Gives a test class a database of its own, and each test the same seed. */
abstract class AgainstCopy {
  static Oracle oracle;

  final Texts texts = new Texts();

  @BeforeAll
  static void openDatabase() {
    oracle = new Oracle(TestDatabase.create());
  }

  @AfterAll
  static void dropDatabase() throws SQLException {
    oracle.close();
  }

  /** The usual texts need no server; they, near misses of them and the odd ones equal COPY's. */
  void check(Oracle.Column column, List<String> usual, String slips, String odd)
      throws SQLException {
    column.assertFast(usual);
    column.assertSameAsCopy(texts.withSlips(usual, slips));
    column.assertSameAsCopy(Texts.split(odd));
  }
}
