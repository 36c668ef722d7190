package io.pgchute.core.write.swap;

import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds what would be lost with a table, or would keep it from being dropped. Whatever depends on
 * it counts, unless it is of a kind that a {@link Blueprint} is known to carry over.
 */
final class Attachments {
  private static final String PUBLISHED =
      """
      (select pg_catalog.format('publication %I covers it, and its subscribers would not get the new rows',
                                p.pubname)
       from pg_catalog.pg_publication p
       where p.puballtables
          or exists (select from pg_catalog.pg_publication_rel r
                     where r.prpubid = p.oid and r.prrelid = any (line.oids))
          or exists (select from pg_catalog.pg_depend schema
                     join pg_catalog.pg_depend entry using (classid, objid)
                     join pg_catalog.pg_class c on c.relnamespace = schema.refobjid
                     where c.oid = any (line.oids) and entry.refobjid = p.oid
                       and schema.classid = pg_catalog.to_regclass('pg_catalog.pg_publication_namespace')
                       and schema.refclassid = 'pg_catalog.pg_namespace'::regclass
                       and entry.refclassid = 'pg_catalog.pg_publication'::regclass)
       order by 1 limit 1)""";

  private static final String PARTS =
      """
      select 'pg_catalog.pg_class'::regclass::oid, t.oid
      union all select 'pg_catalog.pg_type'::regclass, pg_catalog.unnest(array[y.oid, y.typarray])
      union all select tableoid, oid from pg_catalog.pg_constraint where conrelid = t.oid
      union all select tableoid, oid from pg_catalog.pg_attrdef where adrelid = t.oid
      union all select tableoid, oid from pg_catalog.pg_statistic_ext where stxrelid = t.oid
      union all select c.tableoid, c.oid from pg_catalog.pg_depend d
                join pg_catalog.pg_class c on c.oid = d.objid
                where (d.classid, d.refclassid, d.refobjid) = (c.tableoid, c.tableoid, t.oid)
                  and d.deptype = 'i'
      union all select 'pg_catalog.pg_class'::regclass, indexrelid
                from pg_catalog.pg_index where indrelid in (t.oid, t.reltoastrelid)""";

  // A serial's sequence changes hands, and the new table draws from an identity's until the
  // exchange. A foreign key makes its own triggers, and ATTACH copies the parent's, of which those
  // that fire on INSERT (bit 4) would have missed the new rows.
  private static final String DEPENDENT =
      """
      (with parts (class, id) as (%s)
       select pg_catalog.min(why) from (
         select case when r.rulename = '_RETURN'
                     then pg_catalog.pg_describe_object(t.tableoid, r.ev_class, 0)
                     else pg_catalog.pg_describe_object(d.classid, d.objid, d.objsubid) end
                || case when d.refclassid = y.tableoid then ' uses its row type' else ' depends on it' end
         from parts join pg_catalog.pg_depend d on (d.refclassid, d.refobjid) = (class, id)
         left join pg_catalog.pg_rewrite r on (r.tableoid, r.oid) = (d.classid, d.objid)
         where (d.classid, d.objid) not in (table parts)
           and not exists (select from pg_catalog.pg_class s
                           where (s.tableoid, s.oid) = (d.classid, d.objid) and s.relkind = 'S')
           and not exists (select from pg_catalog.pg_attrdef f join pg_catalog.pg_class s on s.oid = f.adrelid
                           where (f.tableoid, f.oid) = (d.classid, d.objid) and d.refobjid <> t.oid
                             and s.relname ~ '^pgchute_[0-9a-f]{32}_')
           and not exists (select from pg_catalog.pg_trigger g
                           left join pg_catalog.pg_trigger up on up.oid = g.tgparentid
                           where (g.tableoid, g.oid) = (d.classid, d.objid)
                             and case when g.tgconstraint <> 0 then g.tgisinternal and g.tgenabled = 'O'
                                      else g.tgtype & 4 = 0 and g.tgenabled = up.tgenabled end
                             and pg_catalog.obj_description(g.oid, 'pg_trigger') is null)
         union all
         select pg_catalog.pg_describe_object(d.refclassid, d.refobjid, 0) || ' looks after '
                || pg_catalog.pg_describe_object(d.classid, d.objid, 0)
         from parts join pg_catalog.pg_depend d on (d.classid, d.objid) = (class, id)
         where d.deptype in ('e', 'x')
         union all
         select pg_catalog.pg_describe_object(class, id, 0) || ' has a security label'
         from parts join pg_catalog.pg_seclabel l on (l.classoid, l.objoid) = (class, id)
         union all
         select pg_catalog.format('%%s has a grant from %%s, who is not its owner',
                                  c.oid::regclass, g.grantor::regrole)
         from parts join pg_catalog.pg_class c on (c.tableoid, c.oid) = (class, id),
              lateral (select c.relacl union all
                       select attacl from pg_catalog.pg_attribute where attrelid = c.oid) a (acl),
              pg_catalog.aclexplode(a.acl) g
         where g.grantor <> c.relowner) reasons (why))"""
          .formatted(PARTS);

