package io.pgchute.topics.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.seal.Manifest;
import io.pgchute.core.seal.StreamSummary;
import io.pgchute.core.seal.Tally;
import io.pgchute.topics.message.Place;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacesTest {
  private static Places places(int... chunks) {
    return new Places(
        new Manifest(
            Arrays.stream(chunks)
                .mapToObj(n -> new StreamSummary("f", new Tally(n, 0, 0, 0), null, 0, List.of()))
                .toList(),
            null));
  }

  @Test
  void everyChunkComesOnceAndEmptyStreamsHaveNone() {
    Places places = places(0, 2, 0, 0, 1, 0);
    assertThat(Stream.generate(places::next).limit(5))
        .containsExactly(new Place(1, 0), new Place(1, 1), new Place(4, 0), null, null);
    assertThat(places().next()).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8})
  void runOfChunksReachesEveryPartition(int partitions) {
    UUID attempt = new UUID(-1, -1);
    assertThat(
            IntStream.range(0, partitions).map(n -> new Place(2, n).partition(attempt, partitions)))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, partitions).boxed().toList());
  }
}
