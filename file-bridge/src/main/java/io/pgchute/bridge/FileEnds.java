package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;

/** What a file's first and last bytes say about whether it is complete. */
final class FileEnds {
  private static final int LENGTH = 4;
  // gzip, zstd and zip show a cut by themselves when they are read.
  private static final List<String> COMPRESSED =
      List.of("\037\213", "\050\265\057\375", "PK\003\004");
  // In little-endian UTF-16 and UTF-32, zero bytes follow the line end.
  private static final Pattern LINE_END = Pattern.compile("[\r\n](\0|\0\0\0)?\\z");

  private FileEnds() {}

  /** Whether it is text that stops in the middle of a line, or has none yet. */
  static boolean lacksLineEnd(Path file) {
    try (FileChannel in =
        FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)) {
      return COMPRESSED.stream().noneMatch(read(in, 0)::startsWith)
          && !LINE_END.matcher(read(in, Math.max(0, in.size() - LENGTH))).find();
    } catch (IOException e) {
      // Waiting longer would not make it readable, and its load will name the cause.
      return false;
    }
  }

  private static String read(FileChannel in, long position) throws IOException {
    byte[] bytes = new byte[LENGTH];
    int count = in.read(ByteBuffer.wrap(bytes), position);
    return new String(bytes, 0, Math.max(0, count), ISO_8859_1);
  }
}
