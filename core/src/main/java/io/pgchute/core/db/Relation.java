package io.pgchute.core.db;

/**
 * A table that a name was resolved to.
 *
 * @param lockable whether this role may run LOCK TABLE on it
 */
public record Relation(long oid, TableName name, boolean lockable) {}
