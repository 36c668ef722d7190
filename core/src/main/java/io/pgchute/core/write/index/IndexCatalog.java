package io.pgchute.core.write.index;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads indexes from the catalog. */
final class IndexCatalog {
  // A dependency of type n is one that DROP would refuse, or take along with CASCADE.
  private static final String OBSTACLE =
      """
      case when not (i.indisvalid and i.indisready) then 'it is not valid'
           when not pg_catalog.pg_has_role(t.relowner, 'USAGE')
             then 'the role does not own its table'
           when not pg_catalog.has_schema_privilege(t.relnamespace, 'CREATE')
             or not pg_catalog.has_schema_privilege(t.relnamespace, 'USAGE')
             then 'the role lacks CREATE on its schema'
           when x.reltablespace <> 0
             and not pg_catalog.has_tablespace_privilege(x.reltablespace, 'CREATE')
             then 'the role lacks CREATE on its tablespace'
           when tree.parent = 0 and x.relispartition then 'it is part of the parent table''s index'
           when exists (select from pg_catalog.pg_depend d
                        where d.classid = 'pg_catalog.pg_class'::pg_catalog.regclass
                          and d.objid in (x.oid, t.oid) and d.deptype in ('e', 'x'))
             then 'an extension looks after it'
           else (select pg_catalog.pg_describe_object(d.classid, d.objid, 0) || ' depends on it'
                 from (values ('pg_catalog.pg_class'::pg_catalog.regclass, x.oid),
                              ('pg_catalog.pg_constraint'::pg_catalog.regclass, c.oid)) o (class, id)
                 join pg_catalog.pg_depend d on d.refclassid = o.class and d.refobjid = o.id
                 where d.deptype = 'n' order by 1 limit 1) end""";

  // A key's definition omits its storage settings, and an exclusion constraint's has them.
  private static final String INDEXES =
      """
      select x.oid, coalesce((select inhparent from pg_catalog.pg_inherits where inhrelid = x.oid), 0),
             n.nspname, t.relname, x.relname, t.relkind = 'p', m.amname, i.indisvalid,
             i.indisunique, i.indisexclusion, i.indexprs is not null or i.indpred is not null,
             pg_catalog.pg_get_constraintdef(c.oid), pg_catalog.pg_get_indexdef(x.oid),
             pg_catalog.format(' %%I ON %%s%%I.%%I ', x.relname,
                               case t.relkind when 'p' then 'ONLY ' end, n.nspname, t.relname),
             (select pg_catalog.string_agg(pg_catalog.format('%%I = %%L', option_name, option_value), ', ')
              from pg_catalog.pg_options_to_table(x.reloptions) where c.contype <> 'x'),
             coalesce((select spcname from pg_catalog.pg_tablespace where oid = x.reltablespace), ''),
             i.indisclustered, i.indisreplident, pg_catalog.obj_description(x.oid, 'pg_class'),
             pg_catalog.obj_description(c.oid, 'pg_constraint'),
             (select pg_catalog.string_agg(
                       pg_catalog.format('alter %%s set statistics %%s', attnum, attstattarget), ', ')
              from pg_catalog.pg_attribute where attrelid = x.oid and attstattarget >= 0),
             %s
      from tree join pg_catalog.pg_class t using (oid)
      join pg_catalog.pg_namespace n on n.oid = t.relnamespace
      join pg_catalog.pg_index i on i.indrelid = t.oid
      join pg_catalog.pg_class x on x.oid = i.indexrelid
      join pg_catalog.pg_am m on m.oid = x.relam
      left join pg_catalog.pg_constraint c
        on c.conrelid = t.oid and c.conindid = x.oid and c.contype in ('p', 'u', 'x')
      order by (select pg_catalog.count(*) from pg_catalog.pg_partition_ancestors(t.oid)), x.oid
      """
          .formatted(OBSTACLE);

  private static final Pattern TIMING = Pattern.compile("( DEFERRABLE( INITIALLY DEFERRED)?)?$");

  private IndexCatalog() {}

  static List<Index> read(Connection connection, Relation table) throws SQLException {
    return Sql.list(connection, Catalog.TREE + INDEXES, IndexCatalog::index, table.oid());
  }

  /** For a tree the planner scans whole catalogs, which is too slow to do for each partition. */
  static List<Index> readOwn(Connection connection, Relation table) throws SQLException {
    String alone = "with tree (oid, parent) as (select ?::oid, 0::oid) ";
    return Sql.list(connection, alone + INDEXES, IndexCatalog::index, table.oid());
  }

  private static Index index(ResultSet row) throws SQLException {
    return new Index(
        row.getLong(1),
        row.getLong(2),
        new TableName(row.getString(3), row.getString(4)),
        row.getString(5),
        row.getBoolean(6),
        row.getString(7),
        row.getBoolean(8),
        row.getBoolean(9) || row.getBoolean(10),
        row.getBoolean(11),
        definition(row),
        new Index.Marks(
            row.getBoolean(17),
            row.getBoolean(18),
            row.getString(19),
            row.getString(20),
            row.getString(21)),
        row.getString(22));
  }

  private static Index.Definition definition(ResultSet row) throws SQLException {
    boolean unique = row.getBoolean(9);
    String constraint = row.getString(12);
    String body =
        constraint == null
            ? after(
                (unique ? "CREATE UNIQUE INDEX" : "CREATE INDEX") + row.getString(14),
                row.getString(13))
            : withSettings(constraint, row.getString(15));
    return new Index.Definition(constraint != null, unique, body, row.getString(16));
  }

  private static String after(String start, String statement) {
    if (!statement.startsWith(start)) {
      throw new IllegalStateException("An index has a definition of an unknown form: " + statement);
    }
    return statement.substring(start.length());
  }

  private static String withSettings(String constraint, @Nullable String settings) {
    return settings == null
        ? constraint
        : TIMING
            .matcher(constraint)
            .replaceFirst(Matcher.quoteReplacement(" WITH (" + settings + ")") + "$0");
  }
}
