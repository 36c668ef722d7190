package io.pgchute.core.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Content} of the bytes that pass through it (invariant 3, read once). */
final class HashedBytes extends BulkStream {
  private final InputStream in;
  private final MessageDigest digest;
  private long size;
  private @Nullable Content content;

  HashedBytes(InputStream in) {
    this.in = in;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256.", e);
    }
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    int read = in.read(into, offset, length);
    if (read > 0) {
      digest.update(into, offset, read);
      size += read;
    }
    return read;
  }

  /** Reads what is left. */
  Content finish() throws IOException {
    if (content == null) {
      transferTo(OutputStream.nullOutputStream());
      content = new Content(size, HexFormat.of().formatHex(digest.digest()));
    }
    return content;
  }
}
