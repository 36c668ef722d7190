package io.pgchute.core.write.partition;

/**
 * A column of a partition key.
 *
 * @param number its place among the columns that any level of the tree has in its key
 * @param typeOid the type beneath any domains
 */
record KeyColumn(int number, long typeOid, KeyType type) {}
