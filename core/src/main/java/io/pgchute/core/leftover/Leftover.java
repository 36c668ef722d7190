package io.pgchute.core.leftover;

import io.pgchute.core.db.Sql;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.Text;

/**
 * A prepared transaction or a staging table of a run that is over.
 *
 * @param name the transaction's, or the table's as SQL takes it
 * @param owner the role that can finish it
 */
public record Leftover(RunToken run, Remedy remedy, String name, String owner) {
  /** What is to be done with it. */
  public enum Remedy {
    /** It holds rows of a load that has committed. */
    COMMIT("commit prepared "),
    ROLLBACK("rollback prepared "),
    DROP("drop table if exists ");

    private final String verb;

    Remedy(String verb) {
      this.verb = verb;
    }
  }

  /** Whether it is a transaction that has written to the table with that OID. */
  public boolean holdsRowsOf(long table) {
    return remedy != Remedy.DROP && run.isPreparedFor(table, name);
  }

  /** The statement that resolves it. */
  public String sql() {
    return remedy.verb + (remedy == Remedy.DROP ? name : "'" + name + "'");
  }

  /** Says, in whole sentences, what it is and how to be rid of it. */
  public String describe() {
    String what =
        switch (remedy) {
          case COMMIT -> " has committed, but some of its rows are not yet visible.";
          case ROLLBACK -> " left a prepared transaction, which holds locks.";
          case DROP -> " left a staging table.";
        };
    return Text.printable(
        ("Leftover: load " + run.loadId() + what + " As role " + Sql.quote(owner))
            + (", run any load, or: " + sql() + "."));
  }

  public JsonObject toJson() {
    return new JsonObject()
        .put("loadId", run.loadId().toString())
        .put("kind", remedy == Remedy.DROP ? "staging-table" : "prepared-transaction")
        .put("name", name)
        .put("owner", owner)
        .put("committed", remedy == Remedy.COMMIT)
        .put("sql", sql());
  }
}
