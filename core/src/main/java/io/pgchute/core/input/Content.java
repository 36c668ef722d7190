package io.pgchute.core.input;

/**
 * The identity of an input: its decompressed bytes, before any decoding or skipping.
 *
 * @param sha256 in lower-case hex, as {@code sha256sum} prints it
 */
public record Content(long size, String sha256) {}
