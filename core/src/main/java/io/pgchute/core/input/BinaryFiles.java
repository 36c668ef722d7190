package io.pgchute.core.input;

/** Refuses what is not text, by name, before it is taken for rows. */
final class BinaryFiles {
  private static final String SAVE = ", not text. Save its rows as CSV.";
  private static final String UNPACK = ". Unpack it first; gzip, zstd and zip are read directly.";
  private static final int MIN_CONTROLS = 8;
  private static final int MAX_CONTROL_PERCENT = 5;

  private record Signature(int offset, String magic, String what) {}

  private static final Signature[] SIGNATURES = {
    new Signature(0, "\320\317\021\340", "an Excel spreadsheet or another office document" + SAVE),
    new Signature(0, "%PDF-1.", "a PDF document" + SAVE),
    new Signature(0, "%PDF-2.", "a PDF document" + SAVE),
    new Signature(0, "PAR1\025", "a Parquet file" + SAVE),
    new Signature(0, "Obj\001", "an Avro file" + SAVE),
    new Signature(0, "ARROW1\0", "an Arrow file" + SAVE),
    new Signature(0, "SQLite format 3\0", "an SQLite database" + SAVE),
    new Signature(0, "PGCOPY\n\377", "in COPY's binary format, not text. Add --format binary."),
    new Signature(0, "PGDMP\001", "a pg_dump archive. Restore it with pg_restore."),
    new Signature(0, "\211PNG", "a PNG image, not text."),
    new Signature(0, "\377\330\377", "a JPEG image, not text."),
    new Signature(4, "1AY&SY", "compressed with bzip2" + UNPACK),
    new Signature(0, "\3757zXZ", "compressed with xz" + UNPACK),
    new Signature(0, "\004\"M\030", "compressed with LZ4" + UNPACK),
    new Signature(0, "7z\274\257", "a 7-Zip archive" + UNPACK),
    new Signature(0, "Rar!\032", "a RAR archive" + UNPACK),
    new Signature(256, "\0ustar", "a tar archive" + UNPACK),
    new Signature(0, "\037\213", "compressed twice. Unpack it first."),
    new Signature(0, "(\265/\375", "compressed twice. Unpack it first."),
    new Signature(0, "PK\003\004", "a compressed spreadsheet or archive. Unpack it first."),
  };

  private BinaryFiles() {}

  /** The sample holds the first bytes of the input, one in each character. */
  static void refuseKnown(String sample) throws InputFault {
    for (Signature signature : SIGNATURES) {
      if (sample.startsWith(signature.magic(), signature.offset())) {
        throw InputFault.ofFile("It is " + signature.what());
      }
    }
  }

  /**
   * A NUL here and there, or a run of them, is a fault of its row, and some files are delimited by
   * a control character. So only NULs scattered among other controls, or all over, count.
   */
  static void refuseUnknown(String sample) throws InputFault {
    if (sample.indexOf(0) < 0) {
      return;
    }
    int runs = 0;
    for (int i = 0; i < sample.length(); i++) {
      char c = sample.charAt(i);
      runs += isControl(c) && (i == 0 || sample.charAt(i - 1) != c) ? 1 : 0;
    }
    if (runs >= MIN_CONTROLS && runs * 100 > sample.length() * MAX_CONTROL_PERCENT) {
      throw InputFault.ofFile(
          "It is binary, or text in UTF-16 without a byte order mark. If it is text, name its"
              + " character set, such as --encoding UTF-16LE.");
    }
  }

  static boolean isControl(char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r';
  }
}
