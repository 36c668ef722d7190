-- Run once, when the database is created. The connector's role is no superuser.
\getenv password PGCHUTE_DB_PASSWORD
create role loader login password :'password';
create schema pgchute authorization loader;
alter default privileges in schema public grant select, insert on tables to loader;
alter default privileges in schema public grant usage on sequences to loader;

-- A table to try it on.
create table orders (id bigint primary key, customer text, total numeric(12, 2));
