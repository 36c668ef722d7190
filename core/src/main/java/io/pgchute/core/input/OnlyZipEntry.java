package io.pgchute.core.input;

import io.pgchute.core.result.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** The one file in a zip archive. A second file is a fault, since its rows would be lost. */
final class OnlyZipEntry extends BulkStream {
  private static final List<String> OFFICE_PARTS =
      List.of("[Content_Types].xml", "_rels/", "docProps/", "xl/", "mimetype");

  private final ZipArchiveInputStream archive;
  private final ZipArchiveEntry entry;
  private final CRC32 crc = new CRC32();
  private boolean ended;

  private OnlyZipEntry(ZipArchiveInputStream archive, ZipArchiveEntry entry) {
    this.archive = archive;
    this.entry = entry;
  }

  static InputStream open(InputStream stored) throws IOException {
    ZipArchiveInputStream archive = new ZipArchiveInputStream(stored);
    ZipArchiveEntry entry = nextFile(archive);
    if (entry == null) {
      throw InputFault.ofFile("The zip archive holds no file.");
    }
    if (OFFICE_PARTS.stream().anyMatch(entry.getName()::startsWith)) {
      throw InputFault.ofFile(
          "It is a spreadsheet or another office document, not text. Save it as CSV.");
    }
    if (!archive.canReadEntryData(entry)) {
      throw InputFault.ofFile(
          "The zip archive is encrypted or packed in an unusual way. Unpack it first.");
    }
    return new OnlyZipEntry(archive, entry);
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
}
