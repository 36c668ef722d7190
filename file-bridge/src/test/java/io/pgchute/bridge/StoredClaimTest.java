package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples are never edited: every release must finish the claims of every earlier one. */
class StoredClaimTest extends InboxFixture {
  private static final UUID ID = UUID.fromString("0b9f6c1e-52a4-4d0b-9a57-3f1c2d4e5a6b");
  private static final String CLAIM = "_work/000000000007-" + ID;
  private static final String HOLD = "_work/hold-517e279d-1b8f-3d6e-8e18-cbcc1d3fd25f.json";

  @Test
  void takenFileLoadsUnderItsStoredIdAndOptions() throws Exception {
    claimWithFile(sample("v1-taken"));

    runOnce();

    Load load = route.calls.get(0);
    assertThat(load.id()).isEqualTo(ID);
    assertThat(load.fileNames()).containsExactly("day 1 café\\xE9.csv");
    assertThat(load.spec())
        .isEqualTo(
            LoadSpec.forTable("orders").with(Option.DELIMITER, ";").with(Option.NULL, "NA", "-"));
    shell("test -f \"_done/orders/$(printf 'day 1 caf\\303\\251\\351.csv')\"");
  }

  @Test
  void changedFileLoadsUnderItsStoredId() throws Exception {
    claimWithFile(sample("v1-changed"));

    runOnce();

    assertThat(resultOf("_done/orders/orders.csv").loadId()).isEqualTo(ID);
  }

  @Test
  void resultFollowsAFileThatHasLeft() throws Exception {
    drop(CLAIM + "/claim.json", sample("v1-leaving"));
    drop(CLAIM + "/result.json", sample("v1-result"));
    drop("_done/orders/a.0b9f6c1e.csv", "1\n");

    assertThat(runOnce()).containsExactly(resultOf("_done/orders/a.0b9f6c1e.csv"));

    assertThat(route.calls).isEmpty();
    assertThat(claims()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1-taken", "v1-changed", "v1-leaving", "v1-holding"})
  void writtenFormIsTheStoredOne(String name) throws Exception {
    String stored = sample(name).strip();

    assertThat(ClaimRecord.fromJson(JsonObject.parse(stored)).toJson()).hasToString(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "'\"version\":1', '\"version\":2', later release",
    "delimiter, flavour, no option",
    "day%20, ..%2F, holds a path",
    "%E9.csv, %E, cannot be used",
    "null}, null, not valid JSON"
  })
  void unusableClaimIsKeptAndReported(String from, String to, String why) throws Exception {
    claimWithFile(sample("v1-taken").replace(from, to));
    drop("t/a.csv", "2\n");

    assertThat(runOnce())
        .extracting(LoadResult::state)
        .containsExactly(LoadState.PENDING, LoadState.COMMITTED);

    assertThat(noticesWith(CLAIM)).singleElement().asString().contains(why);
    assertThat(claimedFile()).hasContent("1");
  }

  @Test
  void claimOfAMovedBackFileIsFiledAndHeldAsItSays() throws Exception {
    drop(CLAIM + "/claim.json", sample("v1-holding"));
    drop(CLAIM + "/data", "bad\n");
    runOnce();

    assertThat(inbox.resolve("_failed/sales.orders/orders-1.csv")).hasContent("bad");
    assertThat(inbox.resolve(HOLD)).hasContent(sample("v1-hold"));
  }

  @Test
  void storedHoldHoldsUntilItsFileIsDone() throws Exception {
    drop(HOLD, sample("v1-hold"));
    drop("_failed/sales.orders/orders-1.csv", "bad\n");
    drop("sales.orders/a.csv", "2\n");

    assertThat(runOnce()).extracting(LoadResult::loadId).containsExactly(ID);
    assertThat(route.calls).isEmpty();

    drop("orders-1.csv", "1\n");
    runOnce();
    assertThat(finished).flatExtracting(LoadResult::files).containsExactly("orders-1.csv", "a.csv");
    assertThat(inbox.resolve(HOLD)).doesNotExist();
  }

  @Test
  void holdOfALaterReleaseIsKeptAndReported() throws Exception {
    drop(HOLD, sample("v1-hold").replace("\"version\":1", "\"version\":2"));

    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.PENDING);
    assertThat(noticesWith(HOLD)).singleElement().asString().contains("later release");
  }

  private void claimWithFile(String record) throws IOException {
    drop(CLAIM + "/claim.json", record);
    Files.setLastModifiedTime(
        drop(CLAIM + "/data", "1\n"), FileTime.from(Instant.parse("2026-12-01T08:30:00.123456Z")));
  }

  private static String sample(String name) throws IOException {
    try (InputStream in = StoredClaimTest.class.getResourceAsStream("/claims/" + name + ".json")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
