package io.pgchute.core.write.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.write.WithTable;
import io.pgchute.stack.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a server of its own, since a full lock table fails every session. */
class LockSlotsTest extends WithTable {
  private static final int LEAVES = 300;
  private static final int FREE_SLOTS = 100;

  @Test
  void shortageNamesTheSettingAndSparesALoadThatTouchesFewLeaves(@TempDir Path dir)
      throws Exception {
    try (EmbeddedPostgres server = start(dir);
        Connection other = connect(server)) {
      Sql.execute(other, "create table t (id int, n int) partition by list (id)");
      for (String leaf : PartitionedLoadTest.leaves(LEAVES).split(";", -1)) {
        Sql.execute(other, leaf);
      }
      assertThat(load(server, 1, "append").places()).isEmpty();
      assertThatThrownBy(
              () ->
                  Sql.execute(
                      other,
                      "select count(pg_advisory_lock(n)) from generate_series(1, 1000000) n"))
          .hasMessageContaining("out of shared memory");
      Sql.execute(
          other, "select pg_advisory_unlock(n) from generate_series(1, " + FREE_SLOTS + ") n");

      for (String mode : List.of("append", "replace")) {
        assertThat(load(server, LEAVES, mode).failure(ErrorCode.DATABASE))
            .contains("Raise max_locks_per_transaction");
      }
      assertThat(load(server, 10, "append").result().rows().loaded()).isEqualTo(12_000);
    }
  }

  @Test
  void indexesOfManyLeavesAreRebuiltUnaskedOnlyIfTheSlotsSuffice(@TempDir Path dir)
      throws Exception {
    try (EmbeddedPostgres server = start(dir);
        Connection other = connect(server)) {
      Sql.execute(
          other,
          "create table t (id int, v text) partition by list (id);"
              + PartitionedLoadTest.leaves(2));
      byte[] file = ("1," + "x".repeat(1000) + "\n").repeat(2500).getBytes(UTF_8);
      String newest = "select max(indexrelid) from pg_index";
      for (int indexes : new int[] {1, 10}) {
        Sql.execute(other, "create index on t (id);".repeat(indexes));
        long before = Sql.number(other, newest);

        assertThat(loadInto(DB, server.uri(), List.of(file), "mode=replace").places()).isEmpty();
        assertThat(Sql.number(other, newest) > before).isEqualTo(indexes == 1);
      }
    }
  }

  private static EmbeddedPostgres start(Path dir) throws IOException {
    Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwxr-xr-x"));
    return EmbeddedPostgres.start(
        dir,
        Map.of(
            "fsync",
            "off",
            "autovacuum",
            "off",
            "max_connections",
            "10",
            "max_locks_per_transaction",
            "10"));
  }

  private static Connection connect(EmbeddedPostgres server) throws SQLException {
    return DriverManager.getConnection(server.jdbcUrl(), server.user(), server.password());
  }

  private static Outcome load(EmbeddedPostgres server, int leaves, String mode) {
    String text =
        IntStream.range(0, 12_000)
            .mapToObj(n -> n % leaves + "," + n + "\n")
            .collect(Collectors.joining());
    return loadInto(DB, server.uri(), List.of(text.getBytes(UTF_8)), "mode=" + mode);
  }
}
