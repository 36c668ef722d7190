package io.pgchute.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.db.TableName;
import io.pgchute.core.input.Content;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.seal.Account;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.seal.StreamSummary;
import io.pgchute.core.seal.Tally;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DuplicatesTest extends WithLedger {
  private static final StreamSummary A = file("a.csv", "aa", 3, 1);
  private static final StreamSummary B = file("b.csv", "bb", 5, 1);
  private static final StreamSummary EMPTY = file("empty.csv", "ee", 0, 0);

  private static StreamSummary file(String name, String hash, int rows, long firstLine) {
    Tally tally = new Tally(1, rows, rows, 0);
    return new StreamSummary(name, tally, new Content(rows, hash), firstLine, List.of());
  }

  private static Manifest manifest(StreamSummary... files) {
    return new Manifest(List.of(files), null);
  }

  private static Account account(StreamSummary... files) {
    Account account = new Account();
    for (int i = 0; i < files.length; i++) {
      int rows = (int) files[i].tally().records();
      account.take(new ChunkStamp(i, 0, rows, rows, 0), rows, 0, 0);
    }
    return account;
  }

  private static UUID load(Contents table, StreamSummary... files) throws SQLException {
    UUID id = UUID.randomUUID();
    table.add(id, manifest(files), account(files));
    return id;
  }

  private static Optional<UUID> earlier(Contents table, StreamSummary... files)
      throws SQLException {
    return Duplicates.earlierLoad(table, manifest(files));
  }

  private Contents table(String name, LoadSpec spec) throws SQLException {
    return new Contents(session(), new TableName("public", name), spec);
  }

  private Contents table(String name) throws SQLException {
    return table(name, LoadSpec.EMPTY);
  }

  @Test
  void sameBytesUnderAnyNameAreADuplicateInThatTableOnly() throws SQLException {
    UUID id = load(table("t"), A, B);

    assertThat(earlier(table("t"), B, file("renamed.csv", "aa", 3, 1))).contains(id);
    assertThat(earlier(table("t"), file("a.csv", "changed", 3, 1))).isEmpty();
    assertThat(earlier(table("T"), A)).isEmpty();
    assertThat(table("t").largest()).isEqualTo(5);
  }

  @Test
  void loadWithOldAndNewFilesIsRefused() throws SQLException {
    Contents table = table("t");
    UUID id = load(table, A);

    LoadException refusal = catchThrowableOfType(LoadException.class, () -> earlier(table, B, A));

    assertThat(refusal.code()).isEqualTo(ErrorCode.PARTLY_DUPLICATE);
    assertThat(refusal).hasMessageStartingWith("a.csv: Load " + id);
  }

  @Test
  void filesWithoutRowsNeverMakeADuplicate() throws SQLException {
    Contents table = table("t");
    UUID id = load(table, EMPTY, A);

    assertThat(earlier(table, EMPTY)).isEmpty();
    assertThat(earlier(table, EMPTY, B)).isEmpty();
    assertThat(earlier(table, EMPTY, A)).contains(id);
  }

  @Test
  void anotherSkipIsADuplicateOnlyIfItComesToTheSameLine() throws SQLException {
    UUID id = load(table("t"), file("a.csv", "aa", 3, 3));

    Contents two = table("t", LoadSpec.EMPTY.with(Option.SKIP, "2"));
    Contents four = table("t", LoadSpec.EMPTY.with(Option.SKIP, "4"));

    assertThat(earlier(two, file("a.csv", "aa", 3, 3))).contains(id);
    assertThat(earlier(four, file("a.csv", "aa", 3, 5))).isEmpty();
  }

  @Test
  void forgettingConcernsOneTable() throws SQLException {
    load(table("t"), A);
    UUID other = load(table("u"), A);

    table("t").forget(false);

    assertThat(table("t").any()).isFalse();
    assertThat(earlier(table("u"), A)).contains(other);
  }

  @Test
  void oneLoadCannotNameTheSameRowsTwice() {
    StreamSummary[] twins = {A, B, file("copy.csv", "aa", 3, 1)};
    assertThatCode(() -> Duplicates.checkDistinct(manifest(twins), account(twins)))
        .hasMessageStartingWith("copy.csv: It has the same bytes as \"a.csv\".");
    assertThatCode(() -> Duplicates.checkDistinct(manifest(EMPTY, EMPTY), account(EMPTY, EMPTY)))
        .doesNotThrowAnyException();
  }
}
