package io.pgchute.core.write.swap;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.RowSink;
import java.util.List;
import java.util.function.Consumer;

/** A sink into staging tables, whose errors, rejects and notes speak of the user's tables. */
record RewordingSink(RowSink sink, Aliases aliases) implements RowSink {
  @Override
  public void write(Plan plan, Batch batch) {
    aliases.rewording(() -> sink.write(plan, batch));
  }

  @Override
  public void write(Plan plan, Batch batch, Runnable release) {
    aliases.rewording(() -> sink.write(plan, batch, release));
  }

  @Override
  public long finish(long most, Consumer<Reject> refused) {
    return aliases.reworded(() -> sink.finish(most, reject -> refused.accept(reword(reject))));
  }

  @Override
  public LoadException firstOf(LoadException fault) {
    return aliases.reword(aliases.reworded(() -> sink.firstOf(fault)));
  }

  @Override
  public List<String> notes() {
    return sink.notes().stream().map(aliases::reword).toList();
  }

  private Reject reword(Reject reject) {
    String message = aliases.reword(reject.message());
    return new Reject(reject.stream(), reject.line(), reject.column(), message, reject.record());
  }
}
