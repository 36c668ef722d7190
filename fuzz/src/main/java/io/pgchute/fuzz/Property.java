package io.pgchute.fuzz;

import java.sql.SQLException;
import java.util.List;

/** Something that holds for any bytes. */
interface Property {
  /** Inputs that are well formed, for the fuzzer to start from. */
  List<byte[]> seeds();

  /** Opens what the checks need. */
  default void open() throws SQLException {}

  /** Whatever it throws is a finding. */
  void check(byte[] input) throws Exception;
}
