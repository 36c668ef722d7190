package io.pgchute.core.format;

/** How a stream's records are written. Labels travel in topic messages, and are never renamed. */
public enum Format {
  CSV("csv", "CSV"),
  TEXT("text", "COPY text"),
  BINARY("binary", "COPY binary"),
  FIXED("fixed", "fixed-width text"),
  FIXED_RECORDS("fixed-records", "fixed-length records"),
  JSONL("jsonl", "JSON Lines");

  private final String label;
  private final String title;

  Format(String label, String title) {
    this.label = label;
    this.title = title;
  }

  /** Throws {@link IllegalArgumentException} for a format of a later release. */
  public static Format ofLabel(String label) {
    for (Format format : values()) {
      if (format.label.equals(label)) {
        return format;
      }
    }
    throw new IllegalArgumentException("this release does not know the format");
  }

  public String label() {
    return label;
  }

  /** The value of {@code --format} that reads it. */
  public String option() {
    return this == FIXED_RECORDS ? FIXED.label : label;
  }

  /** Its name in a sentence. */
  public String title() {
    return title;
  }

  /** Whether the first record may be a header that names the fields. */
  public boolean mayNameFields() {
    return this == CSV || this == TEXT;
  }

  /** Whether its chunks are the file's own bytes, with no lines and no decoding. */
  public boolean isBinary() {
    return this == BINARY || this == FIXED_RECORDS;
  }
}
