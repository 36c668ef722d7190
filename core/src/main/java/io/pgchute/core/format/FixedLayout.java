package io.pgchute.core.format;

import java.util.List;

/**
 * The fields of fixed-width lines or of fixed-length records.
 *
 * @param names one for each of the fields
 * @param fields those that are read; fillers are left out
 * @param length of a line in characters, or of a record in bytes
 * @param binary whether the input is records and not lines
 */
public record FixedLayout(List<String> names, List<FixedField> fields, int length, boolean binary) {
  public FixedLayout {
    names = List.copyOf(names);
    fields = List.copyOf(fields);
  }
}
