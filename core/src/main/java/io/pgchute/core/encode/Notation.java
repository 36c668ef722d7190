package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.postgresql.core.Oid;

/**
 * A way of writing a column's values that the user named and PostgreSQL does not read. Each field
 * is rewritten in PostgreSQL's own spelling, and is then treated like any other.
 */
public abstract sealed class Notation permits DecimalComma, DatePattern {
  /** For one thread. */
  interface Rewriter {
    /** Appends the usual spelling. False, with anything appended, if the field does not fit. */
    boolean rewrite(byte[] in, int start, int end, RowBuffer out);
  }

  Notation() {}

  /**
   * A pattern in the style of strftime, Java or PostgreSQL.
   *
   * @throws IllegalArgumentException with a clause that says what is wrong with it, for this type
   */
  public static Notation datePattern(ColumnType type, String pattern) {
    boolean dated = ColumnType.isDated(type.baseOid());
    if (!dated && type.oid() != Oid.TIME && type.oid() != Oid.TIMETZ) {
      throw new IllegalArgumentException("its type is " + type.name() + ", not a date or time");
    }
    return new DatePattern(pattern, PatternStyle.read(pattern, dated), dated);
  }

  /**
   * Empty unless the type is a number.
   *
   * @throws IllegalArgumentException for money, where the server would drop the comma in silence
   */
  public static Optional<Notation> decimalComma(ColumnType type) {
    return switch (type.oid()) {
      case Oid.INT2, Oid.INT4, Oid.INT8 -> Optional.of(new DecimalComma(true));
      case Oid.FLOAT4, Oid.FLOAT8, Oid.NUMERIC -> Optional.of(new DecimalComma(false));
      case Oid.MONEY ->
          throw new IllegalArgumentException(
              "money is read by the database's lc_monetary, so 1,5 could become 15. Make the"
                  + " column numeric, or write the numbers as the database does");
      default -> Optional.empty();
    };
  }

  /** The name of the type that holds all that a pattern has, and no more. */
  public static String typeFor(String pattern) {
    try {
      return new DatePattern(pattern, PatternStyle.read(pattern, true), true).typeName();
    } catch (IllegalArgumentException noDate) {
      try {
        return new DatePattern(pattern, PatternStyle.read(pattern, false), false).typeName();
      } catch (IllegalArgumentException noTime) {
        return "date"; // Its use on such a column says what is wrong with the pattern.
      }
    }
  }

  /** An encoder of fields in this notation, for one thread. */
  public final FieldEncoder before(FieldEncoder encoder) {
    Rewriter rewriter = newRewriter();
    RowBuffer usual = new RowBuffer(64);
    return (in, start, end, out) -> {
      usual.truncate(0);
      return rewriter.rewrite(in, start, end, usual)
          && encoder.encode(usual.array(), 0, usual.size(), out);
    };
  }

  /** As {@link Spelling#prepare}, for a field in this notation. */
  public final Spelling prepare(ColumnType type, ValueRules rules, byte[] in, int start, int end) {
    if (!Utf8.isText(in, start, end)) {
      return Spelling.prepare(type, rules, in, start, end);
    }
    RowBuffer usual = new RowBuffer(64);
    return newRewriter().rewrite(in, start, end, usual)
        ? new Spelling.Ask(new String(usual.array(), 0, usual.size(), UTF_8))
        : new Spelling.Refused(refusal(new String(in, start, end - start, UTF_8)));
  }

  abstract Rewriter newRewriter();

  /** Why a field does not fit, ending with a full stop. */
  abstract String refusal(String text);
}
