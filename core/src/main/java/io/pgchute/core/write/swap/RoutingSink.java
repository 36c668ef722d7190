package io.pgchute.core.write.swap;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.RowSink;
import io.pgchute.core.write.partition.GroupingSink;
import io.pgchute.core.write.partition.Router;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Routes rows to the new tables on the client, up to the first file that only the server can. */
final class RoutingSink implements RowSink {
  /** Makes the parents through which the server routes. */
  interface Shadows {
    Shadow create() throws SQLException;
  }

  private final LoadTransaction tx;
  private final Router router;
  private final LeafFill fill;
  private final Shadows shadows;
  private RowSink sink;
  private @Nullable Shadow shadow;
  private long storedDirectly;

  RoutingSink(LoadTransaction tx, Router router, LeafFill fill, Shadows shadows) {
    this.tx = tx;
    this.router = router;
    this.fill = fill;
    this.shadows = shadows;
    this.sink = new GroupingSink(router, fill, GroupingSink.window(1));
  }

  @Override
  public void write(Plan plan, Batch batch) throws SQLException {
    if (batch.rows() == 0) {
      return;
    }
    if (shadow == null && (plan.staged() || router.doubt(plan).isPresent())) {
      if (!plan.staged()) {
        tx.report()
            .fallback(
                "The server routed the rows, on one lane and without FREEZE: "
                    + router.doubt(plan).orElseThrow()
                    + ".");
      }
      storedDirectly = sink.finish(0, reject -> {});
      fill.handOver();
      shadow = shadows.create();
      sink = shadow.open();
    }
    sink.write(plan, batch);
  }

  @Override
  public long finish(long most, Consumer<Reject> refused) throws SQLException {
    return storedDirectly + sink.finish(most, refused);
  }

  @Override
  public LoadException firstOf(LoadException fault) {
    return sink.firstOf(fault);
  }

  @Override
  public List<String> notes() {
    return sink.notes();
  }

  /** Leaves a table that is indexed and analyzed for each leaf that has got rows, and no other. */
  void polish(Replacements replacements) throws SQLException {
    if (shadow != null) {
      shadow.dissolve();
    }
    replacements.all().forEach(replacement -> replacement.twin().planBuilds());
    if (shadow == null) {
      fill.handOver();
      return;
    }
    for (Replacement replacement : replacements.all()) {
      replacement.twin().polish(tx, tx.connection());
    }
  }
}
