package io.pgchute.testkit;

import java.util.List;

/** How tests start a JVM that ends before the optimising compiler has paid for itself. */
public final class BriefJvm {
  public static final List<String> OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          "-XX:MetaspaceSize=192m",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote");

  /** The same for {@code PGCHUTE_OPTS}. */
  public static final String LINE = String.join(" ", OPTIONS);

  private BriefJvm() {}
}
