package dev.starsmith.sandbox.types;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Expr;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A T-SQL type.
 *
 * @param size the length of a string, or {@link #MAX}; the precision of a number
 * @param collation has a meaning for text only
 */
public record SqlType(Kind kind, int size, int scale, Collation collation) {
  public static final int MAX = -1;
  public static final SqlType BOOLEAN = of(Kind.BOOLEAN);
  public static final SqlType BIT = of(Kind.BIT);
  public static final SqlType INT = of(Kind.INT);
  public static final SqlType BIGINT = of(Kind.BIGINT);
  public static final SqlType FLOAT = of(Kind.FLOAT);
  public static final SqlType DATE = of(Kind.DATE);
  public static final SqlType DATETIME = of(Kind.DATETIME);
  public static final SqlType DATETIME2 = of(Kind.DATETIME2);
  public static final SqlType LSN = sized(Kind.BINARY, 10);
  public static final SqlType SYSNAME = sized(Kind.NVARCHAR, 128);
  public static final SqlType LONG_TEXT = sized(Kind.NVARCHAR, MAX);

  /** The type that a name means with no size after it. */
  public static SqlType of(Kind kind) {
    int size =
        switch (kind) {
          case BIT, BINARY, VARBINARY, CHAR, VARCHAR, NCHAR, NVARCHAR -> 1;
          case TINYINT -> 3;
          case SMALLINT -> 5;
          case TIMESTAMP -> 8;
          case INT, SMALLMONEY -> 10;
          case DECIMAL, NUMERIC -> 18;
          case BIGINT, MONEY -> 19;
          case REAL -> 24;
          case FLOAT -> 53;
          case IMAGE, TEXT, NTEXT, XML, GEOMETRY, GEOGRAPHY -> MAX;
          default -> 0;
        };
    return new SqlType(
        kind,
        size,
        kind.isMoney() ? 4 : kind.hasFraction() ? 7 : kind == Kind.DATETIME ? 3 : 0,
        Collation.DEFAULT);
  }

  public static SqlType sized(Kind kind, int size) {
    return new SqlType(kind, size, 0, Collation.DEFAULT);
  }

  public static SqlType decimal(int precision, int scale) {
    return new SqlType(Kind.DECIMAL, precision, scale, Collation.DEFAULT);
  }

  /** Resolves a written type. A string with no length gets {@code defaultLength}. */
  public static SqlType named(Expr.TypeName type, int defaultLength, Collation collation) {
    String name =
        switch (type.name()) {
          case "integer" -> "int";
          case "dec" -> "decimal";
          case "rowversion" -> "timestamp";
          case "character" -> "char";
          default -> type.name();
        };
    if (name.equals("sysname")) {
      return SYSNAME.collate(collation);
    }
    if (Set.of("sql_variant", "hierarchyid").contains(name)) {
      throw new Refusal("the type " + name);
    }
    Kind kind =
        Stream.of(Kind.values())
            .filter(k -> k.id != 0 && k.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(() -> SqlError.compile(2715, "Cannot find data type %s.", name));
    List<Integer> sizes = type.arguments();
    SqlType plain = of(kind).collate(collation);
    if (kind.compareTo(Kind.NVARCHAR) <= 0) {
      int size = sizes.isEmpty() ? defaultLength : sizes.get(0);
      if (size > plain.longest() || (size < 1 && (size != MAX || kind.isPadded()))) {
        throw SqlError.compile(
            131,
            "The size (%d) given to the type '%s' is invalid. The maximum allowed is %d.",
            size,
            name,
            plain.longest());
      }
      return plain.resize(size);
    }
    if (sizes.isEmpty()) {
      return plain;
    }
    int first = sizes.get(0);
    int second = sizes.size() > 1 ? sizes.get(1) : 0;
    if (kind.isDecimal() && first >= 1 && first <= 38 && second >= 0 && second <= first) {
      return new SqlType(kind, first, second, Collation.DEFAULT);
    }
    if (kind.hasFraction() && first >= 0 && first <= 7) {
      return plain.rescale(first);
    }
    if (kind == Kind.FLOAT && first >= 1 && first <= 53) {
      return of(first <= 24 ? Kind.REAL : Kind.FLOAT);
    }
    throw SqlError.compile(
        2750, "Specified precision or scale %s is invalid for type %s.", sizes, name);
  }

  public SqlType collate(Collation other) {
    return kind.isText() ? new SqlType(kind, size, scale, other) : this;
  }

  public SqlType rescale(int other) {
    return new SqlType(kind, size, other, collation);
  }

  public SqlType resize(int other) {
    return new SqlType(kind, other, scale, collation);
  }

  public boolean isMax() {
    return size == MAX;
  }

  /** The greatest length short of MAX. */
  public int longest() {
    return kind.isUnicode() ? 4000 : 8000;
  }

  /** The variable-length type that string functions return for this one. */
  public SqlType varying() {
    return new SqlType(
        kind.isBinary() ? Kind.VARBINARY : kind.isUnicode() ? Kind.NVARCHAR : Kind.VARCHAR,
        size,
        0,
        collation);
  }

  /** The PostgreSQL type, with its collation. */
  public String storage() {
    return kind.isText() ? "bpchar COLLATE " + collation.storage(kind) : kind.storage;
  }

  /** The size in bytes that sys.columns reports. */
  public int bytes() {
    int fraction = scale <= 2 ? 3 : scale <= 4 ? 4 : 5;
    return switch (kind) {
      case BIT, TINYINT -> 1;
      case SMALLINT -> 2;
      case DATE -> 3;
      case INT, REAL, SMALLMONEY, SMALLDATETIME -> 4;
      case BIGINT, FLOAT, MONEY, DATETIME -> 8;
      case UNIQUEIDENTIFIER, TEXT, NTEXT, IMAGE -> 16;
      case DECIMAL, NUMERIC -> size <= 9 ? 5 : size <= 19 ? 9 : size <= 28 ? 13 : 17;
      case TIME -> fraction;
      case DATETIME2 -> fraction + 3;
      case DATETIMEOFFSET -> fraction + 5;
      default -> kind.isUnicode() && !isMax() ? 2 * size : size;
    };
  }

  /** The precision that sys.columns reports. */
  public int precision() {
    int fraction = scale == 0 ? 0 : scale + 1;
    return switch (kind) {
      case DATE -> 10;
      case SMALLDATETIME -> 16;
      case TIME -> 8 + fraction;
      case DATETIME, DATETIME2 -> 19 + fraction;
      case DATETIMEOFFSET -> 26 + fraction;
      default -> kind.isNumber() ? size : 0;
    };
  }

  /**
   * The type in which values of two types meet. It keeps the collation of the first that is text.
   */
  public SqlType common(SqlType other) {
    if (equals(other)) {
      return this;
    }
    SqlType high = kind.compareTo(other.kind) >= 0 ? this : other;
    SqlType low = high == this ? other : this;
    if (high.kind.isDecimal() && low.kind.isNumber()) {
      int whole = Math.max(size - scale, other.size - other.scale);
      int digits = Math.min(Math.max(scale, other.scale), 38 - whole);
      return new SqlType(high.kind, whole + digits, digits, Collation.DEFAULT);
    }
    if (high.kind.hasFraction() && low.kind.isTemporal()) {
      return high.rescale(Math.max(scale, other.scale));
    }
    if (high.kind.compareTo(Kind.NVARCHAR) > 0) {
      return high;
    }
    SqlType shape = low.kind.isPadded() && high.kind.isPadded() ? high : high.varying();
    return shape
        .resize(
            isMax() || other.isMax() ? MAX : Math.min(high.longest(), Math.max(size, other.size)))
        .collate(kind.isText() ? collation : other.collation);
  }
}
