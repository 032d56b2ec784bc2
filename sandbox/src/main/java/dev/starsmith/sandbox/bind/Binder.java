package dev.starsmith.sandbox.bind;

import static java.util.Objects.requireNonNull;

import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Aggregates;
import dev.starsmith.sandbox.scalar.Arithmetic;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Collations;
import dev.starsmith.sandbox.scalar.Constants;
import dev.starsmith.sandbox.scalar.Dates;
import dev.starsmith.sandbox.scalar.Functions;
import dev.starsmith.sandbox.scalar.Predicates;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Command;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Query;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one statement, or of a view or function that it uses. */
public final class Binder {
  private static final int DEEPEST_MODULE = 32;

  final Context context;
  final Database database;
  final QueryBinder queries = new QueryBinder(this);
  final SourceBinder sources = new SourceBinder(this);

  /** The variables that select lists have read. */
  final Set<String> variablesInResults = new HashSet<>();

  /** Whether queries should say which table row each of their rows is. */
  boolean wantRowIds;

  private final AtomicInteger aliases;
  private final @Nullable Map<String, Value> parameters;
  private final int depth;

  public Binder(Context context) {
    this(context, context.database(), null, new AtomicInteger(), 0);
  }

  private Binder(
      Context context,
      Database database,
      @Nullable Map<String, Value> parameters,
      AtomicInteger aliases,
      int depth) {
    this.context = context;
    this.database = database;
    this.parameters = parameters;
    this.aliases = aliases;
    this.depth = depth;
  }

  /** A binder for the text of an object, which sees its own database and parameters only. */
  Binder inside(Database home, Map<String, Value> arguments) {
    if (depth >= DEEPEST_MODULE) {
      throw SqlError.compile(
          217,
          "Maximum stored procedure, function, trigger, or view nesting level exceeded (limit 32).");
    }
    Binder inner = new Binder(context, home, arguments, aliases, depth + 1);
    inner.wantRowIds = wantRowIds;
    return inner;
  }

  String alias() {
    return "a" + aliases.incrementAndGet();
  }

  public Value scalar(Expr expr) {
    return bind(expr, new Scope(null));
  }

  /** Binds a statement's own query. Each column needs a collation, unless a variable takes it. */
  public Relation query(Query query) {
    Relation rows = queries.query(query, null);
    Query.Select first = query.first();
    if (first == null || first.items().get(0).variable() == null) {
      rows.outputs().forEach(output -> Collations.settled(output.value(), "SELECT"));
    }
    return rows;
  }

  public boolean readsInResults(String variable) {
    return variablesInResults.contains(Name.key(variable));
  }

  /** Binds the query of a view or an inline function. */
  public Relation routine(Ddl.Routine routine, Database home, List<Value> arguments) {
    Map<String, Value> values = new HashMap<>();
    for (Command.Parameter parameter : routine.parameters()) {
      values.put(
          Name.key(parameter.name()),
          Casts.implicit(
              arguments.get(values.size()), SqlType.named(parameter.type(), 1, home.collation)));
    }
    return inside(home, values)
        .query(requireNonNull(routine.query()))
        .named(routine.name().last(), routine.columns());
  }

  /** Binds an expression of a table's definition, and adds the ids of the columns that it uses. */
  public Value over(Table table, Expr expr, Set<Integer> used) {
    Scope scope = new Scope(null, List.of(sources.range(table, table.name(), Column::storage, "")));
    scope.clause = Scope.Clause.GROUPS;
    Value value = inside(table.isPrivate() ? database : table.database, Map.of()).bind(expr, scope);
    scope.loose.forEach(entry -> used.add(requireNonNull(entry.origin()).id()));
    return value;
  }

  /** Finds a table, temporary table or table variable. */
  public @Nullable Table findTable(Name name) {
    if (name.isTemporary() || name.isVariable()) {
      return context.privateTable(name.last());
    }
    Catalog.Found found = context.catalog().resolve(name, database);
    return found != null && found.entity() instanceof Table table ? table : null;
  }

  public Table table(Name name) {
    Table table = findTable(name);
    if (table == null) {
      throw missing(name);
    }
    context.access(table);
    return table;
  }

  static SqlError missing(Name name) {
    return SqlError.compile(208, "Invalid object name '%s'.", name);
  }

  public Collation collation(String name) {
    return name.equalsIgnoreCase("DATABASE_DEFAULT") || name.equalsIgnoreCase("CATALOG_DEFAULT")
        ? database.collation
        : Collation.named(name);
  }

  List<Value> bind(List<Expr> exprs, Scope scope) {
    List<Value> values = new ArrayList<>();
    for (Expr expr : exprs) {
      values.add(bind(expr, scope));
    }
    return values;
  }

  Value bind(Expr expr, Scope scope) {
    int before = scope.loose.size();
    Value value = dispatch(expr, scope);
    if (!scope.groups.isEmpty() && scope.groups.contains(value.sql())) {
      scope.loose.subList(before, scope.loose.size()).clear();
      return scope.representative(value);
    }
    return value;
  }

