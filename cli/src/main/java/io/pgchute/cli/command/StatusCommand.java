package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.destination.Destination;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.RejectPlace;
import io.pgchute.cli.output.Summary;
import io.pgchute.cli.process.Background;
import io.pgchute.cli.process.Context;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.leftover.Leftover;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.LoadSpec;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** {@code pgchute status}. */
final class StatusCommand implements Command {
  private static final Flag REJECTS =
      Flag.value(RejectReport.REJECTS.key(), "FILE", "Write the load's rejects again, in UTF-8.");

  @Override
  public Syntax syntax() {
    return new Syntax(
        "[LOAD_ID] [OPTIONS]",
        "[LOAD_ID]",
        """
        Shows what became of a load, and exits as that load would: 4 while it is undecided.
        Without an id, lists what interrupted loads have left in the database.""",
        "pgchute status 0b9c2f6e-5a1d-4c3b-9e7f-2d8a6b4c1e05 --kafka localhost:9092",
        List.of(
            Destination.SECTION,
            Section.of("Bad rows", REJECTS),
            Section.of("Output", OutputFlags.JSON, OutputFlags.PROFILE)));
  }

  @Override
  public ExitCode run(Arguments arguments, Context context) throws InterruptedException {
    if (arguments.operands().isEmpty()) {
      return listLeftovers(arguments, context);
    }
    UUID id = arguments.loadId();
    Destination destination = Destination.of(arguments, context.environment());
    RejectReport rejects = new RejectReport(arguments, List.of(), destination, context);
    Optional<LoadResult> found;
    List<Leftover> left;
    List<RejectPlace> places = List.of();
    try (Route route = destination.open()) {
      found = Background.start("status", () -> route.status(id)).await();
      left = leftovers(route).stream().filter(one -> one.run().loadId().equals(id)).toList();
      if (found.isPresent() && rejects.namesAFile()) {
        places = rejects.deliver(route, found.get(), LoadSpec.EMPTY);
      }
    }
    LoadResult result = found.orElseThrow(() -> unknown(id, destination, left));
    boolean withProfile = arguments.has(OutputFlags.PROFILE);
    if (arguments.has(OutputFlags.JSON)) {
      JsonObject json = RejectPlace.addTo(result.toJson(withProfile), places);
      context.terminal().answer(left.isEmpty() ? json : withLeftovers(json, left));
    } else {
      Summary.details(result, withProfile).forEach(context.terminal()::answer);
      places.forEach(place -> place.lines().forEach(context.terminal()::answer));
    }
    return ExitCode.of(result);
  }

  private static ExitCode listLeftovers(Arguments arguments, Context context)
      throws InterruptedException {
    if (Destination.namesBroker(arguments) || arguments.has(REJECTS)) {
      throw Arguments.usage(
          "LOAD_ID is missing. Without one, status takes neither --kafka nor --rejects.");
    }
    List<Leftover> left;
    try (Route route = Destination.of(arguments, context.environment()).open()) {
      left = leftovers(route);
    }
    if (arguments.has(OutputFlags.JSON)) {
      context.terminal().answer(withLeftovers(new JsonObject(), left));
    } else if (left.isEmpty()) {
      context.terminal().answer("No load has left a prepared transaction or a staging table.");
    } else {
      left.forEach(one -> context.terminal().answer(one.describe()));
    }
    return ExitCode.OK;
  }

  private static List<Leftover> leftovers(Route route) throws InterruptedException {
    return Background.start("leftovers", route::leftovers).await();
  }

  private static JsonObject withLeftovers(JsonObject json, List<Leftover> left) {
    return json.put("leftovers", left.stream().map(Leftover::toJson).toList());
  }

  /** A load that was cut off before its commit has no outcome, but may have left something. */
  private static LoadException unknown(UUID id, Destination destination, List<Leftover> left) {
    StringBuilder message =
        new StringBuilder("There is no load " + id + " in " + destination.describe() + ".");
    left.forEach(one -> message.append(' ').append(one.describe()));
    return new LoadException(ErrorCode.BAD_INPUT, message.toString());
  }
}
