package dev.starsmith.sandbox.syntax;

import dev.starsmith.sandbox.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Parses scalar expressions and predicates. */
final class ExpressionParser {
  private static final Map<String, String> COMPARISONS =
      Map.of(
          "=", "=", "<>", "<>", "!=", "<>", "<", "<", ">", ">", "<=", "<=", ">=", ">=", "!<", ">=",
          "!>", "<=");
  private static final Set<String> LOGICAL = Set.of("AND", "OR", "NOT", "IS NULL", "LIKE", "IN");

  private final Tokens in;
  private final QueryParser queries;

  ExpressionParser(Tokens in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
  }

  Expr condition() {
    return predicate(disjunction());
  }

  Expr scalar() {
    return value(sum());
  }

  private static boolean isPredicate(Expr expr) {
    return expr instanceof Expr.Exists
        || expr instanceof Expr.Quantified
        || (expr instanceof Expr.Op op
            && (LOGICAL.contains(op.name()) || COMPARISONS.containsKey(op.name())));
  }

  private Expr predicate(Expr expr) {
    if (!isPredicate(expr)) {
      throw in.error(
          4145,
          "An expression of non-boolean type specified in a context where a condition is expected, near '%s'.",
          in.peek().text());
    }
    return expr;
  }

  private Expr value(Expr expr) {
    if (isPredicate(expr)) {
      throw in.unexpected();
    }
    return expr;
  }

  private Expr disjunction() {
    return chain("OR", () -> chain("AND", this::negation));
  }

  private Expr chain(String operator, Supplier<Expr> operand) {
    Expr first = operand.get();
    if (!in.at(operator)) {
      return first;
    }
    List<Expr> operands = new ArrayList<>(List.of(predicate(first)));
    while (in.accept(operator)) {
      operands.add(predicate(operand.get()));
    }
    return new Expr.Op(operator, operands);
  }

  private Expr negation() {
    if (in.accept("NOT")) {
      return Expr.op("NOT", predicate(in.nested(this::negation)));
    }
    if (in.accept("EXISTS")) {
      return new Expr.Exists(in.parenthesized(queries::query));
    }
    Expr left = sum();
    String comparison = in.at(Token.Type.SYMBOL) ? COMPARISONS.get(in.peek().text()) : null;
    if (comparison != null) {
      value(left);
      in.next();
      if (!in.atAny("ANY", "SOME", "ALL")) {
        return Expr.op(comparison, left, scalar());
      }
      return new Expr.Quantified(
          left, comparison, in.next().is("ALL"), in.parenthesized(queries::query));
    }
    if (!in.atAny("IS", "NOT", "IN", "LIKE", "BETWEEN")) {
      return left;
    }
    value(left);
    boolean is = in.accept("IS");
    boolean not = in.accept("NOT");
    Expr test = is ? nullTest(left) : membership(left);
    return not ? Expr.op("NOT", test) : test;
  }

  private Expr nullTest(Expr left) {
    if (in.at("DISTINCT")) {
      throw new Refusal("IS DISTINCT FROM, which is newer than SQL Server 2016");
    }
    in.expect("NULL");
    return Expr.op("IS NULL", left);
  }

  private Expr membership(Expr left) {
    if (in.accept("LIKE")) {
      Expr pattern = scalar();
      return in.accept("ESCAPE")
          ? Expr.op("LIKE", left, pattern, scalar())
          : Expr.op("LIKE", left, pattern);
    }
    if (in.accept("BETWEEN")) {
      Expr low = scalar();
      in.expect("AND");
      return Expr.op("AND", Expr.op(">=", left, low), Expr.op("<=", left, scalar()));
    }
    in.expect("IN");
    if (queries.atSubquery()) {
      return new Expr.Quantified(left, "=", false, in.parenthesized(queries::query));
    }
    List<Expr> operands = new ArrayList<>(List.of(left));
    operands.addAll(in.tuple(this::scalar));
    return new Expr.Op("IN", operands);
  }

  private Expr sum() {
    Expr left = product();
    while (in.atAny("+", "-", "&", "|", "^")) {
      left = Expr.op(in.next().text(), value(left), value(product()));
    }
    return left;
  }

  private Expr product() {
    Expr left = unary();
    while (in.atAny("*", "/", "%")) {
      left = Expr.op(in.next().text(), value(left), value(unary()));
    }
    return left;
  }

  private Expr unary() {
    if (in.accept("+")) {
      return value(in.nested(this::unary));
    }
    if (in.atAny("-", "~")) {
      return Expr.op(in.next().text(), value(in.nested(this::unary)));
    }
    Expr expr = in.nested(this::primary);
    while (true) {
      if (in.accept("COLLATE")) {
        expr = new Expr.Collate(value(expr), in.identifier());
        if (in.at("COLLATE")) {
          throw in.error(156, "Incorrect syntax near the keyword 'COLLATE'.");
        }
      } else if (in.accept("AT", "TIME", "ZONE")) {
        expr = Expr.op("AT TIME ZONE", value(expr), value(in.nested(this::primary)));
      } else {
        return expr;
      }
    }
  }

  /** A constant or a variable: all that EXEC, THROW and RAISERROR take as an argument. */
  Expr simple() {
    if (in.at("-") && in.peek(1).type() == Token.Type.NUMBER) {
      return Expr.op(in.next().text(), simple());
    }
    Expr.Form form =
        switch (in.peek().type()) {
          case NUMBER -> Expr.Form.NUMBER;
          case STRING -> Expr.Form.STRING;
          case NSTRING -> Expr.Form.NSTRING;
          case BINARY -> Expr.Form.BINARY;
          default -> null;
        };
    if (form != null) {
      return new Expr.Literal(form, in.next().text());
    }
    return in.accept("NULL") ? Expr.NULL : new Expr.Var(in.variable());
  }