  private static final String RIGHTS =
      """
      (select pg_catalog.min(why) from (
         select case when not pg_catalog.pg_has_role(owner, 'USAGE')
                       or not pg_catalog.pg_has_role(owner, case when pg_catalog.current_setting(
                                'server_version_num')::int < 160000 then 'MEMBER' else 'SET' end)
                       then 'the role does not own ' || what
                     when not pg_catalog.has_schema_privilege(schema, 'CREATE')
                       or not pg_catalog.has_schema_privilege(schema, 'USAGE')
                       then 'the role lacks CREATE or USAGE on schema ' || schema::regnamespace
                     when not pg_catalog.has_schema_privilege(owner, schema, 'CREATE')
                       and pg_catalog.current_setting('is_superuser') = 'off'
                       then owner::regrole || ' lacks CREATE on schema ' || schema::regnamespace end
         from (select t.relowner, t.relnamespace, 'it'
               union all select stxowner, stxnamespace, 'statistics object ' || stxname
               from pg_catalog.pg_statistic_ext where stxrelid = t.oid) owned (owner, schema, what)
         union all
         select 'the role lacks CREATE on tablespace ' || s.spcname
         from pg_catalog.pg_class c join pg_catalog.pg_tablespace s on s.oid = c.reltablespace
         where c.oid = any (t.oid || array(select indexrelid from pg_catalog.pg_index where indrelid = t.oid))
           and not pg_catalog.has_tablespace_privilege(s.oid, 'CREATE')
         union all
         select 'the role lacks REFERENCES on ' || c.confrelid::regclass
         from pg_catalog.pg_constraint c, pg_catalog.unnest(c.confkey) k
         where c.conrelid = t.oid and c.contype = 'f'
           and not exists (select from pg_catalog.pg_constraint up
                           where up.oid = c.conparentid and up.confrelid <> c.confrelid)
           and not pg_catalog.has_column_privilege(c.confrelid, k, 'REFERENCES')) reasons (why))""";

