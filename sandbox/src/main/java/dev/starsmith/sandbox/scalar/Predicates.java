package dev.starsmith.sandbox.scalar;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Comparisons, logic and CASE. */
public final class Predicates {
  private static final Map<String, String> NAMES =
      Map.of(
          "=",
          "equal to",
          "<>",
          "not equal to",
          "<",
          "less than",
          ">",
          "greater than",
          "<=",
          "less than or equal to",
          ">=",
          "greater than or equal to");

  private Predicates() {}

  public static boolean isComparison(String operator) {
    return NAMES.containsKey(operator);
  }

  /** Checks that a value can be sorted, grouped or compared with its like. */
  public static Value comparable(Value value, String operation) {
    if (value.kind().isOpaque()) {
      throw SqlError.compile(
          421,
          "The %s data type cannot be used in %s because it is not comparable.",
          value.kind(),
          operation);
    }
    return Collations.settled(value, operation);
  }

  /** The error of a value that UNION, INTERSECT and EXCEPT cannot compare. */
  public static SqlError noSetOperand(Value value) {
    return SqlError.compile(
        5335,
        "The data type %s cannot be used as an operand to the UNION, INTERSECT or EXCEPT operators because it is not comparable.",
        value.kind());
  }

  /** A value as it is sorted and grouped, where a varbinary's trailing zeros do not count. */
  public static Value key(Value value) {
    return value.kind() == Kind.VARBINARY ? value.at(value.sql() + "::tsql.padded") : value;
  }

  /** Converts two values as far as PostgreSQL needs to compare them as T-SQL would. */
  private static List<Value> align(Value left, Value right, String operation) {
    if (left.isUntypedNull() || right.isUntypedNull()) {
      return left.isUntypedNull()
          ? List.of(Value.of(null, right.type()), right)
          : List.of(left, Value.of(null, left.type()));
    }
    Kind one = left.kind();
    Kind other = right.kind();
    if (one.isOpaque()
        || other.isOpaque()
        || (one.isTemporal() && other.isTemporal() && (one == Kind.TIME) != (other == Kind.TIME))) {
      throw SqlError.compile(
          402,
          "The data types %s and %s are incompatible in the %s operator.",
          one,
          other,
          operation);
    }
    if (one.isText() && other.isText()) {
      Collation collation = Collations.required(List.of(left, right), operation);
      SqlType type =
          SqlType.sized(Strings.comparedAs(List.of(left, right)), SqlType.MAX).collate(collation);
      return List.of(left.as(type), right.as(type));
    }
    if (one.isBinary() && other.isBinary()) {
      boolean alike =
          one.isPadded() && other.isPadded() && left.type().size() == right.type().size();
      return alike ? List.of(left, right) : List.of(withoutZeros(left), withoutZeros(right));
    }
    // PostgreSQL compares a date with a timestamp as T-SQL does, and can then seek either.
    boolean isDayAndTime =
        Set.of("date", "timestamp").containsAll(List.of(one.storage, other.storage));
    if (one.storage.equals(other.storage)
        || isDayAndTime
        || (one.isNumber() && other.isNumber() && !one.isFloat() && !other.isFloat())) {
      return List.of(left, right);
    }
    SqlType type = left.type().common(right.type());
    type = type.kind().hasFraction() ? type.rescale(7) : type;
    return List.of(Casts.implicit(left, type), Casts.implicit(right, type));
  }

  private static Value withoutZeros(Value value) {
    return value.map("rtrim(" + value.sql() + ", '\\x00')", value.type());
  }

