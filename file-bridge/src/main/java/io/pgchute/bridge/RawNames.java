package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * File names as text that leads back to the same bytes, whatever the locale. A name is read as
 * UTF-8, and each byte that is not becomes a lone surrogate. The JDK gives and takes a name's raw
 * bytes only as the escapes of a URI.
 */
final class RawNames {
  private static final int STRAY = 0xdc00;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private RawNames() {}

  static String of(Path entry) {
    String name = entry.getFileName().toString();
    if (isAscii(name)) {
      return name;
    }
    String path = entry.toUri().getRawPath();
    int end = path.endsWith("/") ? path.length() - 1 : path.length();
    return unescaped(path.substring(path.lastIndexOf('/', end - 1) + 1, end));
  }

  static Path resolve(Path folder, String name) {
    return isAscii(name)
        ? folder.resolve(name)
        : folder.resolve(Path.of(URI.create("file:///" + escaped(name))).getFileName());
  }

  /** The name as valid Unicode, with a stray byte written as {@code \xE9}. */
  static String shown(String name) {
    return mapped(
        name, c -> isStray(c) ? "\\x" + HEX.toHexDigits((byte) c) : Character.toString(c));
  }

  /** The name's bytes as in a URI. */
  static String escaped(String name) {
    return mapped(
        name,
        c ->
            c < 0x80 && (Character.isLetterOrDigit(c) || "._-".indexOf(c) >= 0)
                ? Character.toString(c)
                : HEX.withPrefix("%").formatHex(bytes(c)));
  }

  static String unescaped(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String[] parts = text.split("%", -1);
    bytes.writeBytes(parts[0].getBytes(UTF_8));
    for (int i = 1; i < parts.length; i++) {
      bytes.write(HexFormat.fromHexDigits(parts[i], 0, 2));
      bytes.writeBytes(parts[i].substring(2).getBytes(UTF_8));
    }
    return decoded(ByteBuffer.wrap(bytes.toByteArray()));
  }

  static int byteCount(String name) {
    return name.codePoints().map(c -> bytes(c).length).sum();
  }

  private static String decoded(ByteBuffer bytes) {
    CharBuffer text = CharBuffer.allocate(bytes.remaining());
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (decoder.decode(bytes, text, true).isError()) {
      text.put((char) (STRAY | Byte.toUnsignedInt(bytes.get())));
    }
    return text.flip().toString();
  }

  private static byte[] bytes(int c) {
    return isStray(c) ? new byte[] {(byte) c} : Character.toString(c).getBytes(UTF_8);
  }

  private static String mapped(String name, IntFunction<String> each) {
    return name.codePoints().mapToObj(each).collect(Collectors.joining());
  }

  private static boolean isStray(int c) {
    return c >= STRAY && c <= (STRAY | 0xff);
  }

  private static boolean isAscii(String name) {
    return name.chars().allMatch(c -> c < 0x80);
  }
}
