package io.pgchute.cli.output;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.Text;
import java.io.PrintStream;

/** The two output streams: answers on stdout, and everything said about the work on stderr. */
public final class Terminal {
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream out;
  private final PrintStream err;
  private final boolean interactive;
  private final Secrets secrets;
  private boolean barShown;

  /**
   * Joins the streams.
   *
   * @param interactive whether {@code err} is a terminal, on which a line can be drawn again
   */
  public Terminal(PrintStream out, PrintStream err, boolean interactive, Secrets secrets) {
    this.out = out;
    this.err = err;
    this.interactive = interactive;
    this.secrets = secrets;
  }

  /** Prints on stdout, as it is. */
  public synchronized void answer(String text) {
    eraseBar();
    out.print(text + "\n");
    out.flush();
  }

  public void answer(JsonObject json) {
    answer(secrets.hideInJson(json.toString()));
  }

  /** Prints one line on stderr. */
  public synchronized void say(String line) {
    eraseBar();
    err.print(Text.printable(secrets.hide(line)) + "\n");
    err.flush();
  }

  /** Prints a message whose line breaks are ours, not the user's. */
  public synchronized void sayLines(String text) {
    text.lines().forEach(line -> say(line.replace("\t", "    ")));
  }

  /** For whatever else shows text to the user. */
  public Secrets secrets() {
    return secrets;
  }

  boolean isInteractive() {
    return interactive;
  }

  synchronized void drawBar(String line) {
    err.print(ERASE_LINE + Text.printable(line));
    err.flush();
    barShown = true;
  }

  synchronized void eraseBar() {
    if (barShown) {
      err.print(ERASE_LINE);
      err.flush();
      barShown = false;
    }
  }
}
