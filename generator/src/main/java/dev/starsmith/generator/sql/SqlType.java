package dev.starsmith.generator.sql;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column type. {@link #toString} is finished T-SQL.
 *
 * @param size a length, {@link #MAX}, a decimal's precision, or the digits of a second
 */
public record SqlType(Base base, int size, int scale) {
  public static final int MAX = -1;
  public static final SqlType BIT = new SqlType(Base.BIT, 0, 0);
  public static final SqlType INT = new SqlType(Base.INT, 0, 0);
  public static final SqlType BIGINT = new SqlType(Base.BIGINT, 0, 0);
  public static final SqlType DATE = new SqlType(Base.DATE, 0, 0);
  public static final SqlType DATETIME2 = new SqlType(Base.DATETIME2, 7, 0);

  public static final SqlType TEXT = new SqlType(Base.NVARCHAR, 4000, 0);
  public static final SqlType LONG_TEXT = new SqlType(Base.NVARCHAR, MAX, 0);

  /** Stands in for a type that could not be read, so that no further error blames it. */
  public static final SqlType UNREAD = new SqlType(Base.INT, MAX, 0);

  private static final Pattern FORM =
      Pattern.compile(
          "\\[?([a-z][a-z0-9]*(?: precision)?)]?\\s*"
              + "(?:\\(\\s*(\\d{1,6}|max)\\s*(?:,\\s*(\\d{1,6})\\s*)?\\))?");
  private static final Map<String, String> SYNONYMS =
      Map.of("integer", "int", "numeric", "decimal", "dec", "decimal", "double precision", "float");
  private static final Map<String, String> REPLACEMENTS =
      Map.ofEntries(
          Map.entry("text", "varchar(max)"),
          Map.entry("ntext", "nvarchar(max)"),
          Map.entry("xml", "nvarchar(max)"),
          Map.entry("image", "varbinary(max)"),
          Map.entry("geography", "varbinary(max)"),
          Map.entry("geometry", "varbinary(max)"),
          Map.entry("hierarchyid", "nvarchar(4000)"),
          Map.entry("sql_variant", "nvarchar(4000)"),
          Map.entry("sysname", "nvarchar(128)"),
          Map.entry("rowversion", "binary(8)"),
          Map.entry("timestamp", "datetime2 for a time, or binary(8) for a row version"),
          Map.entry("boolean", "bit"),
          Map.entry("bool", "bit"),
          Map.entry("string", "nvarchar(100)"));

  public enum Family {
    INTEGER,
    EXACT,
    FLOAT,
    TIME,
    TEXT,
    BINARY,
    GUID
  }

  public enum Base {
    BIT(Family.INTEGER, 1),
    TINYINT(Family.INTEGER, 1),
    SMALLINT(Family.INTEGER, 2),
    INT(Family.INTEGER, 4),
    BIGINT(Family.INTEGER, 8),
    DECIMAL(Family.EXACT, 17),
    SMALLMONEY(Family.EXACT, 4),
    MONEY(Family.EXACT, 8),
    REAL(Family.FLOAT, 4),
    FLOAT(Family.FLOAT, 8),
    DATE(Family.TIME, 3),
    TIME(Family.TIME, 5),
    SMALLDATETIME(Family.TIME, 4),
    DATETIME(Family.TIME, 8),
    DATETIME2(Family.TIME, 8),
    DATETIMEOFFSET(Family.TIME, 10),
    CHAR(Family.TEXT, 1),
    VARCHAR(Family.TEXT, 1),
    NCHAR(Family.TEXT, 2),
    NVARCHAR(Family.TEXT, 2),
    BINARY(Family.BINARY, 1),
    VARBINARY(Family.BINARY, 1),
    UNIQUEIDENTIFIER(Family.GUID, 16);

    private final Family family;
    private final int bytes;
    private final String word = name().toLowerCase(Locale.ROOT);

    Base(Family family, int bytes) {
      this.family = family;
      this.bytes = bytes;
    }

    @Override
    public String toString() {
      return word;
    }
  }

  /** A type name that is not known at all, so that the caller can suggest one. */
  public static final class UnknownType extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    UnknownType(String word) {
      super(word);
    }
  }

  public static List<String> names() {
    return Arrays.stream(Base.values()).map(Base::toString).toList();
  }

  /**
   * Reads a type as T-SQL writes it.
   *
   * @throws IllegalArgumentException with the cause, in words for the author of a model
   */
  public static SqlType parse(String written) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    if (REPLACEMENTS.containsKey(text)) {
      throw new IllegalArgumentException("write " + REPLACEMENTS.get(text));
    }
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new IllegalArgumentException(
          text.endsWith("null")
              ? "leave out NULL and NOT NULL; `required: true` refuses NULL"
              : "write a type such as int, nvarchar(50) or decimal(18,2)");
    }
    String word = SYNONYMS.getOrDefault(form.group(1), form.group(1));
    for (Base base : Base.values()) {
      if (base.word.equals(word)) {
        String size = form.group(2);
        if (form.group(3) != null && base != Base.DECIMAL) {
          throw new IllegalArgumentException(base + " takes no scale");
        }
        return size == null
            ? unsized(base)
            : sized(
                base,
                size.equals("max") ? MAX : Integer.parseInt(size),
                form.group(3) == null ? 0 : Integer.parseInt(form.group(3)));
      }
    }
    throw new UnknownType(word);
  }

  private static SqlType unsized(Base base) {
    return switch (base) {
      case CHAR, VARCHAR, NCHAR, NVARCHAR, BINARY, VARBINARY ->
          throw new IllegalArgumentException("give a length, such as " + base + "(50)");
      case DECIMAL ->
          throw new IllegalArgumentException("give precision and scale, such as decimal(18,2)");
      case TIME, DATETIME2, DATETIMEOFFSET -> new SqlType(base, 7, 0);
      default -> new SqlType(base, 0, 0);
    };
  }

  private static SqlType sized(Base base, int size, int scale) {
    switch (base) {
      case CHAR, NCHAR, BINARY -> within(size, 1, 8000 / base.bytes, "length");
      case VARCHAR, NVARCHAR, VARBINARY ->
          within(size == MAX ? 1 : size, 1, 8000 / base.bytes, "length, unless it is max,");
      case TIME, DATETIME2, DATETIMEOFFSET -> within(size, 0, 7, "precision");
      case DECIMAL -> {
        within(size, 1, 38, "precision");
        within(scale, 0, size, "scale");
      }
      case FLOAT -> {
        within(size, 1, 53, "precision");
        return unsized(size <= 24 ? Base.REAL : Base.FLOAT);
      }
      default -> throw new IllegalArgumentException(base + " takes no size");
    }
    return new SqlType(base, size, scale);
  }

  private static void within(int value, int least, int most, String what) {
    if (value < least || value > most) {
      throw new IllegalArgumentException("the " + what + " must be " + least + " to " + most);
    }
  }

  public Family family() {
    return base.family;
  }

  public boolean isText() {
    return base.family == Family.TEXT;
  }

  /** Text in a code page, which cannot hold every character. */
  public boolean isNarrowText() {
    return base == Base.CHAR || base == Base.VARCHAR;
  }

  public boolean isPadded() {
    return base == Base.CHAR || base == Base.NCHAR || base == Base.BINARY;
  }

  public boolean isNumber() {
    return family() == Family.INTEGER || family() == Family.EXACT || family() == Family.FLOAT;
  }

  public boolean hasDate() {
    return base.family == Family.TIME && base != Base.TIME;
  }

  public boolean hasLength() {
    return base.family == Family.TEXT || base.family == Family.BINARY;
  }

  /** The most characters or bytes in a value of a type that has a length. */
  public int length() {
    return size == MAX ? Integer.MAX_VALUE : size;
  }

  /** The digits that a whole or exact number has after its point. */
  public int decimals() {
    return base == Base.MONEY || base == Base.SMALLMONEY ? 4 : scale;
  }

  /** The greatest value of a whole or exact number. */
  public BigDecimal most() {
    BigInteger limit =
        switch (base) {
          case BIT -> BigInteger.TWO;
          case TINYINT -> BigInteger.TWO.pow(8);
          case DECIMAL -> BigInteger.TEN.pow(size);
          default -> BigInteger.TWO.pow(8 * base.bytes - 1);
        };
    return new BigDecimal(limit.subtract(BigInteger.ONE), decimals());
  }

  public BigDecimal least() {
    return switch (base) {
      case BIT, TINYINT -> BigDecimal.ZERO;
      case DECIMAL -> most().negate();
      default -> most().add(most().ulp()).negate();
    };
  }

  /** The most bytes that a value takes in an index key. */
  public int bytes() {
    if (hasLength()) {
      return size == MAX ? 1 << 20 : size * base.bytes;
    }
    if (base == Base.DECIMAL) {
      return size <= 9 ? 5 : size <= 19 ? 9 : size <= 28 ? 13 : 17;
    }
    return base.bytes;
  }

  /** The variable-length type, text in Unicode, that holds this type's values and longer ones. */
  public SqlType roomy() {
    int most = isText() ? 4000 : 8000;
    return new SqlType(
        isText() ? Base.NVARCHAR : Base.VARBINARY, size == MAX || size >= most ? MAX : most, 0);
  }

  @Override
  public String toString() {
    if (base == Base.DECIMAL) {
      return "decimal(" + size + "," + scale + ")";
    }
    if (hasLength()) {
      return base.word + "(" + (size == MAX ? "max" : size) + ")";
    }
    boolean hasDigits = base == Base.TIME || base == Base.DATETIME2 || base == Base.DATETIMEOFFSET;
    return hasDigits && size != 7 ? base.word + "(" + size + ")" : base.word;
  }
}
