package io.pgchute.cli.page;

import io.pgchute.bridge.BridgeState;
import io.pgchute.core.metrics.LoadCounters;
import io.pgchute.core.route.Route;
import java.util.function.Supplier;

/** The bridge that a page is about. Its route stays the caller's to close. */
public record Subject(Route route, Supplier<BridgeState> state, LoadCounters counters) {}
