create unlogged table if not exists pgchute.progress_reports (
  report uuid primary key,
  writer uuid not null,
  writer_pid integer not null,
  load_id uuid not null,
  kind text not null,
  table_name text not null,
  files text[] not null,
  connector text,
  phase text not null,
  detail text not null,
  rows bigint not null,
  bytes bigint not null,
  total_bytes bigint,
  rows_per_second double precision,
  bytes_per_second double precision,
  started_at timestamptz not null,
  elapsed interval not null,
  percent double precision,
  eta interval,
  pid integer,
  blocked_by integer[] not null,
  updated_at timestamptz not null
);
create or replace function pgchute.has_ended(uuid) returns boolean
  language plpgsql stable set search_path = pg_catalog, pg_temp
  as 'begin
    if has_table_privilege(to_regclass(''pgchute.loads''), ''select'') then
      return exists (select from pgchute.loads where load_id = $1);
    end if;
    return false;
  end';
grant execute on function pgchute.has_ended(uuid) to public;
create or replace view pgchute.progress as
select distinct on (load_id)
  load_id, kind, table_name, files, connector, phase, detail, rows, bytes, total_bytes,
  rows_per_second, bytes_per_second, started_at,
  elapsed + (clock_timestamp() - updated_at) as elapsed,
  percent, eta, pid, blocked_by, updated_at
from pgchute.progress_reports
where writer in (
    select writer from pgchute.progress_reports
    join pg_catalog.pg_stat_activity a on a.pid = writer_pid and a.datname = current_database()
    where updated_at > clock_timestamp() - interval '10 seconds')
  and not pgchute.has_ended(load_id)
order by load_id, pid is null, phase = 'waiting', updated_at desc;
