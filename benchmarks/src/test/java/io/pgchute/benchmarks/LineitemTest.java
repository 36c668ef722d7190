package io.pgchute.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TestDatabase;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

class LineitemTest {
  @Test
  void copyReadsTheGeneratorsOwnValuesFromTheFile(@TempDir Path dir) throws Exception {
    // The standard pool of text is 300 MB, and takes seconds to fill.
    Distributions words = Distributions.getDefaultDistributions();
    Iterable<LineItem> items =
        new LineItemGenerator(0.001, 1, 1, words, new TextPool(99_999, words));
    List<String> expected = new ArrayList<>();
    items.forEach(item -> expected.add(item.toLine().replaceFirst("\\|$", "")));
    Path csv = dir.resolve("rows.csv");

    Lineitem.write(items, csv);

    try (TestDatabase db = TestDatabase.create();
        Connection session = db.connect();
        InputStream rows = Files.newInputStream(csv)) {
      TargetTable.of(new Database(db::connect), Lineitem.TABLE, Lineitem.COLUMNS).renew();
      session.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY lineitem FROM STDIN CSV", rows);
      String query =
          Lineitem.UNPADDED_ROWS.replace("l_quantity", "l_quantity::int") + Lineitem.TABLE;
      assertThat(db.rows(query + " ORDER BY l_orderkey, l_linenumber")).isEqualTo(expected);
    }
    assertThat(expected).anyMatch(line -> line.contains(","));
  }
}