  private Value dispatch(Expr expr, Scope scope) {
    if (expr instanceof Expr.ColumnRef column) {
      return scope.resolve(column.name()).value();
    }
    if (expr instanceof Expr.Literal literal) {
      return Constants.literal(literal, database.collation);
    }
    if (expr instanceof Expr.Var variable) {
      return variable(variable.name(), scope);
    }
    if (expr instanceof Expr.Op op) {
      Value result = operator(op.name(), bind(op.operands(), scope));
      return withEqualLengths(op, result, scope);
    }
    if (expr instanceof Expr.Call call) {
      return call(call, scope);
    }
    if (expr instanceof Expr.Cast cast) {
      return cast(cast, scope);
    }
    if (expr instanceof Expr.Case choice) {
      List<Value> results = bind(choice.results(), scope);
      results.add(bind(choice.otherwise(), scope));
      return Predicates.choose(bind(choice.conditions(), scope), results);
    }
    if (expr instanceof Expr.Collate collate) {
      Value value = bind(collate.value(), scope);
      if (!value.kind().isText()) {
        throw SqlError.compile(
            447, "Expression type %s is invalid for COLLATE clause.", value.kind());
      }
      return Casts.implicit(value, value.type().collate(collation(collate.collation())))
          .ranked(Value.Rank.EXPLICIT);
    }
    if (expr instanceof Expr.Star || expr instanceof Expr.Default) {
      throw SqlError.compile(
          102, "Incorrect syntax near '%s'.", expr instanceof Expr.Star ? "*" : "DEFAULT");
    }
    if (scope.clause == Scope.Clause.AGGREGATE) {
      throw nestedAggregate();
    }
    refuseInGroupBy(scope);
    return queries.subquery(expr, scope);
  }

  private static void refuseInGroupBy(Scope scope) {
    if (scope.inGroupBy) {
      throw SqlError.compile(
          144,
          "Cannot use an aggregate or a subquery in an expression used for the group by list of a GROUP BY clause.");
    }
  }

  private static SqlError nestedAggregate() {
    return SqlError.compile(
        130,
        "Cannot perform an aggregate function on an expression containing an aggregate or a subquery.");
  }

  private Value variable(String name, Scope scope) {
    if (name.startsWith("@@")) {
      return new SystemFunctions(this).require(name.toUpperCase(Locale.ROOT));
    }
    if (scope.clause == Scope.Clause.RESULT) {
      variablesInResults.add(Name.key(name));
    }
    Value value = parameters == null ? context.variable(name) : parameters.get(Name.key(name));
    if (value == null) {
      throw SqlError.compile(137, "Must declare the scalar variable \"%s\".", name);
    }
    return value;
  }

  /**
   * SQL Server reads a string's length from its header, and here its characters are counted. Two
   * strings with the same bytes have the same length, so a comparison of lengths asks that first.
   */
  private Value withEqualLengths(Expr.Op op, Value comparison, Scope scope) {
    if (!Predicates.isComparison(op.name()) || comparison.known() || op.operands().size() != 2) {
      return comparison;
    }
    List<String> texts = new ArrayList<>();
    for (Expr operand : op.operands()) {
      if (operand instanceof Expr.Call call
          && call.name().toString().equalsIgnoreCase("DATALENGTH")
          && call.arguments().get(0) instanceof Expr.ColumnRef column) {
        Value text = bind(column, scope);
        if (text.kind().isUnicode()) {
          texts.add(text.text());
        }
      }
    }
    if (texts.size() < 2) {
      return comparison;
    }
    boolean holdsIfEqual = op.name().contains("=");
    return Value.computed(
        "CASE WHEN %s = %s THEN %s ELSE %s END"
            .formatted(texts.get(0), texts.get(1), holdsIfEqual, comparison.sql()),
        SqlType.BOOLEAN);
  }

  private Value operator(String name, List<Value> operands) {
    Value first = operands.get(0);
    return switch (name) {
      case "AND", "OR" -> Predicates.logic(name, operands);
      case "NOT" -> Predicates.not(first);
      case "IS NULL" -> Predicates.isNull(first);
      case "IN" ->
          Predicates.logic(
              "OR",
              operands.stream().skip(1).map(item -> Predicates.compare("=", first, item)).toList());
      case "LIKE" ->
          Predicates.like(first, operands.get(1), operands.size() > 2 ? operands.get(2) : null);
      case "AT TIME ZONE" -> Dates.atZone(first, new SystemFunctions(this).zone(operands.get(1)));
      default ->
          operands.size() == 1
              ? Arithmetic.unary(name, first)
              : Predicates.isComparison(name)
                  ? Predicates.compare(name, first, operands.get(1))
                  : Arithmetic.binary(name, first, operands.get(1));
    };
  }

