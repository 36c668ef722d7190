/**
 * What lanes make outside their load's transaction, which a crash can leave behind: prepared
 * transactions and staging tables. Depends on {@code ledger}, {@code db} and {@code result}.
 */
@NullMarked
package io.pgchute.core.leftover;

import org.jspecify.annotations.NullMarked;
