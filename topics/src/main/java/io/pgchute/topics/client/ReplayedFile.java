package io.pgchute.topics.client;

import io.pgchute.core.format.Dialect;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.Content;
import io.pgchute.core.pipeline.Chunks;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.seal.StreamSummary;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A file that now exists only as chunks. They go out again as they are, unless an override changes
 * where records end; then they are joined, and split anew.
 */
final class ReplayedFile implements Chunks.Presplit {
  private static final Set<Option> SPLITTING =
      Set.of(
          Option.FORMAT,
          Option.DELIMITER,
          Option.QUOTE,
          Option.ESCAPE,
          Option.QUOTING,
          Option.ENCODING,
          Option.SKIP,
          Option.CHUNK_SIZE,
          Option.MAX_RECORD_SIZE);
  private static final int UTF8_MARK = 3;

  private final Replay replay;
  private final int stream;
  private final StreamSummary summary;
  private final LoadSpec original;
  private final LoadSpec overrides;

  ReplayedFile(
      Replay replay, int stream, StreamSummary summary, LoadSpec original, LoadSpec overrides) {
    this.replay = replay;
    this.stream = stream;
    this.summary = summary;
    this.original = original;
    this.overrides = overrides;
    if (overrides.find(Option.SKIP).map(Long::parseLong).orElse(Long.MAX_VALUE) < skippedLines()) {
      throw refusal(
          "its first " + skippedLines() + " lines were skipped, and are not in the topic");
    }
  }

  @Override
  public String name() {
    return summary.name();
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.of(summary.tally().bytes());
  }

  /** The text, with empty lines in place of the skipped ones, so that line numbers hold. */
  @Override
  public InputStream open() {
    return new JoinedChunks(stored(), skippedLines());
  }

  @Override
  public Chunks chunks(int index, LoadSpec spec) {
    if (summary.tally().chunks() == 0 || SPLITTING.stream().noneMatch(this::isOverridden)) {
      return stored();
    }
    LoadSpec pinned;
    try (StoredChunks start = stored()) {
      Chunk first = Objects.requireNonNull(start.next());
      if (isOverridden(Option.ENCODING) && wasDecoded(first)) {
        throw refusal("it was decoded before it was published, so --encoding cannot change");
      }
      pinned = asPublished(start.head().dialect());
    }
    LoadSpec again = spec.overriddenBy(pinned).overriddenBy(overrides);
    return Chunks.splitCopy(this, index, again, summary.content());
  }

  /** What was sniffed from lines that are gone, or applied to the bytes already. */
  private LoadSpec asPublished(Dialect dialect) {
    LoadSpec pinned =
        LoadSpec.EMPTY
            .with(Option.SKIP, Long.toString(skippedLines()))
            .with(Option.ENCODING, "UTF-8")
            .with(Option.DELIMITER, text(dialect.delimiter()))
            .with(Option.QUOTE, dialect.hasQuote() ? text(dialect.quote()) : "none");
    boolean ownEscape = dialect.escape() != dialect.quote() && !isOverridden(Option.QUOTE);
    return ownEscape ? pinned.with(Option.ESCAPE, text(dialect.escape())) : pinned;
  }

  private boolean wasDecoded(Chunk first) {
    Content content = summary.content();
    long lost = content == null ? 0 : content.size() - first.offset() - summary.tally().bytes();
    return (lost != 0 && lost != UTF8_MARK)
        || original
            .find(Option.ENCODING)
            .filter(name -> !Values.charset(name).equals(StandardCharsets.UTF_8))
            .isPresent();
  }

  private StoredChunks stored() {
    return new StoredChunks(replay.chunksFor(stream), stream, summary);
  }

  private long skippedLines() {
    return Math.max(0, summary.firstLine() - 1);
  }

  private boolean isOverridden(Option option) {
    return !overrides.all(option).isEmpty();
  }

  private static String text(byte character) {
    return String.valueOf((char) character);
  }

  private LoadException refusal(String why) {
    String message = "It cannot be replayed that way: " + why + ". Load the file again.";
    return new LoadException(Problem.of(ErrorCode.USAGE, message).inFile(summary.name()));
  }
}
