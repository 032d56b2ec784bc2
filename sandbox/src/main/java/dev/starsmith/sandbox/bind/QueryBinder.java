package dev.starsmith.sandbox.bind;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Collations;
import dev.starsmith.sandbox.scalar.Constants;
import dev.starsmith.sandbox.scalar.Json;
import dev.starsmith.sandbox.scalar.Predicates;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Query;
import dev.starsmith.sandbox.syntax.Source;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Field;
import dev.starsmith.sandbox.types.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds queries. A CTE is bound again wherever it is used, as SQL Server expands it. */
final class QueryBinder {

  private final Binder binder;

  QueryBinder(Binder binder) {
    this.binder = binder;
  }

  @Nullable Scope with(List<Query.Cte> ctes, @Nullable Scope outer) {
    Scope scope = outer;
    Set<String> names = new HashSet<>();
    for (Query.Cte cte : ctes) {
      if (!names.add(Name.key(cte.name()))) {
        throw SqlError.compile(
            239, "Duplicate common table expression name '%s' was specified.", cte.name());
      }
      Scope before = scope;
      scope = new Scope(before);
      scope.ctes.put(Name.key(cte.name()), () -> cte(cte, before));
    }
    return scope;
  }

  private Relation cte(Query.Cte cte, @Nullable Scope outer) {
    Scope scope = new Scope(outer);
    if (!(cte.query().body() instanceof Query.SetOperation union)
        || !union.operator().equals("UNION ALL")
        || !reads(union.operands().get(union.operands().size() - 1), cte.name())) {
      return query(cte.query(), scope).named(cte.name(), cte.columns());
    }
    int last = union.operands().size() - 1;
    Relation anchor =
        combine(new Query.SetOperation(union.operator(), union.operands().subList(0, last)), scope)
            .named(cte.name(), cte.columns());
    String self = binder.alias();
    Relation previous = Relation.over("SELECT * FROM " + self, anchor.fields());
    scope.ctes.put(Name.key(cte.name()), () -> previous);
    Relation step = query(Query.of(union.operands().get(last)), scope);
    if (step.outputs().size() != anchor.outputs().size()) {
      throw unevenUnion();
    }
    List<Value> next = new ArrayList<>();
    for (Value value : step.values("s")) {
      Field field = anchor.fields().get(next.size());
      if (!value.isUntypedNull() && !value.type().equals(field.type())) {
        throw SqlError.compile(
            240,
            "Types don't match between the anchor and the recursive part in column \"%s\" of recursive query \"%s\".",
            field.name(),
            cte.name());
      }
      next.add(Casts.implicit(value, field.type()));
    }
    // The step runs once per level, and so does the subquery that counts the levels.
    String limit =
        binder.context.state("MAXRECURSION") instanceof Long most && most > 0
            ? most.toString()
            : String.valueOf(Integer.MAX_VALUE - 1);
    String guard =
        "CASE WHEN level > %1$s THEN tsql.fail(530, 'The statement terminated. The maximum recursion %1$s has been exhausted before statement completion.', level::text)::int4 ELSE level END"
            .formatted(limit);
    String sql =
        "WITH RECURSIVE %1$s_all AS (SELECT %2$s, 0 AS level FROM %3$s UNION ALL (WITH %1$s AS (SELECT * FROM %1$s_all) SELECT %4$s, %5$s FROM %6$s, (SELECT max(level) + 1 AS level FROM %1$s) AS l)) SELECT * FROM %1$s_all"
            .formatted(
                self,
                Relation.list(anchor.values("s")),
                anchor.as("s"),
                Relation.list(next),
                guard,
                step.as("s"));
    return new Relation(
        sql,
        anchor.outputs().stream()
            .map(
                output ->
                    new Relation.Output(output.name(), output.value().at("").nullable(true), null))
            .toList(),
        null);
  }

  private static boolean reads(Query.Body body, String cte) {
    return body instanceof Query.Select select && reads(select.from(), cte);
  }