  Expr scalarOrDefault() {
    return in.accept("DEFAULT") ? new Expr.Default() : scalar();
  }

  private Expr primary() {
    if (queries.atSubquery()) {
      return new Expr.Scalar(in.parenthesized(queries::query));
    }
    if (in.at("(")) {
      return in.parenthesized(this::disjunction);
    }
    if (in.accept("CASE")) {
      return caseExpression();
    }
    if (in.atAny("CURRENT_TIMESTAMP", "SYSTEM_USER", "CURRENT_USER", "SESSION_USER", "USER")) {
      return new Expr.Call(Name.of(in.next().upper()), List.of(), false, null);
    }
    if (in.accept("NEXT", "VALUE", "FOR")) {
      return new Expr.Call(
          Name.of("NEXT VALUE FOR"), List.of(new Expr.ColumnRef(in.name())), false, null);
    }
    if (in.peek(1).is("(")) {
      in.refuse("PARSE", "TRY_PARSE", "TRIM", "IDENTITY", "CONTAINS", "FREETEXT");
      if (in.atAny("CAST", "TRY_CAST", "CONVERT", "TRY_CONVERT")) {
        return cast(in.next().upper());
      }
      if (in.atAny("LEFT", "RIGHT", "COALESCE", "NULLIF")) {
        return call(Name.of(in.next().upper()));
      }
      if (in.accept("IIF", "(")) {
        Expr condition = condition();
        in.expect(",");
        Expr result = scalar();
        in.expect(",");
        Expr otherwise = scalar();
        in.expect(")");
        return new Expr.Case(List.of(condition), List.of(result), otherwise);
      }
    }
    if (!in.atIdentifier()) {
      return simple();
    }
    Name name = in.name();
    return in.at("(") && !in.peek(1).is("SELECT") ? call(name) : new Expr.ColumnRef(name);
  }

  private Expr cast(String function) {
    boolean attempt = function.startsWith("TRY_");
    return in.parenthesized(
        () -> {
          if (function.endsWith("CAST")) {
            Expr value = scalar();
            in.expect("AS");
            return new Expr.Cast(value, type(), null, attempt);
          }
          Expr.TypeName type = type();
          in.expect(",");
          Expr value = scalar();
          return new Expr.Cast(value, type, in.accept(",") ? scalar() : null, attempt);
        });
  }

  Expr.TypeName type() {
    in.refuse("CURSOR");
    String name = in.accept("DOUBLE", "PRECISION") ? "float" : Name.key(in.name().last());
    return new Expr.TypeName(
        name,
        in.at("(") && !in.peek(1).is("SELECT")
            ? in.tuple(
                () -> in.accept("MAX") ? -1 : (int) Math.min(in.integer(), Integer.MAX_VALUE))
            : List.of());
  }

  private Expr call(Name name) {
    in.expect("(");
    boolean distinct = in.accept("DISTINCT");
    in.accept("ALL");
    List<Expr> arguments =
        in.accept("*")
            ? List.of(new Expr.Star(Name.of()))
            : in.at(")") ? List.of() : in.list(this::scalar);
    in.expect(")");
    if (in.at("WITHIN", "GROUP")) {
      throw new Refusal(name + " WITHIN GROUP");
    }
    return new Expr.Call(
        name, arguments, distinct, in.accept("OVER") ? in.parenthesized(this::window) : null);
  }

  private Expr.Window window() {
    List<Expr> partition = in.accept("PARTITION", "BY") ? in.list(this::scalar) : List.of();
    List<Query.Order> order = queries.orderBy();
    String frame = "";
    if (in.atAny("ROWS", "RANGE")) {
      if (order.isEmpty()) {
        throw in.error(10756, "Window frame with ROWS or RANGE must have an ORDER BY clause.");
      }
      frame = in.next().upper() + " ";
      if (in.accept("BETWEEN")) {
        frame += "BETWEEN " + frameBound() + " AND ";
        in.expect("AND");
      }
      frame += frameBound();
    }
    return new Expr.Window(partition, order, frame);
  }

  private String frameBound() {
    if (in.accept("CURRENT", "ROW")) {
      return "CURRENT ROW";
    }
    return (in.accept("UNBOUNDED") ? "UNBOUNDED" : String.valueOf(in.integer()))
        + " "
        + in.expectAny("PRECEDING", "FOLLOWING");
  }

  private Expr caseExpression() {
    Expr subject = in.at("WHEN") ? null : scalar();
    List<Expr> conditions = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    do {
      in.expect("WHEN");
      conditions.add(subject == null ? condition() : Expr.op("=", subject, scalar()));
      in.expect("THEN");
      results.add(scalar());
    } while (in.at("WHEN"));
    Expr otherwise = in.accept("ELSE") ? scalar() : Expr.NULL;
    in.expect("END");
    return new Expr.Case(conditions, results, otherwise);
  }

  static boolean isAssignment(Token token) {
    return token.type() == Token.Type.SYMBOL
        && token.text().endsWith("=")
        && "=+-*/%&|^".indexOf(token.text().charAt(0)) >= 0;
  }

  /** The right side of {@code =}, or of a compound assignment such as {@code +=}. */
  Expr assigned(Expr target) {
    if (!isAssignment(in.peek())) {
      throw in.unexpected();
    }
    String operator = in.next().text();
    return operator.equals("=")
        ? scalarOrDefault()
        : Expr.op(operator.substring(0, 1), target, scalar());
  }
}
