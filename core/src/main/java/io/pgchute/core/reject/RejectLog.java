package io.pgchute.core.reject;

import java.util.Objects;
import java.util.Optional;

/**
 * One load's rejects. The parsers' come first and the server's afterwards, each in file order, and
 * they are merged into one list (invariant 6). None is held in memory (invariant 8).
 */
public final class RejectLog implements AutoCloseable {
  private static final class Part {
    private final Spool spool = new Spool();
    private final RejectWriter writer = new RejectWriter(spool.output());

    RejectReader read() {
      writer.close();
      return new RejectReader(spool.input());
    }
  }

  private final Part parsed = new Part();
  private final Part refused = new Part();
  private long count;

  /** Takes what a parser set aside; each file's origin comes before its rejects. */
  public void addParsed(RejectEntry entry) {
    parsed.writer.add(entry);
    count += entry instanceof Reject ? 1 : 0;
  }

  /** Takes a row that the server refused. */
  public void addRefused(Reject reject) {
    refused.writer.add(reject);
    count++;
  }

  public long count() {
    return count;
  }

  /** The whole log, without the files that have no reject. Nothing can be added afterwards. */
  public Spool merged() {
    Spool whole = new Spool();
    try (RejectReader early = parsed.read();
        RejectReader late = refused.read();
        RejectWriter out = new RejectWriter(whole.output())) {
      RejectEntry left = early.next();
      RejectEntry right = late.next();
      RejectEntry origin = null;
      while (left != null || right != null) {
        boolean fromLeft = right == null || (left != null && left.precedes(right));
        RejectEntry next = Objects.requireNonNull(fromLeft ? left : right);
        if (next instanceof Reject) {
          Optional.ofNullable(origin).ifPresent(out::add);
          out.add(next);
        }
        origin = next instanceof Reject ? null : next;
        left = fromLeft ? early.next() : left;
        right = fromLeft ? right : late.next();
      }
    } catch (RuntimeException e) {
      whole.close();
      throw e;
    }
    return whole;
  }

  @Override
  public void close() {
    parsed.spool.close();
    refused.spool.close();
  }
}