  private static boolean reads(@Nullable Source source, String cte) {
    if (source instanceof Source.Join join) {
      return reads(join.left(), cte) || reads(join.right(), cte);
    }
    if (source instanceof Source.Derived derived) {
      return reads(derived.query().body(), cte);
    }
    return source instanceof Source.Named named && named.name().toString().equalsIgnoreCase(cte);
  }

  Relation query(Query query, @Nullable Scope outer) {
    Scope scope = with(query.with(), outer);
    Relation result;
    if (query.body() instanceof Query.Select select) {
      result = select(select, query, scope);
    } else {
      result =
          query.body() instanceof Query.SetOperation operation
              ? combine(operation, scope)
              : query.body() instanceof Query.Nested nested
                  ? query(nested.query(), scope)
                  : rows(
                      ((Query.Constructor) query.body())
                          .rows().stream().map(row -> binder.bind(row, new Scope(scope))).toList());
      if (!query.order().isEmpty()) {
        Relation inner = result;
        String order =
            orderBy(
                query.order(),
                item -> {
                  int at = position(item, inner.outputs(), true);
                  if (at < 0) {
                    throw SqlError.compile(
                        104,
                        "ORDER BY items must appear in the select list if the statement contains a UNION, INTERSECT or EXCEPT operator.");
                  }
                  return inner.values("s").get(at);
                });
        result =
            new Relation(
                "SELECT * FROM " + inner.as("s") + order + limits(null, query, scope),
                inner.outputs(),
                null);
      }
    }
    return query.json() == null ? result : json(result, query.json());
  }

  private Relation json(Relation rows, Query.Json options) {
    String alias = binder.alias();
    String text =
        "string_agg(" + Json.object(rows.names(), rows.values(alias), options.nulls()) + ", ',')";
    Value value =
        Value.computed(
            options.array() ? "'[' || " + text + " || ']'" : text,
            SqlType.LONG_TEXT.collate(binder.database.collation));
    return Relation.select(
        List.of(new Relation.Output("JSON_F52E2B61-18A1-11d1-B105-00805F49916B", value, null)),
        " FROM " + rows.as(alias));
  }

  /** A table value constructor, each of whose columns takes the common type of its values. */
  Relation rows(List<List<Value>> rows) {
    if (rows.size() == 1) {
      return Relation.select(
          rows.get(0).stream().map(value -> new Relation.Output("", value, null)).toList(), "");
    }
    List<Value> shapes = shapes(rows, "UNION ALL");
    String values =
        rows.stream()
            .map(
                row ->
                    convert(row, shapes).stream().map(Value::sql).collect(joining(", ", "(", ")")))
            .collect(joining(", "));
    String names = IntStream.range(0, shapes.size()).mapToObj(i -> "c" + i).collect(joining(", "));
    return new Relation(
        "SELECT * FROM (VALUES " + values + ") AS v(" + names + ")",
        shapes.stream().map(shape -> new Relation.Output("", shape, null)).toList(),
        null);
  }

