package io.pgchute.core.format;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Turns one text field of a binary record into UTF-8, with buffers that it keeps. */
final class FieldDecoder {
  private final CharsetDecoder decoder;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private CharBuffer chars = CharBuffer.allocate(0);

  FieldDecoder(Charset charset) {
    decoder = charset.newDecoder();
  }

  /** Appends the text up to its first NUL, after which anything may follow. Says if it is valid. */
  boolean decode(byte[] data, int start, int end, Scratch out) {
    if (bytes.capacity() < end - start) {
      bytes = ByteBuffer.allocate(end - start);
      chars = CharBuffer.allocate((end - start) * (int) Math.ceil(decoder.maxCharsPerByte()));
    }
    bytes.clear().put(data, start, end - start).flip();
    boolean valid =
        decoder.reset().decode(bytes, chars.clear(), true).isUnderflow()
            && decoder.flush(chars).isUnderflow();
    for (int i = 0; i < chars.position(); ) {
      int c = Character.codePointAt(chars.array(), i, chars.position());
      if (c == 0) {
        return true;
      }
      out.putCodePoint(c);
      i += Character.charCount(c);
    }
    return valid;
  }

  String refusal() {
    return "The field is not valid "
        + decoder.charset().name()
        + " text. Check --encoding, and that --layout cuts no character in two.";
  }
}