  public static Value compare(String operator, Value left, Value right) {
    List<Value> pair = align(left, right, NAMES.getOrDefault(operator, operator));
    if (left.isNull() || right.isNull()) {
      return Value.truth(null);
    }
    Integer order = order(pair.get(0), pair.get(1), operator.equals("=") || operator.equals("<>"));
    if (order != null && (order != 0 || !splitsTicks(left, right))) {
      return Value.truth(operator.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
    }
    List<String> sides = sides(left, right, pair);
    return Value.computed(
        "(" + sides.get(0) + ") " + operator + " (" + sides.get(1) + ")", SqlType.BOOLEAN);
  }

  /** Compares a value with a column of the rows of {@code from}. The quantifier is ANY or ALL. */
  public static Value quantified(
      String operator, String quantifier, Value left, Value right, String from) {
    List<String> sides =
        sides(left, right, align(left, right, NAMES.getOrDefault(operator, operator)));
    return Value.computed(
        "(%s) %s %s (SELECT %s FROM %s)"
            .formatted(sides.get(0), operator, quantifier, sides.get(1), from),
        SqlType.BOOLEAN);
  }

  /** Whether a datetime meets a type that is fine enough to hold its rounded 1/300 second. */
  private static boolean splitsTicks(Value left, Value right) {
    return (left.kind() == Kind.DATETIME && right.kind().hasFraction() && right.type().scale() >= 6)
        || (right.kind() == Kind.DATETIME && left.kind().hasFraction() && left.type().scale() >= 6);
  }

  /** The SQL lists to compare. What a datetime lost by rounding to microseconds breaks a tie. */
  private static List<String> sides(Value left, Value right, List<Value> aligned) {
    boolean exact = splitsTicks(left, right);
    return List.of(
        aligned.get(0).sql() + (exact ? ", " + tickRest(left) : ""),
        aligned.get(1).sql() + (exact ? ", " + tickRest(right) : ""));
  }

  private static String tickRest(Value value) {
    return value.kind() == Kind.DATETIME
        ? "tsql.tick_rest(" + value.sql() + ")"
        : "CASE WHEN " + value.sql() + " IS NOT NULL THEN 0 END";
  }

  /** Whether two values of one type differ, where NULL equals NULL. */
  public static Value differs(Value left, Value right) {
    List<Value> pair = align(left, right, "equal to");
    return Value.computed(
        pair.get(0).sql() + " IS DISTINCT FROM " + pair.get(1).sql(), SqlType.BOOLEAN);
  }

  /** The order of two known values, or null if only PostgreSQL can tell. */
  private static @Nullable Integer order(Value left, Value right, boolean equality) {
    Object other = right.constant();
    if (left.constant() instanceof Long a && other instanceof Long b) {
      return a.compareTo(b);
    }
    if (left.constant() instanceof LocalDateTime a && other instanceof LocalDateTime b) {
      return a.compareTo(b);
    }
    if (left.constant() instanceof byte[] a && other instanceof byte[] b) {
      return Arrays.compareUnsigned(a, b);
    }
    if (equality
        && left.constant() instanceof String a
        && other instanceof String b
        && (a + b).chars().allMatch(c -> c >= ' ' && c <= '~')) {
      return left.type().collation().ignoresCase()
          ? a.stripTrailing().compareToIgnoreCase(b.stripTrailing())
          : a.stripTrailing().compareTo(b.stripTrailing());
    }
    return null;
  }

  public static Value isNull(Value value) {
    return value.known()
        ? Value.truth(value.isNull())
        : Value.computed(value.sql() + " IS NULL", SqlType.BOOLEAN);
  }

  public static Value not(Value value) {
    return value.constant() instanceof Boolean truth
        ? Value.truth(!truth)
        : value.known() ? value : Value.computed("NOT " + value.sql(), SqlType.BOOLEAN);
  }

  /** AND or OR. */
  public static Value logic(String operator, List<Value> operands) {
    Boolean decisive = operator.equals("OR");
    if (operands.stream().anyMatch(operand -> decisive.equals(operand.constant()))) {
      return Value.truth(decisive);
    }
    List<Value> open = operands.stream().filter(operand -> operand.constant() == null).toList();
    if (open.stream().allMatch(Value::known)) {
      return open.isEmpty() ? Value.truth(!decisive) : open.get(0);
    }
    return Value.computed(
        open.stream().map(Value::sql).collect(joining(" " + operator + " ")), SqlType.BOOLEAN);
  }

  public static Value like(Value subject, Value pattern, @Nullable Value escape) {
    List<Value> operands = List.of(Strings.text(subject), Strings.text(pattern));
    Collation collation = Collations.required(operands, "like");
    UnaryOperator<String> fold = x -> collation.ignoresAccents() ? "tsql.unaccent(" + x + ")" : x;
    // Only a comparison without Unicode ignores the subject's trailing spaces.
    String end = Strings.comparedAs(operands).isUnicode() ? "'$'" : "' *$'";
    String regex =
        "(tsql.like_regex("
            + fold.apply(operands.get(1).text())
            + ", "
            + (escape == null ? "''" : Strings.text(escape).text())
            + ") || "
            + end
            + ")";
    return Value.computed(
        fold.apply(operands.get(0).text())
            + " COLLATE pg_c_utf8 "
            + (collation.ignoresCase() ? "~* " : "~ ")
            + regex
            + " COLLATE pg_c_utf8",
        SqlType.BOOLEAN);
  }

  /** CASE, where the last result is that of ELSE. */
  public static Value choose(List<Value> conditions, List<Value> results) {
    Value shape = Casts.common(results, "CASE");
    if (shape.isUntypedNull()) {
      throw SqlError.compile(
          8133,
          "At least one of the result expressions in a CASE specification must be an expression other than the NULL constant.");
    }
    List<Value> converted =
        results.stream().map(result -> Casts.implicit(result, shape.type())).toList();
    StringBuilder sql = new StringBuilder();
    int at = 0;
    for (; at < conditions.size() && !Boolean.TRUE.equals(conditions.get(at).constant()); at++) {
      if (!conditions.get(at).known()) {
        sql.append(" WHEN ")
            .append(conditions.get(at).sql())
            .append(" THEN ")
            .append(converted.get(at).sql());
      }
    }
    Value result =
        sql.isEmpty()
            ? converted.get(at)
            : Value.computed(
                "CASE" + sql + " ELSE " + converted.get(at).sql() + " END", shape.type());
    return result.ranked(shape.rank()).nullable(shape.nullable());
  }

  /** The first value that is not NULL, in the type and with the rank of {@code shape}. */
  static Value coalesce(List<Value> values, Value shape) {
    List<Value> open =
        values.stream()
            .map(value -> Casts.implicit(value, shape.type()))
            .filter(value -> !value.isNull())
            .toList();
    Value result =
        open.isEmpty()
            ? Value.of(null, shape.type())
            : open.get(0).known()
                ? open.get(0)
                : Value.computed(
                    "COALESCE(" + open.stream().map(Value::sql).collect(joining(", ")) + ")",
                    shape.type());
    return result.ranked(shape.rank());
  }
}