  private static List<Value> shapes(List<List<Value>> rows, String operation) {
    if (rows.stream().anyMatch(row -> row.size() != rows.get(0).size())) {
      throw unevenUnion();
    }
    List<Value> shapes = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int at = i;
      List<Value> column = rows.stream().map(row -> row.get(at)).toList();
      if (!operation.equals("UNION ALL")) {
        for (Value value : column) {
          if (value.kind().isOpaque()) {
            throw Predicates.noSetOperand(value);
          }
        }
        if (column.stream().allMatch(value -> value.kind().isText() || value.isUntypedNull())) {
          Collations.required(column, operation);
        }
      }
      shapes.add(Casts.common(column, operation));
    }
    return shapes;
  }

  private static SqlError unevenUnion() {
    return SqlError.compile(
        205,
        "All queries combined using a UNION, INTERSECT or EXCEPT operator must have an equal number of expressions in their target lists.");
  }

  private static List<Value> convert(List<Value> row, List<Value> shapes) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> Casts.implicit(row.get(i), shapes.get(i).type()))
        .toList();
  }

  private Relation combine(Query.SetOperation operation, @Nullable Scope scope) {
    List<Relation> operands =
        operation.operands().stream().map(body -> query(Query.of(body), scope)).toList();
    List<Value> shapes =
        shapes(
            operands.stream().map(operand -> operand.values("s")).toList(), operation.operator());
    String sql =
        operands.stream()
            .map(
                operand ->
                    "SELECT "
                        + list(
                            convert(operand.values("s"), shapes),
                            !operation.operator().equals("UNION ALL"))
                        + " FROM "
                        + operand.as("s"))
            .collect(joining(" " + operation.operator() + " "));
    return new Relation(
        sql,
        IntStream.range(0, shapes.size())
            .mapToObj(i -> new Relation.Output(operands.get(0).names().get(i), shapes.get(i), null))
            .toList(),
        null);
  }

  private Relation select(Query.Select select, Query query, @Nullable Scope outer) {
    SourceBinder.From from =
        select.from() == null ? null : binder.sources.bind(select.from(), outer, select.where());
    Scope scope = new Scope(outer, from == null ? List.of() : from.ranges());
    StringBuilder rest = new StringBuilder(from == null ? "" : " FROM " + from.sql());
    if (select.where() != null) {
      rest.append(" WHERE ").append(binder.bind(select.where(), scope).sql());
    }
    rest.append(groupBy(select.groupBy(), scope));
    scope.clause = Scope.Clause.GROUPS;
    if (select.having() != null) {
      rest.append(" HAVING ").append(binder.bind(select.having(), scope).sql());
    }
    scope.clause = Scope.Clause.RESULT;
    List<Relation.Output> outputs = items(select.items(), scope);
    rest.append(
        orderBy(
            query.order(),
            item -> {
              int at = position(item, outputs, false);
              Value value = at >= 0 ? outputs.get(at).value() : binder.bind(item, scope);
              if (select.distinct()
                  && outputs.stream()
                      .noneMatch(output -> output.value().sql().equals(value.sql()))) {
                throw SqlError.compile(
                    145,
                    "ORDER BY items must appear in the select list if SELECT DISTINCT is specified.");
              }
              return value;
            }));
    boolean grouped = scope.aggregated || !scope.groups.isEmpty() || select.having() != null;
    if (grouped && !scope.loose.isEmpty()) {
      throw SqlError.compile(
          8120,
          "Column '%s' is invalid in the select list because it is not contained in either an aggregate function or the GROUP BY clause.",
          scope.loose.get(0).name());
    }
    if (select.distinct()) {
      outputs.forEach(output -> Predicates.comparable(output.value(), "DISTINCT"));
    }
    Range single =
        binder.wantRowIds
                && !grouped
                && !select.distinct()
                && scope.ranges.size() == 1
                && scope.ranges.get(0).base() != null
            ? scope.ranges.get(0)
            : null;
    String sql =
        "SELECT "
            + (select.distinct() ? "DISTINCT " : "")
            + list(outputs.stream().map(Relation.Output::value).toList(), select.distinct())
            + (single == null ? "" : ", " + single.rowId() + " AS rid")
            + rest
            + limits(select.top(), query, outer);
    boolean plain = !grouped && scope.ranges.size() == 1;
    return new Relation(
        sql,
        plain
            ? outputs
            : outputs.stream()
                .map(output -> new Relation.Output(output.name(), output.value(), null))
                .toList(),
        single == null ? null : single.base());
  }

  private String groupBy(List<Expr> items, Scope scope) {
    StringJoiner sql = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue("");
    scope.inGroupBy = true;
    for (Expr item : items) {
      int before = scope.uses;
      Value group = Predicates.comparable(binder.bind(item, scope), "GROUP BY");
      if (scope.uses == before) {
        throw SqlError.compile(
            164,
            "Each GROUP BY expression must contain at least one column that is not an outer reference.");
      }
      scope.groups.add(group.sql());
      sql.add(Predicates.key(group).sql());
    }
    scope.inGroupBy = false;
    return sql.toString();
  }

  /** A select list, whose rows are compared with each other if it is {@code distinct}. */
  private static String list(List<Value> values, boolean distinct) {
    return Relation.list(distinct ? values.stream().map(Predicates::key).toList() : values);
  }

  List<Relation.Output> items(List<Query.Item> items, Scope scope) {
    List<Relation.Output> outputs = new ArrayList<>();
    for (Query.Item item : items) {
      if (item.value() instanceof Expr.Star star) {
        List<Range> ranges =
            scope.ranges.stream().filter(range -> range.answersTo(star.qualifier())).toList();
        if (ranges.isEmpty()) {
          throw SqlError.compile(
              star.qualifier().parts().isEmpty() ? 263 : 107,
              "Must specify table to select from: '%s' matches none.",
              star.qualifier() + "*");
        }
        ranges.stream()
            .flatMap(range -> range.entries().stream())
            .filter(entry -> !entry.hidden())
            .map(scope::use)
            .forEach(
                entry ->
                    outputs.add(new Relation.Output(entry.name(), entry.value(), entry.origin())));
      } else if (item.value() instanceof Expr.ColumnRef column) {
        Range.Entry entry = scope.resolve(column.name());
        outputs.add(
            new Relation.Output(
                item.alias().isEmpty() ? column.name().last() : item.alias(),
                entry.value(),
                entry.origin()));
      } else {
        outputs.add(new Relation.Output(item.alias(), binder.bind(item.value(), scope), null));
      }
    }

    return outputs;
  }

  /** The output that an ORDER BY item names or counts to, or -1. */
  private static int position(Expr item, List<Relation.Output> outputs, boolean qualified) {
    if (item instanceof Expr.Literal literal) {
      if (Constants.literal(literal, Collation.DEFAULT).constant() instanceof Long at
          && at >= 1
          && at <= outputs.size()) {
        return at.intValue() - 1;
      }
      throw SqlError.compile(
          literal.form() == Expr.Form.NUMBER ? 108 : 408,
          "The ORDER BY item %s is a constant, or a position outside the select list.",
          literal.text());
    }
    if (!(item instanceof Expr.ColumnRef column)
        || (!qualified && column.name().parts().size() > 1)) {
      return -1;
    }
    int[] found =
        IntStream.range(0, outputs.size())
            .filter(i -> outputs.get(i).name().equalsIgnoreCase(column.name().last()))
            .toArray();
    if (found.length > 1) {
      throw SqlError.compile(209, "Ambiguous column name '%s'.", column.name());
    }
    return found.length == 0 ? -1 : found[0];
  }

  static String orderBy(List<Query.Order> order, Function<Expr, Value> bind) {
    StringJoiner sql = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (Query.Order item : order) {
      Value value = Predicates.comparable(bind.apply(item.value()), "ORDER BY");
      // Where NULL cannot occur, PostgreSQL's own placement lets an index supply the order.
      sql.add(
          Predicates.key(value).sql()
              + (item.descending() ? " DESC" : "")
              + (!value.nullable() ? "" : item.descending() ? " NULLS LAST" : " NULLS FIRST"));
    }
    return sql.toString();
  }

  private String limits(@Nullable Expr top, Query query, @Nullable Scope outer) {
    Expr limit = top != null ? top : query.fetch();
    return (limit == null ? "" : " LIMIT " + count(limit, outer))
        + (query.offset() == null
            ? ""
            : " OFFSET " + rowCount(query.offset(), outer, 10743, "an OFFSET clause"));
  }

  String count(Expr count, @Nullable Scope outer) {
    return rowCount(count, outer, 1060, "a TOP or FETCH clauses row count parameter");
  }

  private String rowCount(Expr count, @Nullable Scope outer, int error, String clause) {
    Value value = binder.bind(count, new Scope(outer));
    // A literal beyond the range of int is a numeric.
    boolean whole =
        value.kind().isInteger()
            || (count instanceof Expr.Literal
                && value.kind().isDecimal()
                && value.type().scale() == 0);
    if (!whole || value.isUntypedNull()) {
      throw SqlError.compile(
          error, "The number of rows provided for %s must be an integer.", clause);
    }
    if (value.isNull()) {
      throw SqlError.of(1014, "A TOP or FETCH clause contains an invalid value.");
    }
    return Casts.implicit(value, SqlType.BIGINT).sql();
  }

  /** Binds a scalar subquery, an EXISTS, or a comparison with ANY or ALL. */
  Value subquery(Expr expr, Scope scope) {
    if (expr instanceof Expr.Exists exists) {
      return exists(exists.query(), scope);
    }
    if (expr instanceof Expr.Quantified test) {
      Relation rows = single(query(test.query(), scope));
      String alias = binder.alias();
      return Predicates.quantified(
          test.comparison(),
          test.all() ? "ALL" : "ANY",
          binder.bind(test.value(), scope),
          rows.values(alias).get(0),
          rows.as(alias));
    }
    Query query = ((Expr.Scalar) expr).query();
    if (query.json() != null
        && !query.json().array()
        && query.body() instanceof Query.Select select
        && isBare(select)) {
      Relation row = query(Query.of(select), scope);
      return Value.computed(
          Json.object(
              row.names(),
              row.outputs().stream().map(Relation.Output::value).toList(),
              query.json().nulls()),
          SqlType.LONG_TEXT.collate(binder.database.collation));
    }
    Relation rows = single(query(query, scope));
    Value value = rows.outputs().get(0).value();
    if (value.known() && isBare(query.body()) && query.json() == null) {
      return value.nullable(true);
    }
    return value.at("").map("SELECT c0 FROM " + rows.as(binder.alias()), value.type());
  }

  private static Relation single(Relation rows) {
    if (rows.outputs().size() != 1) {
      throw SqlError.compile(
          116,
          "Only one expression can be specified in the select list when the subquery is not introduced with EXISTS.");
    }
    return rows;
  }

  /** Whether a body only names expressions, and so is exactly one row. */
  static boolean isBare(Query.Body body) {
    return body instanceof Query.Select select
        && select.from() == null
        && select.where() == null
        && select.top() == null
        && select.having() == null;
  }

  private Value exists(Query query, Scope scope) {
    // The NULL-safe comparison of two rows becomes plain predicates, with no subplan per row.
    if (query.body() instanceof Query.SetOperation operation
        && !operation.operator().startsWith("UNION")
        && operation.operands().size() == 2
        && operation.operands().stream().allMatch(QueryBinder::isBare)) {
      List<List<Value>> rows =
          operation.operands().stream()
              .map(
                  body ->
                      query(Query.of(body), scope).outputs().stream()
                          .map(Relation.Output::value)
                          .toList())
              .toList();
      List<Value> shapes = shapes(rows, operation.operator());
      List<Value> left = convert(rows.get(0), shapes);
      List<Value> right = convert(rows.get(1), shapes);
      Value differs =
          Predicates.logic(
              "OR",
              IntStream.range(0, shapes.size())
                  .mapToObj(i -> Predicates.differs(left.get(i), right.get(i)))
                  .toList());
      return operation.operator().equals("EXCEPT") ? differs : Predicates.not(differs);
    }
    Query counted = query;
    if (query.body() instanceof Query.Select select
        && select.items().get(0).value() instanceof Expr.Star
        && select.items().size() == 1
        && query.order().isEmpty()) {
      counted =
          Query.of(
              new Query.Select(
                  false,
                  select.top(),
                  List.of(new Query.Item(Expr.NULL, "", null)),
                  null,
                  select.from(),
                  select.where(),
                  select.groupBy(),
                  select.having()));
    }
    return Value.computed("EXISTS (" + query(counted, scope).sql() + ")", SqlType.BOOLEAN);
  }
}
