package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Kind;
import java.util.List;
import java.util.Locale;

/** Decides which collation wins when strings meet. */
public final class Collations {
  private Collations() {}

  /** The operand whose collation wins. Its rank is CONFLICT if none does. */
  public static Value winner(List<Value> operands, String operation) {
    Value best = operands.get(0);
    for (Value next : operands) {
      if (!next.kind().isText()) {
        continue;
      }
      if (!best.kind().isText() || next.rank().compareTo(best.rank()) > 0) {
        best = next;
      } else if (next.rank() == best.rank()
          && next.rank() != Value.Rank.DEFAULT
          && !next.type().collation().sameAs(best.type().collation())) {
        if (next.rank() == Value.Rank.EXPLICIT) {
          throw conflict(best, next, operation);
        }
        best = best.ranked(Value.Rank.CONFLICT);
      }
    }
    return best;
  }

  /** The winner for an operator that passes a conflict on, which only Unicode can carry. */
  static Value merged(List<Value> operands, Kind result, String operation) {
    Value best = winner(operands, operation);
    if (best.rank() == Value.Rank.CONFLICT && !result.isUnicode()) {
      if (operation.equals("concat")) {
        throw new Refusal("CONCAT of varchar values whose collations conflict");
      }
      throw SqlError.compile(
          457,
          "Implicit conversion of %1$s value to %1$s cannot be performed because the collation of the value is unresolved due to a collation conflict in %2$s operator.",
          result,
          operation);
    }
    return best;
  }

  /** The collation for an operation that cannot do without one. */
  public static Collation required(List<Value> operands, String operation) {
    Value best = winner(operands, operation);
    if (best.rank() != Value.Rank.CONFLICT) {
      return best.type().collation();
    }
    operands.forEach(operand -> settled(operand, operation));
    throw conflict(
        best,
        operands.stream()
            .filter(
                other ->
                    other.rank() == Value.Rank.COLUMN
                        && other.kind().isText()
                        && !other.type().collation().sameAs(best.type().collation()))
            .findFirst()
            .orElse(best),
        operation);
  }

  /** Checks that a value brings no conflict into an operation or a clause. */
  public static Value settled(Value value, String operation) {
    if (value.rank() != Value.Rank.CONFLICT) {
      return value;
    }
    throw switch (operation) {
      case "SELECT", "GROUP BY", "ORDER BY", "PARTITION BY" ->
          SqlError.compile(
              451, "Cannot resolve collation conflict for a column in %s statement.", operation);
      case "DISTINCT", "CONVERT" ->
          SqlError.compile(446, "Cannot resolve collation conflict for %s operation.", operation);
      case "UNION", "INTERSECT", "EXCEPT" -> Predicates.noSetOperand(value);
      default ->
          SqlError.compile(
              4191,
              "Cannot resolve collation conflict for %s operation.",
              operation.toLowerCase(Locale.ROOT));
    };
  }

  private static SqlError conflict(Value left, Value right, String operation) {
    return SqlError.compile(
        468,
        "Cannot resolve the collation conflict between \"%s\" and \"%s\" in the %s operation.",
        right.type().collation().name(),
        left.type().collation().name(),
        operation);
  }
}
