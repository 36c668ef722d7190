package io.pgchute.bridge;

import io.pgchute.core.reject.Reject;
import io.pgchute.core.reject.RejectFile;
import io.pgchute.core.reject.RejectOrigin;
import io.pgchute.core.reject.RejectTaker;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.LoadSpec;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A claim's reject file and its reasons, written inside the claim so that they move out whole. */
final class RejectDraft implements RejectTaker {
  private final LoadSpec spec;
  private final OutputStream records;
  private final OutputStream reasons;
  private @Nullable RejectFile file;

  private RejectDraft(LoadSpec spec, OutputStream records, OutputStream reasons) {
    this.spec = spec;
    this.records = records;
    this.reasons = reasons;
  }

  /** Fetches the rejects onto the disk, and returns the options that load them. */
  static LoadSpec write(Disk disk, Claim claim, Route route)
      throws IOException, InterruptedException {
    try (FileChannel records = disk.create(claim.rejects());
        FileChannel reasons = disk.create(claim.reasons())) {
      RejectDraft draft = new RejectDraft(claim.record().spec(), stream(records), stream(reasons));
      route.rejects(claim.record().loadId(), draft);
      RejectFile file = Objects.requireNonNull(draft.file);
      file.finish();
      records.force(true);
      reasons.force(true);
      return file.reloadSpec();
    }
  }

  @Override
  public void take(RejectOrigin origin, Reject reject) throws IOException {
    if (file == null) {
      file = new RejectFile(spec, origin, records, reasons);
    }
    file.add(origin.head().name(), reject);
  }

  private static OutputStream stream(FileChannel channel) {
    return new BufferedOutputStream(Channels.newOutputStream(channel));
  }
}
