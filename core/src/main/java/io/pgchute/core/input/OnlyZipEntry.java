package io.pgchute.core.input;

import io.pgchute.core.result.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** The one file in a zip archive. A second file is a fault, since its rows would be lost. */
final class OnlyZipEntry extends BulkStream {
  private static final List<String> OFFICE_PARTS =
      List.of("[Content_Types].xml", "_rels/", "docProps/", "xl/");

  private final EndWatch watch;
  private final ZipArchiveInputStream archive;
  private final ZipArchiveEntry entry;
  private final CRC32 crc = new CRC32();
  private boolean ended;

  private OnlyZipEntry(EndWatch watch, ZipArchiveInputStream archive, ZipArchiveEntry entry) {
    this.watch = watch;
    this.archive = archive;
    this.entry = entry;
  }

  static InputStream open(InputStream stored) throws IOException {
    EndWatch watch = new EndWatch(stored);
    ZipArchiveInputStream archive = new ZipArchiveInputStream(watch);
    ZipArchiveEntry entry = nextFile(archive);
    if (entry == null) {
      watch.requireWhole();
      throw InputFault.ofFile("The zip archive holds no file.");
    }
    String name = entry.getName();
    if (name.equals("mimetype") || OFFICE_PARTS.stream().anyMatch(name::startsWith)) {
      throw InputFault.ofFile(
          "It is a spreadsheet or another office document, not text. Save it as CSV.");
    }
    if (!archive.canReadEntryData(entry)) {
      throw InputFault.ofFile(
          "The zip archive is encrypted or packed in an unusual way. Unpack it first.");
    }
    return new OnlyZipEntry(watch, archive, entry);
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    int read = ended ? -1 : archive.read(into, offset, length);
    if (read >= 0) {
      crc.update(into, offset, read);
    } else if (!ended) {
      ended = true;
      checkEnd();
    }
    return read;
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }

  private void checkEnd() throws IOException {
    // Moving on reads the checksum that may follow the data. The library does not compare it.
    ZipArchiveEntry second = nextFile(archive);
    if (entry.getCrc() != crc.getValue()) {
      throw new IOException("wrong checksum");
    }
    if (second != null) {
      throw InputFault.ofFile(
          "The zip archive holds more than one file: "
              + Text.quoted(entry.getName())
              + " and "
              + Text.quoted(second.getName())
              + ". Unpack it first.");
    }
    watch.requireWhole();
  }

  /** Passes over folders and what macOS adds to an archive. */
  private static @Nullable ZipArchiveEntry nextFile(ZipArchiveInputStream archive)
      throws IOException {
    ZipArchiveEntry next = archive.getNextEntry();
    while (next != null
        && (next.isDirectory()
            || next.getName().startsWith("__MACOSX/")
            || next.getName().endsWith(".DS_Store"))) {
      next = archive.getNextEntry();
    }
    return next;
  }

  /** Looks for the record that ends an archive. The library takes a cut between files for it. */
  private static final class EndWatch extends BulkStream {
    private static final int END_SIGNATURE = 0x504b0506;
    private static final int LONGEST_END_RECORD = 22 + 0xffff;

    private final InputStream stored;
    private int lastFour;
    private long sinceSignature = LONGEST_END_RECORD;

    EndWatch(InputStream stored) {
      this.stored = stored;
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
      int read = stored.read(into, offset, length);
      for (int i = offset; i < offset + read; i++) {
        lastFour = (lastFour << Byte.SIZE) | (into[i] & 0xff);
        sinceSignature = lastFour == END_SIGNATURE ? 0 : sinceSignature + 1;
      }
      return read;
    }

    void requireWhole() throws IOException {
      transferTo(OutputStream.nullOutputStream());
      if (sinceSignature >= LONGEST_END_RECORD) {
        throw Decompressed.cutShort("zip");
      }
    }
  }
}
