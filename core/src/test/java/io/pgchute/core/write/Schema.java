package io.pgchute.core.write;

import io.pgchute.testkit.TestDatabase;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the catalog says of schema {@code public}, without OIDs, for a comparison before and after.
 */
public final class Schema {
  private static final String INDEXES =
      """
      select 'index', pg_get_indexdef(x.oid), x.reloptions, x.reltablespace, i.indisvalid,
             i.indisclustered, i.indisreplident, obj_description(x.oid, 'pg_class'),
             (select inhparent::regclass from pg_inherits where inhrelid = x.oid),
             array(select attstattarget from pg_attribute where attrelid = x.oid order by attnum)
      from pg_index i join pg_class x on x.oid = i.indexrelid
      where x.relnamespace = 'public'::regnamespace order by x.relname
      """;

  private static final String CONSTRAINTS =
      """
      select 'constraint', conrelid::regclass::text, conname, pg_get_constraintdef(oid), conislocal,
             coninhcount, conindid::regclass, obj_description(oid, 'pg_constraint')
      from pg_constraint where connamespace = 'public'::regnamespace order by 2, 3
      """;

  private static final String RELATIONS =
      """
      select 'relation', relname, relkind, relpersistence, relreplident, relowner::regrole, relacl,
             reloptions, reltablespace, obj_description(oid, 'pg_class'),
             pg_get_expr(relpartbound, oid)
      from pg_class where relnamespace = 'public'::regnamespace order by relname
      """;

  private Schema() {}

  public static List<String> of(TestDatabase db) {
    return Stream.of(RELATIONS, INDEXES, CONSTRAINTS)
        .flatMap(sql -> db.rows(sql).stream())
        .toList();
  }
}
