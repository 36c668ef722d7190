package io.pgchute.core.encode;

import java.util.List;

/** What an encoder has to know of a type beyond its OID. */
public sealed interface Structure {
  /** The OID says it all, or only the server can read the type. */
  record Plain() implements Structure {}

  /** An enum. */
  record Labels(List<String> labels) implements Structure {}

  /**
   * An array.
   *
   * @param oid the declared type of the elements, which the binary form names
   * @param type that type with its domains resolved, and with the typmod that applies to it
   * @param plainArrayOid an array type that reads the same texts and checks no domain of its
   *     elements, or 0 if the elements are arrays themselves
   */
  record Elements(long oid, ColumnType type, long plainArrayOid) implements Structure {}
}
