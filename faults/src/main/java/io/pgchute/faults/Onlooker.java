package io.pgchute.faults;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A reader that counts the latest files' rows for the whole run. It must see none or all of a
 * file's, and once it has seen them they must stay. Of an aimed fault's table it must see the old
 * rows or the new, and never the old again.
 */
final class Onlooker implements AutoCloseable {
  private static final long PAUSE_MILLIS = 25;

  private final Sql sql;
  private final Thread thread = new Thread(this::read, "onlooker");
  private final Set<InputFile> seen = new HashSet<>();
  private final AtomicLong looks = new AtomicLong();
  private volatile List<InputFile> files = List.of();
  private final Set<Subject> renewed = new HashSet<>();
  private volatile @Nullable Subject subject;
  private volatile @Nullable String finding;

  private Onlooker(Sql sql) {
    this.sql = sql;
  }

  static Onlooker start(Sql sql) {
    Onlooker onlooker = new Onlooker(sql);
    onlooker.thread.setDaemon(true);
    onlooker.thread.start();
    return onlooker;
  }

  /** Turns to these files. Counting all would make each look slower than the one before. */
  void follow(List<InputFile> latest) {
    files = List.copyOf(latest);
    subject = null;
  }

  void follow(Subject latest) {
    files = List.of();
    subject = latest;
  }

  long looks() {
    return looks.get();
  }

  /** Throws if it has seen what no reader may. */
  void check() {
    if (finding != null) {
      throw new SuiteFailure(finding + " A reader saw that.");
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void read() {
    try {
      while (finding == null) {
        readUntilCutOff();
        Thread.sleep(PAUSE_MILLIS);
      }
    } catch (InterruptedException e) {
      // Only close() interrupts this thread.
    }
  }

  private void readUntilCutOff() throws InterruptedException {
    try (Connection connection = sql.connect()) {
      while (finding == null) {
        for (InputFile file : files) {
          look(connection, file);
        }
        Subject table = subject;
        if (table != null) {
          look(connection, table);
        }
        Thread.sleep(PAUSE_MILLIS);
      }
    } catch (SuiteFailure e) {
      finding = e.getMessage();
    } catch (SQLException e) {
      // Classes 08 and 57 are a server that is down or starting, which some faults bring about.
      if (!String.valueOf(e.getSQLState()).matches("(08|57).*")) {
        finding = "An error: " + e.getMessage();
      }
    }
  }

  private void look(Connection connection, Subject table) throws SQLException {
    if (Inquest.stateOf(connection, table) == Inquest.State.NEW) {
      renewed.add(table);
    } else if (renewed.contains(table)) {
      finding = "The old rows came back to " + table.name() + ".";
    }
    looks.incrementAndGet();
  }

  private void look(Connection connection, InputFile file) throws SQLException {
    String query = "select count(*) from " + file.table() + " where file = " + file.number();
    long rows = Long.parseLong(Sql.value(connection, query));
    if (rows == file.rows()) {
      seen.add(file);
    } else if (rows > 0 || seen.contains(file)) {
      finding = Audit.wrongCount(file, rows);
    }
    looks.incrementAndGet();
  }
}
