package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Upholds Invariant 5, same values as COPY, for time zones and dates. The driver always puts the
 * JVM's TimeZone and its own DateStyle in the startup packet, where they outrank the settings of
 * the server, the database and the role, and an ordinary role cannot find out what they hid. This
 * stream takes them out, or puts the user's in their place. After that it only forwards, through a
 * {@link QuietGoodbye}.
 */
final class StartupRewriter extends FilterOutputStream {
  /** With a parameter's name added, the driver property that holds its value; empty omits it. */
  static final String PROPERTY_PREFIX = "pgchute.startup.";

  private static final int HEADER = 8;
  private static final int PROTOCOL_MAJOR = 3;

  private final Properties properties;
  private @Nullable ByteArrayOutputStream pending = new ByteArrayOutputStream();

  StartupRewriter(OutputStream out, Properties properties) {
    super(new QuietGoodbye(out));
    this.properties = properties;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (pending == null) {
      out.write(bytes, offset, length);
      return;
    }
    pending.write(bytes, offset, length);
    if (pending.size() < HEADER) {
      return;
    }
    byte[] packet = pending.toByteArray();
    ByteBuffer header = ByteBuffer.wrap(packet);
    if (packet[0] != 0) {
      // A TLS record. The startup packet will pass through the rewriter above the encryption.
      pending = null;
      out.write(packet);
    } else if (header.getShort(4) != PROTOCOL_MAJOR) {
      // A request for TLS, which the server may decline, or a request to cancel.
      pending.reset();
      out.write(packet);
    } else if (header.getInt(0) == packet.length) {
      pending = null;
      out.write(rewritten(packet));
    }
  }

  private byte[] rewritten(byte[] packet) {
    String[] words = new String(packet, HEADER, packet.length - HEADER, UTF_8).split("\0", -1);
    StringBuilder pairs = new StringBuilder();
    for (int i = 0; !words[i].isEmpty(); i += 2) {
      String value = properties.getProperty(PROPERTY_PREFIX + words[i], words[i + 1]);
      if (!value.isEmpty()) {
        pairs.append(words[i]).append('\0').append(value).append('\0');
      }
    }
    byte[] body = pairs.append('\0').toString().getBytes(UTF_8);
    int size = HEADER + body.length;
    return ByteBuffer.allocate(size).putInt(size).put(packet, 4, 4).put(body).array();
  }
}