  // The line is the table and its ancestors. A key that refers to one of those has a row for the
  // table too. Each reason comes with the mode that has no such need.
  private static final String FIND =
      """
      select t.oid, found.why, found.instead
      from pg_catalog.pg_class t
      left join pg_catalog.pg_type y on y.oid = t.reltype,
      lateral (select t.oid || array(select relid::oid from pg_catalog.pg_partition_ancestors(t.oid)) as oids) line,
      lateral (select why, instead from (values
        (1, case when t.relkind not in ('r', 'p') then 'it is a view or a foreign table' end, 'append'),
        (2, case when t.relkind = 'r' and t.relhassubclass
                  and exists (select from pg_catalog.pg_inherits where inhparent = t.oid)
                 then 'other tables inherit from it' end, 'append'),
        (3, (select pg_catalog.format('foreign key %%I of %%s refers to it', conname, conrelid::regclass)
             from pg_catalog.pg_depend d join pg_catalog.pg_constraint c on (c.tableoid, c.oid) = (d.classid, d.objid)
             where d.refclassid = t.tableoid and d.refobjid = t.oid and c.confrelid = t.oid
               and (c.conrelid <> t.oid or t.relispartition or t.relkind = 'p')
             order by c.oid limit 1), 'upsert'),
        (4, %s, 'replace'),
        (5, case when exists (select from pg_catalog.pg_subscription_rel where srrelid = any (line.oids))
                 then 'a subscription writes to it' end, 'replace'),
        (6, case when pg_catalog.row_security_active(t.oid)
                 then 'row security applies to the role' end, 'replace as a role with BYPASSRLS'),
        (7, case when t.relkind = 'r' then %s
                 when not pg_catalog.pg_has_role(t.relowner, 'USAGE') then 'the role does not own it' end, 'replace'),
        (8, case when t.relkind = 'r' then %s
                 else (select pg_catalog.format('trigger %%I would not fire for the new rows', tgname)
                       from pg_catalog.pg_trigger
                       where tgrelid = t.oid and tgtype & 4 = 4 and not tgisinternal
                       order by 1 limit 1) end, 'replace'),
        (9, case when t.relkind = 'p' then null
                 when not t.relispartition and exists (select from pg_catalog.pg_inherits where inhrelid = t.oid)
                   then 'it inherits from another table'
                 when t.reloftype <> 0 then 'it is a typed table'
                 when y.typacl is not null or pg_catalog.obj_description(y.oid, 'pg_type') is not null
                   then 'its row type has grants or a comment'
                 else (select pg_catalog.format('index %%s is not valid', indexrelid::regclass)
                       from pg_catalog.pg_index where indrelid = t.oid and not (indisvalid and indisready)
                       order by 1 limit 1) end, 'replace')) reasons (rank, why, instead)
        where why is not null order by rank limit 1) found
      where t.oid = any (?::oid[])
      """
          .formatted(PUBLISHED, RIGHTS, DEPENDENT);

  /**
   * Why a table cannot be exchanged.
   *
   * @param instead the mode that could load it
   */
  record Obstacle(String why, String instead) {
    LoadException refusal(TableName table) {
      return new LoadException(
          ErrorCode.UNFIT_MODE,
          "Cannot swap " + table + ": " + Text.printable(why) + ". Use --mode " + instead + ".");
    }
  }

  private Attachments() {}

  /**
   * The first obstacle of each table that has one, by OID. A partitioned table stays, and has one
   * only if it stands in the way of exchanging its partitions.
   */
  static Map<Long, Obstacle> find(Connection connection, List<Relation> tables)
      throws SQLException {
    // For thousands of partitions the planner's estimate would call for seconds of compiling.
    Sql.execute(connection, "set local jit = off");
    Sql.Row<Map.Entry<Long, Obstacle>> reader =
        row -> Map.entry(row.getLong(1), new Obstacle(row.getString(2), row.getString(3)));
    return Sql.list(connection, FIND, reader, oids(tables)).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Throws for the first table that has an obstacle. */
  static void refuse(Connection connection, List<Relation> tables) throws SQLException {
    Map<Long, Obstacle> found = find(connection, tables);
    for (Relation table : tables) {
      Obstacle obstacle = found.get(table.oid());
      if (obstacle != null) {
        throw obstacle.refusal(table.name());
      }
    }
  }

  /** As a parameter of type {@code oid[]}. */
  static String oids(List<Relation> tables) {
    return tables.stream()
        .map(table -> Long.toString(table.oid()))
        .collect(Collectors.joining(",", "{", "}"));
  }
}
