package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import org.jspecify.annotations.Nullable;

/**
 * A bound expression. The collation that PostgreSQL derives for its SQL is that of its type.
 *
 * @param rank how firmly it holds its collation
 * @param known whether Java knows its value, which is then {@code constant}
 */
public record Value(
    String sql,
    SqlType type,
    boolean nullable,
    Rank rank,
    boolean known,
    @Nullable Object constant) {
  /** The keyword NULL, which takes any type. */
  public static final Value NULL =
      new Value("NULL::int4", SqlType.INT, true, Rank.DEFAULT, true, null);

  /** The collation precedence of T-SQL, weakest first. */
  public enum Rank {
    DEFAULT,
    COLUMN,
    CONFLICT,
    EXPLICIT
  }

  public static Value of(@Nullable Object constant, SqlType type) {
    return new Value(
        Wire.literal(constant, type), type, constant == null, Rank.DEFAULT, true, constant);
  }

  public static Value of(long number) {
    return of(number, SqlType.INT);
  }

  public static Value truth(@Nullable Boolean truth) {
    return of(truth, SqlType.BOOLEAN);
  }

  /** Refers to a column, whose PostgreSQL type and collation are already right. */
  public static Value column(String sql, SqlType type, boolean nullable) {
    return new Value(sql, type, nullable, Rank.COLUMN, false, null);
  }

  /** An expression that is made to have the given type. */
  public static Value computed(String sql, SqlType type) {
    return new Value(
        type.kind() == Kind.BOOLEAN ? "(" + sql + ")" : "((" + sql + ")::" + type.storage() + ")",
        type,
        true,
        Rank.DEFAULT,
        false,
        null);
  }

  /** Some value of a type, for checking a statement without running it. */
  public static Value unknown(SqlType type) {
    return computed("NULL", type);
  }

  public Kind kind() {
    return type.kind();
  }

  public boolean isUntypedNull() {
    return sql.equals(NULL.sql);
  }

  public boolean isNull() {
    return known && constant == null;
  }

  public Value ranked(Rank other) {
    return new Value(sql, type, nullable, other, known, constant);
  }

  public Value nullable(boolean other) {
    return new Value(sql, type, other, rank, known, constant);
  }

  /** The same value, read from elsewhere. An explicit collation stays explicit. */
  public Value at(String other) {
    return new Value(other, type, nullable, rank, false, null);
  }

  /** An expression over this value, whose collation rank it keeps. */
  public Value map(String other, SqlType result) {
    return computed(other, result).ranked(kind().isText() ? rank : Rank.DEFAULT);
  }

  /** The same data under another type, which must hold it as it is. */
  public Value as(SqlType other) {
    if (known) {
      return of(constant, other).ranked(rank).nullable(nullable);
    }
    return new Value(
        other.storage().equals(type.storage()) ? sql : computed(sql, other).sql,
        other,
        nullable,
        rank,
        false,
        null);
  }

  /** Its SQL as an argument of PostgreSQL's text functions. */
  public String text() {
    return "(" + sql + "::text COLLATE \"C\")";
  }
}