  private Value cast(Expr.Cast cast, Scope scope) {
    Value value = bind(cast.value(), scope);
    SqlType type =
        SqlType.named(
            cast.type(), 30, value.kind().isText() ? value.type().collation() : database.collation);
    Object style = cast.style() == null ? Long.valueOf(0) : bind(cast.style(), scope).constant();
    if (!(style instanceof Long) && !context.dry()) {
      throw new Refusal("a computed CONVERT style");
    }
    int number = style instanceof Long given ? given.intValue() : 0;
    // Where it is written out, style 0 means style 100 for every date and time type.
    boolean spelled =
        cast.style() != null && number == 0 && value.kind().isTemporal() && type.kind().isText();
    return Casts.convert(
            value, type, cast.attempt() ? Casts.Mode.TRY : Casts.Mode.CAST, spelled ? 100 : number)
        .nullable(true);
  }

  private Value call(Expr.Call call, Scope scope) {
    String name = call.name().last().toUpperCase(Locale.ROOT);
    if (name.equals("NEXT VALUE FOR")
        && call.arguments().get(0) instanceof Expr.ColumnRef sequence) {
      return nextValue(sequence.name());
    }
    Functions.refuseIfNewer(name);
    boolean builtIn = call.name().parts().size() == 1;
    if (builtIn && (Aggregates.isAggregate(name) || Aggregates.needsWindow(name))) {
      return aggregate(name, call, scope);
    }
    if (call.over() != null) {
      throw new Refusal("the window function " + name);
    }
    List<Value> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      if (!arguments.isEmpty() || !Functions.takesDatePart(name)) {
        arguments.add(bind(argument, scope));
      } else if (argument instanceof Expr.ColumnRef part) {
        arguments.add(Value.of(part.name().last(), SqlType.SYSNAME));
      } else {
        throw SqlError.compile(
            1023, "Invalid parameter 1 specified for %s.", name.toLowerCase(Locale.ROOT));
      }
    }
    if (!builtIn) {
      return new FeedBinder(this).function(call.name(), arguments);
    }
    Value system = new SystemFunctions(this).call(name, arguments);
    return system != null ? system : Functions.call(name, arguments, database.collation);
  }

  private Value nextValue(Name name) {
    if (!(database.find(name.schema(), name.last()) instanceof Entity.Sequence sequence)) {
      throw SqlError.of(208, "Invalid object name '%s'.", name);
    }
    return Value.computed(
        "nextval('" + sequence.storage(database) + "')::" + sequence.valueType().storage(),
        sequence.valueType());
  }

  private Value aggregate(String name, Expr.Call call, Scope scope) {
    List<Expr> arguments =
        name.startsWith("COUNT")
                && call.arguments().size() == 1
                && call.arguments().get(0) instanceof Expr.Star
            ? List.of()
            : call.arguments();
    Scope.Clause clause = scope.clause;
    Expr.Window over = call.over();
    if (over == null) {
      if (Aggregates.needsWindow(name)) {
        throw SqlError.compile(10753, "The function '%s' must have an OVER clause.", name);
      }
      if (clause == Scope.Clause.AGGREGATE) {
        throw nestedAggregate();
      }
      refuseInGroupBy(scope);
      if (clause == Scope.Clause.ROWS
          && scope.parent != null
          && scope.parent.clause != Scope.Clause.ROWS) {
        throw new Refusal("an aggregate of an outer query inside a subquery");
      }
      if (clause == Scope.Clause.ROWS) {
        throw SqlError.compile(
            147,
            "An aggregate may not appear in the WHERE, ON or SET clause unless it is in a subquery.");
      }
      scope.aggregated = true;
      scope.clause = Scope.Clause.AGGREGATE;
      List<Value> values = bind(arguments, scope);
      scope.clause = clause;
      return Aggregates.call(name, values, call.distinct(), "");
    }
    if (scope.inWindow || clause == Scope.Clause.AGGREGATE) {
      throw SqlError.compile(
          4109,
          "Windowed functions cannot be used in the context of another windowed function or aggregate.");
    }
    if (clause != Scope.Clause.RESULT) {
      throw SqlError.compile(
          4108, "Windowed functions can only appear in the SELECT or ORDER BY clauses.");
    }
    if (call.distinct()) {
      throw SqlError.compile(10759, "Use of DISTINCT is not allowed with the OVER clause.");
    }
    if (Aggregates.needsWindow(name) && over.order().isEmpty()) {
      throw SqlError.compile(
          4112, "The function '%s' must have an OVER clause with ORDER BY.", name);
    }
    if (Aggregates.needsWindow(name) && !name.endsWith("_VALUE") && !over.frame().isEmpty()) {
      throw SqlError.compile(10752, "The function '%s' may not have a window frame.", name);
    }
    scope.inWindow = true;
    StringJoiner partition = new StringJoiner(", ", "PARTITION BY ", "").setEmptyValue("");
    bind(over.partition(), scope)
        .forEach(
            value ->
                partition.add(Predicates.key(Predicates.comparable(value, "PARTITION BY")).sql()));
    String order =
        QueryBinder.orderBy(
            over.order(),
            item -> {
              if (item instanceof Expr.Literal) {
                throw SqlError.compile(
                    5309,
                    "Windowed functions do not support constants as ORDER BY clause expressions.");
              }
              return bind(item, scope);
            });
    List<Value> values = bind(arguments, scope);
    scope.inWindow = false;
    return Aggregates.call(
        name, values, false, " OVER (" + partition + order + " " + over.frame() + ")");
  }
}
