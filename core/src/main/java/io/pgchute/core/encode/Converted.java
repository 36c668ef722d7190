package io.pgchute.core.encode;

/** What the server made of one text. */
public sealed interface Converted {
  /** The binary value, without its length. Equal texts share one array. */
  @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
  record Value(byte[] binary) implements Converted {}

  /** COPY would refuse the text. The message ends with a full stop. */
  record Refused(String message) implements Converted {}
}
