create schema if not exists pgchute;
create table pgchute.format (
  version integer primary key
);
insert into pgchute.format values (1);
create table pgchute.loads (
  load_id uuid primary key,
  table_name text not null,
  mode text not null,
  state text not null,
  files json not null,
  spec json not null,
  rows_read bigint not null default 0,
  rows_loaded bigint not null default 0,
  rows_rejected bigint not null default 0,
  rows_skipped bigint not null default 0,
  bytes bigint not null default 0,
  started_at timestamptz not null,
  finished_at timestamptz,
  seconds double precision not null default 0,
  profile json,
  transaction_id bigint,
  connector text,
  replays uuid,
  notes json not null default '[]',
  error json
);
create table pgchute.contents (
  table_name text,
  sha256 text,
  load_id uuid,
  size bigint not null,
  skip bigint,
  first_line bigint not null,
  has_rows boolean not null,
  primary key (table_name, sha256, load_id)
);
create table pgchute.coordinators (
  connector text,
  topic_id text,
  epoch bigint not null,
  token uuid not null,
  beat bigint not null,
  seen_at timestamptz not null,
  settled_offset bigint not null,
  primary key (connector, topic_id)
);
