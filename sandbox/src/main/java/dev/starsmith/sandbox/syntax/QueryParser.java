package dev.starsmith.sandbox.syntax;

import dev.starsmith.sandbox.error.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses queries and their FROM clauses. */
final class QueryParser {
  final ExpressionParser expressions;
  private final Tokens in;

  QueryParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in, this);
  }

  /** Whether the parenthesis that comes next holds a query, not an expression or a join. */
  boolean atSubquery() {
    int opened = 0;
    while (in.peek(opened).is("(")) {
      opened++;
    }
    if (opened == 0 || !in.peek(opened).is("SELECT")) {
      return false;
    }
    for (int ahead = opened, open = opened; opened > 1; ahead++) {
      Token token = in.peek(ahead);
      if (token.type() == Token.Type.END) {
        return false;
      }
      open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (open < opened) {
        opened = open;
        Token next = in.peek(ahead + 1);
        if (!next.is(")") && !next.is("UNION") && !next.is("EXCEPT") && !next.is("INTERSECT")) {
          return false;
        }
      }
    }
    return true;
  }

  List<Query.Cte> with() {
    if (!in.accept("WITH")) {
      return List.of();
    }
    return in.list(
        () -> {
          String name = in.identifier();
          List<String> columns = in.columns();
          in.expect("AS");
          return new Query.Cte(name, columns, in.parenthesized(this::query));
        });
  }

  /** A query inside another, where an order needs a limit to go with it. */
  Query query() {
    return unordered(in.nested(() -> query(List.of())));
  }

  Query unordered(Query query) {
    Query.Select first = query.first();
    if (!query.order().isEmpty()
        && query.offset() == null
        && query.json() == null
        && (first == null || first.top() == null)) {
      throw in.error(
          1033,
          "The ORDER BY clause is invalid in views, inline functions, derived tables, subqueries, and common table expressions, unless TOP, OFFSET or FOR XML is also specified.");
    }
    if (first != null && (first.into() != null || first.items().get(0).variable() != null)) {
      throw in.error(102, "Incorrect syntax: a subquery cannot have INTO or assign to a variable.");
    }
    return query;
  }

  Query query(List<Query.Cte> with) {
    Query.Body body = intersection();
    while (in.atAny("UNION", "EXCEPT")) {
      String operator = in.accept("UNION", "ALL") ? "UNION ALL" : in.next().upper();
      body = combine(operator, body, intersection());
    }
    List<Query.Order> order = orderBy();
    Expr offset = null;
    Expr fetch = null;
    if (!order.isEmpty() && in.accept("OFFSET")) {
      offset = expressions.scalar();
      in.expectAny("ROW", "ROWS");
      if (in.accept("FETCH")) {
        in.expectAny("FIRST", "NEXT");
        fetch = expressions.scalar();
        in.expectAny("ROW", "ROWS");
        in.expect("ONLY");
      }
    }
    return new Query(with, body, order, offset, fetch, in.accept("FOR") ? json() : null);
  }

  private Query.Json json() {
    if (!in.accept("JSON", "PATH")) {
      throw new Refusal("FOR " + in.peek().upper() + " " + in.peek(1).upper());
    }
    Set<String> options = new HashSet<>();
    while (in.accept(",")) {
      in.refuse("ROOT");
      options.add(in.expectAny("WITHOUT_ARRAY_WRAPPER", "INCLUDE_NULL_VALUES"));
    }
    return new Query.Json(
        !options.contains("WITHOUT_ARRAY_WRAPPER"), options.contains("INCLUDE_NULL_VALUES"));
  }

  private static Query.Body combine(String operator, Query.Body left, Query.Body right) {
    List<Query.Body> operands =
        new ArrayList<>(
            left instanceof Query.SetOperation same && same.operator().equals(operator)
                ? same.operands()
                : List.of(left));
    operands.add(right);
    return new Query.SetOperation(operator, operands);
  }

  private Query.Body intersection() {
    Query.Body body = term();
    while (in.accept("INTERSECT")) {
      body = combine("INTERSECT", body, term());
    }
    return body;
  }

  private Query.Body term() {
    if (in.at("(")) {
      return new Query.Nested(in.parenthesized(this::query));
    }
    in.expect("SELECT");
    boolean distinct = in.accept("DISTINCT");
    in.accept("ALL");
    Expr top = top();
    List<Query.Item> items = in.list(this::item);
    if (items.stream().map(item -> item.variable() == null).distinct().count() > 1) {
      throw in.error(
          141,
          "A SELECT statement that assigns a value to a variable must not be combined with data-retrieval operations.");
    }
    Name into = in.accept("INTO") ? in.name() : null;
    Source from = from();
    Expr where = where();
    List<Expr> groupBy =
        in.accept("GROUP", "BY")
            ? in.list(
                () -> {
                  in.refuse("ROLLUP", "CUBE", "GROUPING");
                  return expressions.scalar();
                })
            : List.of();
    return new Query.Select(
        distinct,
        top,
        items,
        into,
        from,
        where,
        groupBy,
        in.accept("HAVING") ? expressions.condition() : null);
  }

  @Nullable Expr where() {
    return in.accept("WHERE") ? expressions.condition() : null;
  }

  @Nullable Expr top() {
    if (!in.accept("TOP")) {
      return null;
    }
    Expr count =
        atSubquery()
            ? new Expr.Scalar(in.parenthesized(this::query))
            : in.at("(")
                ? in.parenthesized(expressions::scalar)
                : new Expr.Literal(Expr.Form.NUMBER, in.expect(Token.Type.NUMBER).text());
    in.refuse("PERCENT");
    if (in.at("WITH", "TIES")) {
      throw new Refusal("TOP WITH TIES");
    }
    return count;
  }

  List<Query.Order> orderBy() {
    if (!in.accept("ORDER", "BY")) {
      return List.of();
    }
    return in.list(
        () -> new Query.Order(expressions.scalar(), !in.accept("ASC") && in.accept("DESC")));
  }

  Query.Item item() {
    if (in.accept("*")) {
      return new Query.Item(new Expr.Star(Name.of()), "", null);
    }
    if (in.at(Token.Type.VARIABLE) && ExpressionParser.isAssignment(in.peek(1))) {
      String variable = in.variable();
      return new Query.Item(expressions.assigned(new Expr.Var(variable)), "", variable);
    }
    if ((in.atIdentifier() || in.atString()) && in.peek(1).is("=")) {
      String alias = in.next().text();
      in.next();
      return new Query.Item(expressions.scalar(), alias, null);
    }
    Expr value = expressions.scalar();
    if (value instanceof Expr.ColumnRef table && in.accept(".", "*")) {
      return new Query.Item(new Expr.Star(table.name()), "", null);
    }
    boolean as = in.accept("AS");
    return new Query.Item(
        value,
        in.atString() ? in.next().text() : as || in.atIdentifier() ? in.identifier() : "",
        null);
  }

  Query constructor() {
    in.expect("VALUES");
    List<List<Expr>> rows = in.list(() -> in.tuple(expressions::scalarOrDefault));
    if (rows.stream().anyMatch(row -> row.size() != rows.get(0).size())) {
      throw in.error(
          10709,
          "The number of columns for each row in a table value constructor must be the same.");
    }
    return Query.of(new Query.Constructor(rows));
  }

  @Nullable Source from() {
    if (!in.accept("FROM")) {
      return null;
    }
    Source source = joined();
    while (in.accept(",")) {
      source = new Source.Join("CROSS", source, joined(), null);
    }
    return source;
  }

  Source joined() {
    Source left = primary();
    while (true) {
      in.refuse("PIVOT", "UNPIVOT", "TABLESAMPLE");
      if (in.accept("CROSS", "JOIN")) {
        left = new Source.Join("CROSS", left, primary(), null);
      } else if (in.at("CROSS", "APPLY") || in.at("OUTER", "APPLY")) {
        left = new Source.Join(in.next().upper() + " " + in.next().upper(), left, primary(), null);
      } else if (in.atAny("JOIN", "INNER", "LEFT", "RIGHT", "FULL")) {
        String type = in.at("JOIN") ? "INNER" : in.next().upper();
        in.accept("OUTER");
        in.acceptAny("HASH", "LOOP", "MERGE");
        in.expect("JOIN");
        Source right = in.nested(this::joined);
        in.expect("ON");
        left = new Source.Join(type, left, right, expressions.condition());
      } else {
        return left;
      }
    }
  }

  private Source primary() {
    in.refuse("OPENROWSET", "OPENQUERY", "OPENXML", "OPENDATASOURCE");
    if (in.at("(", "MERGE")
        || in.at("(", "INSERT")
        || in.at("(", "UPDATE")
        || in.at("(", "DELETE")) {
      throw new Refusal(in.peek(1).upper() + " as a table source");
    }
    if (atSubquery() || in.at("(", "VALUES")) {
      Query query = in.parenthesized(() -> in.at("VALUES") ? constructor() : query());
      return new Source.Derived(query, requiredAlias(), in.columns());
    }
    if (in.at("(")) {
      return in.nested(() -> in.parenthesized(this::joined));
    }
    if (in.accept("CHANGETABLE", "(")) {
      in.refuse("VERSION");
      in.expect("CHANGES");
      Name table = in.name();
      in.expect(",");
      Expr since = expressions.simple();
      in.expect(")");
      String alias = alias();
      if (alias.isEmpty()) {
        throw in.error(22104, "A table returned by the CHANGETABLE function must be aliased.");
      }
      return new Source.Changes(table, since, alias);
    }
    Name name = in.nameOrVariable();
    if (in.at("(") && !in.peek(1).is("NOLOCK")) {
      List<Expr> arguments =
          in.accept("(", ")") ? List.of() : in.tuple(expressions::scalarOrDefault);
      List<Source.JsonColumn> with =
          name.last().equalsIgnoreCase("OPENJSON") && in.accept("WITH")
              ? in.tuple(this::jsonColumn)
              : List.of();
      return new Source.Invocation(name, arguments, with, alias());
    }
    List<Expr> times = new ArrayList<>();
    String period = in.accept("FOR", "SYSTEM_TIME") ? period(times) : "";
    String alias = alias();
    Hints.read(in, false);
    return new Source.Named(name, alias, period, times);
  }

  private String period(List<Expr> times) {
    String period = in.expectAny("ALL", "AS", "FROM", "BETWEEN", "CONTAINED");
    switch (period) {
      case "AS" -> {
        in.expect("OF");
        times.add(expressions.simple());
      }
      case "FROM", "BETWEEN" -> {
        times.add(expressions.simple());
        in.expect(period.equals("FROM") ? "TO" : "AND");
        times.add(expressions.simple());
      }
      case "CONTAINED" -> {
        in.expect("IN", "(");
        times.add(expressions.simple());
        in.expect(",");
        times.add(expressions.simple());
        in.expect(")");
      }
      default -> {}
    }
    return period;
  }

  private Source.JsonColumn jsonColumn() {
    return new Source.JsonColumn(
        in.identifier(),
        expressions.type(),
        in.atString() ? in.next().text() : null,
        in.accept("AS", "JSON"));
  }

  String alias() {
    return in.accept("AS") || (in.atIdentifier() && !in.atAny("USING", "OUTPUT"))
        ? in.identifier()
        : "";
  }

  private String requiredAlias() {
    in.accept("AS");
    return in.identifier();
  }
}
