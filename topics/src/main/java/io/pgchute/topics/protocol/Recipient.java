package io.pgchute.topics.protocol;

import java.util.List;

/**
 * A connector, as the reader of loads that may name those that they are for.
 *
 * @param copyOf other connectors whose loads it applies too
 */
public record Recipient(String name, List<String> copyOf) {
  /** Whether it applies a load that names these connectors. One that names none is for all. */
  public boolean takes(List<String> named) {
    return named.isEmpty() || named.contains(name) || copyOf.stream().anyMatch(named::contains);
  }

  /** Whether the other's outcome of such a load shows how it must end here on catching up. */
  boolean follows(String other, List<String> named) {
    return named.isEmpty() || (!named.contains(name) && copyOf.contains(other));
  }
}
