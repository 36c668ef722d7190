-- A ledger of format 1 and its one table, from pg_dump --column-inserts. It is never changed.
CREATE SCHEMA pgchute;
CREATE TABLE pgchute.contents (
    table_name text NOT NULL,
    sha256 text NOT NULL,
    load_id uuid NOT NULL,
    size bigint NOT NULL,
    skip bigint,
    first_line bigint NOT NULL,
    has_rows boolean NOT NULL
);
CREATE TABLE pgchute.coordinators (
    connector text NOT NULL,
    topic_id text NOT NULL,
    epoch bigint NOT NULL,
    token uuid NOT NULL,
    beat bigint NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    settled_offset bigint NOT NULL
);
CREATE TABLE pgchute.format (
    version integer NOT NULL
);
CREATE TABLE pgchute.loads (
    load_id uuid NOT NULL,
    table_name text NOT NULL,
    mode text NOT NULL,
    state text NOT NULL,
    files json NOT NULL,
    spec json NOT NULL,
    rows_read bigint DEFAULT 0 NOT NULL,
    rows_loaded bigint DEFAULT 0 NOT NULL,
    rows_rejected bigint DEFAULT 0 NOT NULL,
    rows_skipped bigint DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    seconds double precision DEFAULT 0 NOT NULL,
    profile json,
    transaction_id bigint,
    connector text,
    replays uuid,
    notes json DEFAULT '[]'::json NOT NULL,
    error json
);
CREATE TABLE public.orders (
    id integer,
    name text
);
INSERT INTO pgchute.contents (table_name, sha256, load_id, size, skip, first_line, has_rows) VALUES ('public.orders', '38a6f6184ecbe936084bef0210fe37e6c111ed7c437a5871b9a45d40806d1673', '00000000-0000-4000-8000-000000000001', 22, NULL, 1, true);
INSERT INTO pgchute.coordinators (connector, topic_id, epoch, token, beat, seen_at, settled_offset) VALUES ('east', 'q1Sh-9_ISia_zwGINzRvyQ', 2, '00000000-0000-4000-8000-000000000009', 3, '2026-12-25 08:39:15.065422+00', 42);
INSERT INTO pgchute.format (version) VALUES (1);
INSERT INTO pgchute.loads (load_id, table_name, mode, state, files, spec, rows_read, rows_loaded, rows_rejected, rows_skipped, bytes, started_at, finished_at, seconds, profile, transaction_id, connector, replays, notes, error) VALUES ('00000000-0000-4000-8000-000000000001', 'public.orders', 'append', 'committed', '[{"name":"größe.csv","size":22,"sha256":"38a6f6184ecbe936084bef0210fe37e6c111ed7c437a5871b9a45d40806d1673"}]', '{"table":"orders"}', 3, 2, 0, 1, 22, '2026-12-25 08:39:13.339925+00', '2026-12-25 08:39:14.174443+00', 0.816, '{"seconds":{"read":0.098,"parse":0.003,"waitForBatches":0.22,"write":0.014,"transaction":0.565},"bottleneck":"read","chunksByParser":{"worker-0":1}}', 728, NULL, NULL, '["The delimiter is a semicolon.","Skipped 1 empty row."]', NULL);
INSERT INTO pgchute.loads (load_id, table_name, mode, state, files, spec, rows_read, rows_loaded, rows_rejected, rows_skipped, bytes, started_at, finished_at, seconds, profile, transaction_id, connector, replays, notes, error) VALUES ('00000000-0000-4000-8000-000000000002', 'public.orders', 'append', 'duplicate', '[{"name":"again.csv","size":22,"sha256":"38a6f6184ecbe936084bef0210fe37e6c111ed7c437a5871b9a45d40806d1673"}]', '{"table":"orders"}', 0, 0, 0, 0, 22, '2026-12-25 08:39:14.187014+00', '2026-12-25 08:39:14.486722+00', 0.289, '{"seconds":{"read":0.005,"parse":0.0,"waitForBatches":0.011,"write":0.002},"bottleneck":"read","chunksByParser":{"worker-0":1}}', 730, NULL, '00000000-0000-4000-8000-000000000001', '["Load 00000000-0000-4000-8000-000000000001 took the same bytes. Add --force to load again."]', NULL);
INSERT INTO pgchute.loads (load_id, table_name, mode, state, files, spec, rows_read, rows_loaded, rows_rejected, rows_skipped, bytes, started_at, finished_at, seconds, profile, transaction_id, connector, replays, notes, error) VALUES ('00000000-0000-4000-8000-000000000003', 'public.orders', 'append', 'failed', '[{"name":"bad.csv","size":16,"sha256":"52bfd529e63699cc814f2287b1a555a0976896feffa24f67bc2a763a4464569f"}]', '{"table":"orders"}', 0, 0, 0, 0, 0, '2026-12-25 08:39:14.49148+00', '2026-12-25 08:39:14.832538+00', 0.325, '{"seconds":{"read":0.008,"parse":0.079,"waitForBatches":0.091,"write":0.0},"bottleneck":"parse","chunksByParser":{"worker-0":1}}', 732, NULL, NULL, '[]', '{"code":"bad-row","message":"invalid input syntax for type integer: \"x\".","file":"bad.csv","line":3,"column":"id"}');
INSERT INTO pgchute.loads (load_id, table_name, mode, state, files, spec, rows_read, rows_loaded, rows_rejected, rows_skipped, bytes, started_at, finished_at, seconds, profile, transaction_id, connector, replays, notes, error) VALUES ('00000000-0000-4000-8000-000000000004', 'orders', 'append', 'cancelled', '[{"name":"late.csv","size":null,"sha256":null}]', '{"table":"orders"}', 0, 0, 0, 0, 0, '2026-12-25 08:39:14.893893+00', '2026-12-25 08:39:14.910297+00', 0, '{"seconds":{},"bottleneck":"","chunksByParser":{}}', 733, 'east', NULL, '[]', '{"code":"cancelled","message":"The load was cancelled."}');
INSERT INTO pgchute.loads (load_id, table_name, mode, state, files, spec, rows_read, rows_loaded, rows_rejected, rows_skipped, bytes, started_at, finished_at, seconds, profile, transaction_id, connector, replays, notes, error) VALUES ('00000000-0000-4000-8000-000000000005', '', 'append', 'cancelled', '[]', '{}', 0, 0, 0, 0, 0, '2026-12-25 08:39:14.977864+00', '2026-12-25 08:39:14.991715+00', 0, '{"seconds":{},"bottleneck":"","chunksByParser":{}}', 734, NULL, NULL, '[]', '{"code":"cancelled","message":"The load was cancelled."}');
INSERT INTO public.orders (id, name) VALUES (1, 'Zoë');
INSERT INTO public.orders (id, name) VALUES (2, 'Max');
ALTER TABLE ONLY pgchute.contents
    ADD CONSTRAINT contents_pkey PRIMARY KEY (table_name, sha256, load_id);
ALTER TABLE ONLY pgchute.coordinators
    ADD CONSTRAINT coordinators_pkey PRIMARY KEY (connector, topic_id);
ALTER TABLE ONLY pgchute.format
    ADD CONSTRAINT format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY pgchute.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (load_id);
