package io.pgchute.bridge;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.route.Route;
import org.jspecify.annotations.Nullable;

/** Keeps files where they are while the route is down, and says so once. */
final class RouteGate {
  private static final long TRUST_MILLIS = 1000;
  private static final long PROBE_MILLIS = 30_000;

  private final Route route;
  private final BridgeListener listener;
  private final boolean once;
  private final Notices notices;
  private final Backoff backoff = new Backoff();
  private long trustedUntil;
  private long closedUntil;
  private long nextProbe;
  private boolean checkFailed;
  private @Nullable LoadException fault;

  RouteGate(Route route, BridgeListener listener, boolean once) {
    this.route = route;
    this.listener = listener;
    this.once = once;
    this.notices = new Notices(listener);
  }

  /** Whether loads can be taken now. Asks the route unless it has just shown that they can. */
  boolean isOpen() {
    if (Clock.now() < trustedUntil) {
      return true;
    }
    if (Clock.now() < closedUntil) {
      return false;
    }
    try {
      route.check();
    } catch (LoadException e) {
      checkFailed = true;
      failed(e);
      return false;
    }
    // When checks pass and loads fail, only a load can show that the trouble is over.
    if (checkFailed) {
      worked();
    }
    trustedUntil = Clock.now() + TRUST_MILLIS;
    return true;
  }

  /**
   * Asks the route if that has not been done for long, or the last answer was no. Returns when to
   * call again, on the {@link Clock}.
   */
  long probe() {
    if (checkFailed || Clock.now() >= nextProbe) {
      isOpen();
      nextProbe = once ? Clock.NEVER : Clock.now() + PROBE_MILLIS;
    }
    return checkFailed ? closedUntil : nextProbe;
  }

  void worked() {
    if (once && fault != null) {
      return;
    }
    if (fault != null) {
      listener.notice("Loads can be taken again.");
    }
    fault = null;
    checkFailed = false;
    notices.forget();
    backoff.reset();
    closedUntil = 0;
    trustedUntil = Clock.now() + TRUST_MILLIS;
  }

  void failed(LoadException cause) {
    fault = cause;
    trustedUntil = 0;
    closedUntil = once ? Clock.NEVER : backoff.next();
    if (!once) {
      notices.once(cause.code().label(), "Waiting: " + cause.getMessage());
    }
  }

  /** The earliest time at which the route is asked again, on the {@link Clock}. */
  long closedUntil() {
    return closedUntil;
  }

  /** Why loads cannot be taken, if they cannot. */
  @Nullable LoadException fault() {
    return fault;
  }
}
