package io.pgchute.core.create;

import io.pgchute.core.spec.NewType;

/** What a value looks like, as far as that decides which type would keep it unchanged. */
enum Shape {
  WHOLE(NewType.BIGINT),
  /** It fits a bigint, but so many digits are more likely an identifier than an amount. */
  LONG_WHOLE(NewType.TEXT),
  /** Digits beyond what a bigint is sure to hold. */
  HUGE_WHOLE(NewType.TEXT),
  DECIMAL(NewType.NUMERIC),
  BOOLEAN(NewType.BOOLEAN),
  DATE(NewType.DATE),
  TIMESTAMP(NewType.TIMESTAMP),
  TIMESTAMP_WITH_OFFSET(NewType.TIMESTAMPTZ),
  /** An object or an array in JSON Lines. */
  NESTED(NewType.JSONB),
  TEXT(NewType.TEXT);

  private final NewType type;

  Shape(NewType type) {
    this.type = type;
  }

  NewType type() {
    return type;
  }

  /** The shape of a column that holds both. */
  Shape with(Shape other) {
    if (this == other) {
      return this;
    }
    if (this == NESTED || other == NESTED) {
      return NESTED;
    }
    boolean numbers = (this == WHOLE && other == DECIMAL) || (this == DECIMAL && other == WHOLE);
    return numbers ? DECIMAL : TEXT;
  }

  /** Whether a column that was inferred to be of that type stores such a value unchanged. */
  boolean fits(NewType column) {
    return switch (this) {
      case WHOLE, LONG_WHOLE -> column == NewType.BIGINT || column == NewType.NUMERIC;
      case HUGE_WHOLE -> column == NewType.NUMERIC;
      default -> column == type;
    };
  }
}
