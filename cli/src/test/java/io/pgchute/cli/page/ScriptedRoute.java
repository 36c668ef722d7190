package io.pgchute.cli.page;

import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A route whose answers a test sets. It only tells, and loads nothing. */
final class ScriptedRoute implements Route {
  final List<RunningLoad> running = new CopyOnWriteArrayList<>();
  final List<PastLoad> history = new CopyOnWriteArrayList<>();
  final List<String> asked = new CopyOnWriteArrayList<>();
  volatile String outage;
  volatile CompletableFuture<Void> answers = CompletableFuture.completedFuture(null);

  @Override
  public void check() {
    hear("check");
  }

  @Override
  public List<RunningLoad> running() {
    hear("running");
    return List.copyOf(running);
  }

  @Override
  public List<PastLoad> history(LoadFilter filter) {
    hear("history");
    return List.copyOf(history);
  }

  @Override
  public LoadResult load(Load load, Progress.Listener progress) {
    throw new AssertionError("the page is read-only");
  }

  @Override
  public Optional<LoadResult> status(UUID loadId) {
    throw new AssertionError("the page asks for no single load");
  }

  @Override
  public LoadResult cancel(UUID loadId) {
    throw new AssertionError("the page is read-only");
  }

  @Override
  public void close() {
    answers.complete(null);
  }

  private void hear(String question) {
    asked.add(question);
    answers.join();
    if (outage != null) {
      throw new LoadException(ErrorCode.BROKER_UNREACHABLE, outage);
    }
  }
}
