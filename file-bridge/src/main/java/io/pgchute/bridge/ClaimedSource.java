package io.pgchute.bridge;

import io.pgchute.core.input.Source;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.OptionalLong;

/** One recorded version of a claimed file, under its original name and never through a link. */
record ClaimedSource(Path path, String name, Stamp stamp) implements Source {
  @Override
  public OptionalLong size() {
    return OptionalLong.of(stamp.size());
  }

  @Override
  public InputStream open() throws IOException {
    try {
      return Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS);
    } catch (AccessDeniedException e) {
      throw new LoadException(
          Problem.of(ErrorCode.BAD_INPUT, "Permission to read it is denied.").inFile(name), e);
    }
  }

  @Override
  public void checkUnchanged() throws IOException {
    if (Disk.look(path).map(Stamp::of).filter(stamp::equals).isEmpty()) {
      throw new LoadException(
          Problem.of(ErrorCode.INPUT_CHANGED, "The file changed while it was being read.")
              .inFile(name));
    }
  }
}
