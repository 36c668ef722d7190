package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.output.Terminal;
import io.pgchute.cli.page.HttpAddress;
import io.pgchute.cli.page.StatusPage;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The status page's flag, which {@code watch} and {@code serve} share. */
final class PageFlags {
  private static final Flag HTTP =
      Flag.value(
          "http",
          "[HOST:]PORT",
          "Serve a status page, /health and /metrics, with no login. On loopback without a host.");
  static final Section SECTION = Section.of("Monitoring", HTTP);

  private PageFlags() {}

  /** The page, listening and announced, or null when none is asked for. */
  static @Nullable StatusPage open(Path inbox, Arguments arguments, Terminal terminal) {
    if (!arguments.has(HTTP)) {
      return null;
    }
    HttpAddress address = arguments.find(HTTP, HttpAddress::parse).orElseThrow();
    StatusPage page = new StatusPage(address, inbox, terminal.secrets());
    if (address.port() == 0 || !arguments.has(OutputFlags.QUIET)) {
      terminal.say(announcement(page));
    }
    return page;
  }

  static String announcement(StatusPage page) {
    return "The status page is at " + page.url();
  }
}
