package io.pgchute.core.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Undoes gzip, zstd or zip, which are told by content. Each library sits behind a class of its own,
 * so that a plain file loads none of them.
 */
final class Decompressed extends BulkStream {
  private final InputStream stored;
  private final String format;
  private @Nullable InputStream decoder;

  private Decompressed(InputStream stored, String format) {
    this.stored = stored;
    this.format = format;
  }

  /** The decompressor for what the buffer starts with, or null when it is not compressed. */
  static @Nullable Decompressed of(ReadBuffer stored) {
    String magic = stored.peek(4);
    if (magic.startsWith("\037\213")) {
      return new Decompressed(stored.blocks(), "gzip");
    }
    // Parallel compressors start with a frame that is to be skipped.
    if (magic.equals("(\265/\375") || magic.endsWith("*M\030")) {
      return new Decompressed(stored.blocks(), "zstd");
    }
    if (magic.equals("PK\003\004") || magic.equals("PK\005\006")) {
      return new Decompressed(stored.blocks(), "zip");
    }
    return null;
  }

  /** A record's first number may happen to be gzip's two bytes, but hardly its method and flags. */
  static boolean onlyStartsLikeGzip(ReadBuffer stored) {
    return stored.peek(4).matches("(?s)\037\213(?!\010[\\x00-\\x1f]).*");
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    try {
      if (decoder == null) {
        decoder =
            switch (format) {
              case "gzip" -> Gzip.open(stored);
              case "zstd" -> ZstdFrames.open(stored);
              default -> OnlyZipEntry.open(stored);
            };
      }
      return decoder.read(into, offset, length);
    } catch (InputFault e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // Invariant 9, bad data fails a load: decoders meet some damage with unchecked exceptions.
      String detail = String.valueOf(e.getMessage());
      if (e instanceof EOFException || detail.contains("Truncated")) {
        throw cutShort(format);
      }
      if (detail.contains("too much memory")) {
        throw InputFault.ofFile("Its zstd window is larger than 128 MiB. Decompress it first.");
      }
      throw InputFault.ofFile(
          "The " + format + " data is damaged (" + detail.replaceAll("\\.$", "") + ").");
    }
  }

  static InputFault cutShort(String format) {
    return InputFault.ofFile("The " + format + " data ends too soon: the file is cut short.");
  }

  @Override
  public void close() throws IOException {
    if (decoder != null) {
      decoder.close();
    }
  }

  /** The JDK's own reader drops joined members on a slow pipe, and ignores trailing garbage. */
  private static final class Gzip extends BulkStream {
    private final GzipCompressorInputStream in;

    private Gzip(GzipCompressorInputStream in) {
      this.in = in;
    }

    static InputStream open(InputStream stored) throws IOException {
      return new Gzip(
          GzipCompressorInputStream.builder()
              .setDecompressConcatenated(true)
              .setInputStream(stored)
              .get());
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
      long before = in.getBytesRead();
      try {
        return in.read(into, offset, length);
      } catch (IOException e) {
        // What it wrote before it met the fault holds whole records.
        int written = (int) (in.getBytesRead() - before);
        if (written == 0) {
          throw e;
        }
        failNext(e);
        return written;
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
