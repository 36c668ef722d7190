package io.pgchute.topics.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.topics.message.Envelope;
import io.pgchute.topics.message.Kind;
import io.pgchute.topics.message.Place;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowTest {
  private static final UUID ATTEMPT = UUID.randomUUID();

  private final Window window = new Window(ATTEMPT);

  private static Place place(int sequence) {
    return new Place(0, sequence);
  }

  private void add(UUID attempt, Place place, int part, int parts, long offset) {
    Envelope envelope = new Envelope(Kind.CHUNK, ATTEMPT, attempt, place, 0, part, parts);
    window.add(envelope, ByteBuffer.allocate(1000), offset);
  }

  private void add(Place place, long offset) {
    add(ATTEMPT, place, 0, 1, offset);
  }

  private long offsetOf(Place place) {
    Window.Here here = (Window.Here) window.take(place);
    assertThat(here.message().place()).isEqualTo(place);
    return here.offset();
  }

  @Test
  void firstCopyIsTakenInFileOrderHoweverTheyCame() {
    add(new Place(1, 0), 10);
    add(place(8), 11);
    add(place(0), 12);
    add(place(8), 13);

    assertThat(Stream.of(place(0), place(8), new Place(1, 0)).map(this::offsetOf))
        .containsExactly(12L, 11L, 10L);
    assertThat(window.bytes()).isZero();
  }

  @Test
  void otherAttemptsAreDropped() {
    add(UUID.randomUUID(), place(0), 0, 1, 0);
    assertThat(window.bytes()).isZero();
    assertThat(window.take(place(0))).isEqualTo(new Window.NotYet());
  }

  @Test
  void gapIsNotWaitedForOnceALaterPlaceHasCome() {
    add(place(2), 0);
    assertThat(window.take(place(1))).isEqualTo(new Window.Passed());
    assertThat(offsetOf(place(2))).isZero();
  }

  @Test
  void whatLiesBehindIsLetGo() {
    add(place(0), 0);
    assertThat(window.bytes()).isGreaterThanOrEqualTo(1000);

    assertThat(window.take(place(5))).isEqualTo(new Window.NotYet());
    add(place(4), 1);

    assertThat(window.bytes()).isZero();
  }

  @Test
  void messageInPartsIsThereOnceItsLastIs() {
    add(ATTEMPT, place(0), 0, 2, 20);
    assertThat(window.take(place(0))).isEqualTo(new Window.NotYet());
    // A reader pauses a partition whose window holds bytes, and would never get the rest.
    assertThat(window.bytes()).isZero();

    add(ATTEMPT, place(0), 1, 2, 25);

    assertThat(offsetOf(place(0))).isEqualTo(25);
  }
}
