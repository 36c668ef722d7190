package io.pgchute.core.input;

import io.pgchute.core.format.CopyBinary;
import java.io.IOException;

/** Checks and passes over the header of a COPY binary file. */
final class CopyBinaryHeader {
  private static final int WITH_OIDS = 1 << 16;

  /** A reader may ignore the other flags. */
  private static final int CRITICAL_FLAGS = 0xffff0000;

  private CopyBinaryHeader() {}

  static void pass(ReadBuffer input) throws IOException {
    String start = input.peek(CopyBinary.SIGNATURE.length());
    if (!CopyBinary.SIGNATURE.startsWith(start)) {
      throw InputFault.ofFile(
          start.startsWith("PGCOPY")
              ? "Its COPY binary signature is damaged, as by a transfer in text mode."
              : "It does not start with COPY's binary signature. Check --format.");
    }
    require(input, CopyBinary.HEADER_SIZE);
    int at = input.start() + CopyBinary.SIGNATURE.length();
    int flags = CopyBinary.intAt(input.data(), at);
    int extension = CopyBinary.intAt(input.data(), at + Integer.BYTES);
    if ((flags & WITH_OIDS) != 0) {
      throw InputFault.ofFile("Its rows have OIDs. Export it again without WITH OIDS.");
    }
    if ((flags & CRITICAL_FLAGS) != 0 || extension < 0) {
      throw InputFault.ofFile("Its COPY binary header has unknown flags, or is damaged.");
    }
    input.skip(CopyBinary.HEADER_SIZE);
    while (extension > 0) {
      require(input, 1);
      int count = Math.min(extension, input.available());
      input.skip(count);
      extension -= count;
    }
  }

  private static void require(ReadBuffer input, int bytes) throws IOException {
    if (!input.fill(bytes)) {
      input.throwIfFailed();
      throw InputFault.ofFile("It ends inside its COPY binary header: the file is cut short.");
    }
  }
}
