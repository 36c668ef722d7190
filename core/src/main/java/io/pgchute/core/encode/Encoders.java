package io.pgchute.core.encode;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.postgresql.core.Oid;

/** Chooses the encoder for a column, once. */
public final class Encoders {
  /** Leaves every value to the server. */
  static final FieldEncoder NONE = (in, start, end, out) -> false;

  private Encoders() {}

  /**
   * Makes an encoder for each thread that asks. The connection is used here and not later, and only
   * to read the zone's offsets for a timestamptz column.
   */
  public static Supplier<FieldEncoder> forColumn(
      Connection connection, ColumnType type, ValueRules rules) throws SQLException {
    boolean utf8 = rules.serverEncoding().equals("UTF8");
    return switch (type.oid()) {
      case Oid.INT2 -> () -> new IntegerEncoder(Short.BYTES);
      case Oid.INT4 -> () -> new IntegerEncoder(Integer.BYTES);
      case Oid.INT8 -> () -> new IntegerEncoder(Long.BYTES);
      case Oid.FLOAT4 -> () -> new FloatEncoder(FloatFormat.SINGLE);
      case Oid.FLOAT8 -> () -> new FloatEncoder(FloatFormat.DOUBLE);
      case Oid.NUMERIC -> () -> NumericEncoder.forTypmod(type.typmod());
      case Oid.BOOL -> BooleanEncoder::new;
      case Oid.TEXT, Oid.VARCHAR -> () -> new TextEncoder(type.typmod(), false, utf8);
      case Oid.BPCHAR -> () -> new TextEncoder(type.typmod(), true, utf8);
      case Oid.DATE -> () -> new DateEncoder(rules);
      case Oid.TIME -> TimeEncoder::new;
      case Oid.TIMESTAMP -> () -> new TimestampEncoder(rules, null);
      case Oid.TIMESTAMPTZ -> {
        ZoneOffsets zone = ZoneOffsets.of(connection, rules);
        yield () -> new TimestampEncoder(rules, zone);
      }
      case Oid.UUID -> UuidEncoder::new;
      case Oid.BYTEA -> ByteaEncoder::new;
      default -> () -> NONE;
    };
  }
}
