package io.pgchute.connector.rig;

import io.pgchute.core.input.Source;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;

/** A file in memory. */
public record Input(String name, byte[] bytes) implements Source {
  public static Input of(String name, String text) {
    return new Input(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** One byte for each character, as printf gives for its octal escapes. */
  public static Input raw(String text) {
    return new Input("in.csv", text.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Rows {@code from} to {@code to} of a table {@code (id, v)}, under a header. */
  public static Input rows(int from, int to) {
    StringBuilder text = new StringBuilder("id,v\n");
    for (int id = from; id <= to; id++) {
      text.append(id).append(",value ").append(id).append('\n');
    }
    return of("rows-" + from + ".csv", text.toString());
  }

  /** A spec for a table, with options written as {@code key=value} or {@code flag}. */
  public static LoadSpec spec(String table, String... options) {
    return LoadSpec.forTable(table).overriddenBy(options(options));
  }

  public static LoadSpec options(String... options) {
    LoadSpec spec = LoadSpec.EMPTY;
    for (String option : options) {
      String[] parts = option.split("=", 2);
      spec = spec.with(Option.ofKey(parts[0]).orElseThrow(), parts.length == 1 ? "true" : parts[1]);
    }
    return spec;
  }

  /** A new load of this file alone. */
  public Load into(String table, String... options) {
    return new Load(UUID.randomUUID(), spec(table, options), List.of(this));
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.of(bytes.length);
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }
}
