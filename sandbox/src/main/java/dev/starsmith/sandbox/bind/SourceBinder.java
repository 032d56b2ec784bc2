package dev.starsmith.sandbox.bind;

import static java.util.Objects.requireNonNullElse;

import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Functions;
import dev.starsmith.sandbox.scalar.Json;
import dev.starsmith.sandbox.scalar.Strings;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Command;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Source;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds FROM clauses. */
final class SourceBinder {
  /**
   * A bound FROM clause.
   *
   * @param leaves with {@code conditions}, the same clause with its inner joins taken apart
   */
  record From(String sql, List<Range> ranges, List<String> leaves, List<String> conditions) {
    static From of(String sql, List<Range> ranges) {
      return new From(sql, ranges, List.of(sql), List.of());
    }
  }

  private final Binder binder;

  SourceBinder(Binder binder) {
    this.binder = binder;
  }

  /** {@code where} is only a hint, with which catalog views leave out rows early. */
  From bind(Source source, @Nullable Scope outer, @Nullable Expr where) {
    if (source instanceof Source.Join join) {
      return join(join, outer, where);
    }
    if (source instanceof Source.Named named) {
      return named(named, outer, where);
    }
    if (source instanceof Source.Derived derived) {
      return derived(
          binder.queries.query(derived.query(), outer).named(derived.alias(), derived.columns()),
          derived.alias(),
          false);
    }
    if (source instanceof Source.Changes changes) {
      return derived(
          new FeedBinder(binder)
              .changeTable(binder.table(changes.table()), binder.scalar(changes.since())),
          changes.alias(),
          false);
    }
    Source.Invocation call = (Source.Invocation) source;
    return derived(
        invocation(call, new Scope(outer)),
        call.alias().isEmpty() ? call.name().last() : call.alias(),
        false);
  }

  private From join(Source.Join join, @Nullable Scope outer, @Nullable Expr where) {
    From left = bind(join.left(), outer, where);
    boolean apply = join.type().endsWith("APPLY");
    From right = bind(join.right(), apply ? new Scope(outer, left.ranges()) : outer, where);
    // PostgreSQL merges an inner lateral join to a bare SELECT into the outer query.
    String type =
        join.type().equals("OUTER APPLY")
            ? join.right() instanceof Source.Derived derived
                    && QueryBinder.isBare(derived.query().body())
                ? "INNER"
                : "LEFT"
            : join.type().startsWith("CROSS") ? "INNER" : join.type();
    List<Range> ranges = new ArrayList<>();
    left.ranges()
        .forEach(
            range ->
                ranges.add(type.equals("RIGHT") || type.equals("FULL") ? range.optional() : range));
    for (Range range : right.ranges()) {
      if (ranges.stream().anyMatch(other -> other.name().equalsIgnoreCase(range.name()))) {
        throw SqlError.compile(
            1011,
            "The correlation name '%s' is specified multiple times in a FROM clause.",
            range.name());
      }
      ranges.add(type.equals("LEFT") || type.equals("FULL") ? range.optional() : range);
    }
    String on = join.on() == null ? "true" : binder.bind(join.on(), new Scope(outer, ranges)).sql();
    String sql =
        "("
            + left.sql()
            + " "
            + type
            + " JOIN "
            + (apply && right.sql().startsWith("(") && right.ranges().size() == 1 ? "LATERAL " : "")
            + right.sql()
            + " ON "
            + on
            + ")";
    if (apply || !type.equals("INNER")) {
      return From.of(sql, ranges);
    }
    return new From(
        sql,
        ranges,
        Stream.concat(left.leaves().stream(), right.leaves().stream()).toList(),
        Stream.of(left.conditions(), right.conditions(), List.of(on))
            .flatMap(List::stream)
            .toList());
  }

  private From derived(Relation relation, String name, boolean partial) {
    String alias = binder.alias();
    List<Range.Entry> entries = new ArrayList<>();
    for (Relation.Output output : relation.outputs()) {
      entries.add(
          new Range.Entry(
              output.name(),
              output.value().isUntypedNull()
                  ? Value.NULL
                  : output.value().at(alias + ".c" + entries.size()),
              false,
              output.origin()));
    }
    return From.of(
        relation.as(alias),
        List.of(new Range(name, "", entries, relation.base(), alias + ".rid", partial)));
  }

  private From named(Source.Named source, @Nullable Scope outer, @Nullable Expr where) {
    Name name = source.name();
    String exposed = source.alias().isEmpty() ? name.last() : source.alias();
    Supplier<Relation> cte =
        outer == null || name.parts().size() > 1 ? null : outer.cte(name.last());
    if (cte != null) {
      return derived(cte.get(), exposed, false);
    }
    Table table = binder.findTable(name);
    if (table != null) {
      binder.context.access(table);
      String alias = binder.alias();
      if (source.period().isEmpty()) {
        Range rows =
            range(table, exposed, column -> alias + "." + column.storage(), alias + ".ctid");
        return From.of(
            RowFilters.visible(binder, table, alias, rows) + " AS " + alias, List.of(rows));
      }
      RowFilters.refuse(table, "FOR SYSTEM_TIME");
      String versions =
          new FeedBinder(binder)
              .versions(table, source.period(), binder.bind(source.times(), new Scope(null)));
      return From.of(
          "(" + versions + ") AS " + alias,
          List.of(range(table, exposed, column -> alias + "." + column.storage(), "")));
    }
    Catalog catalog = binder.context.catalog();
    Catalog.Found found = catalog.resolve(name, binder.database);
    if (found != null && found.entity() instanceof Entity.Routine view && view.type().equals("V")) {
      if (!source.period().isEmpty()) {
        throw new Refusal("FOR SYSTEM_TIME on a view");
      }
      return derived(
          binder.routine(view.definition(), found.database(), List.of()).asTable(), exposed, false);
    }
    Database home = catalog.home(name, binder.database);
    Relation system =
        home == null
            ? null
            : SystemViews.read(name, home, binder.context, soughtObject(where, exposed));
    if (system == null) {
      throw Binder.missing(name);
    }
    return derived(system, exposed, true);
  }

  /** The one object that a WHERE clause asks a catalog view about, if it plainly says so. */
  private @Nullable Long soughtObject(@Nullable Expr where, String exposed) {
    if (!(where instanceof Expr.Op op)) {
      return null;
    }
    if (op.name().equals("AND")) {
      return op.operands().stream()
          .map(operand -> soughtObject(operand, exposed))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
    if (!op.name().equals("=")
        || !(op.operands().get(0) instanceof Expr.ColumnRef column)
        || !column.name().last().equalsIgnoreCase("object_id")
        || !(column.name().schema().isEmpty()
            || column.name().schema().equalsIgnoreCase(exposed))) {
      return null;
    }
    Expr other = op.operands().get(1);
    Predicate<Expr> plain = expr -> expr instanceof Expr.Var || expr instanceof Expr.Literal;
    if (!plain.test(other)
        && !(other instanceof Expr.Call call && call.arguments().stream().allMatch(plain))) {
      return null;
    }
    Value value = binder.scalar(other);
    return value.isNull() ? Long.valueOf(0) : value.constant() instanceof Long id ? id : null;
  }

  /** The columns of a table, each read from wherever {@code place} says. */
  Range range(Table table, String name, Function<Column, String> place, String rowId) {
    List<Range.Entry> stored =
        table.stored().stream()
            .map(
                column ->
                    new Range.Entry(
                        column.name(),
                        Value.column(place.apply(column), column.type(), column.nullable()),
                        column.hidden(),
                        column))
            .toList();
    List<Range.Entry> entries = new ArrayList<>(stored);
    for (int i = 0; i < table.columns.size(); i++) {
      Column column = table.columns.get(i);
      if (column.computed() != null) {
        Value value =
            binder
                .inside(table.isPrivate() ? binder.database : table.database, Map.of())
                .bind(column.computed(), new Scope(null, List.of(Range.of(table.name(), stored))));
        entries.add(
            i,
            new Range.Entry(
                column.name(), value.at(value.sql()).ranked(Value.Rank.COLUMN), false, column));
      }
    }
    return new Range(
        name,
        name.equalsIgnoreCase(table.name()) ? table.schema() : "",
        entries,
        rowId.isEmpty() ? null : table,
        rowId,
        false);
  }

  private Relation invocation(Source.Invocation call, Scope scope) {
    String builtIn = call.name().toString().toUpperCase(Locale.ROOT);
    Functions.refuseIfNewer(builtIn);
    if (builtIn.equals("OPENJSON")) {
      return openJson(call, binder.bind(call.arguments(), scope));
    }
    if (builtIn.equals("STRING_SPLIT")) {
      Functions.checkCount(builtIn, call.arguments().size(), 2, 2);
      List<Value> texts =
          binder.bind(call.arguments(), scope).stream()
              .map(value -> Strings.text(value, binder.database.collation))
              .toList();
      return Relation.select(
          List.of(
              new Relation.Output(
                  "value", texts.get(0).map("piece", texts.get(0).type().varying()), null)),
          " FROM string_to_table("
              + texts.get(0).text()
              + ", "
              + texts.get(1).text()
              + ") AS piece");
    }
    Catalog.Found found = binder.context.catalog().resolve(call.name(), binder.database);
    if (found != null && found.entity() instanceof Entity.ChangeFunction function) {
      checkCount(call, 3);
      return new FeedBinder(binder)
          .changes(found.database(), function, binder.bind(call.arguments(), scope));
    }
    if (found == null
        || !(found.entity() instanceof Entity.Routine routine)
        || !routine.type().equals("IF")) {
      if (call.name().schema().equalsIgnoreCase("sys")) {
        throw new Refusal("the function " + call.name());
      }
      throw Binder.missing(call.name());
    }
    List<Command.Parameter> parameters = routine.definition().parameters();
    checkCount(call, parameters.size());
    List<Value> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(
          binder.bind(
              argument instanceof Expr.Default
                  ? requireNonNullElse(parameters.get(arguments.size()).initial(), Expr.NULL)
                  : argument,
              scope));
    }
    return binder.routine(routine.definition(), found.database(), arguments);
  }

  private static void checkCount(Source.Invocation call, int wanted) {
    if (call.arguments().size() < wanted) {
      throw SqlError.compile(
          313,
          "An insufficient number of arguments were supplied for the procedure or function %s.",
          call.name());
    }
    if (call.arguments().size() > wanted) {
      throw SqlError.compile(
          8144, "Procedure or function %s has too many arguments specified.", call.name());
    }
  }

  private Relation openJson(Source.Invocation call, List<Value> arguments) {
    Functions.checkCount("OPENJSON", arguments.size(), 1, 2);
    String document =
        arguments.size() > 1
            ? Json.at(Json.document(arguments.get(0)), arguments.get(1))
            : Json.document(arguments.get(0));
    Collation collation =
        arguments.get(0).kind().isText()
            ? arguments.get(0).type().collation()
            : binder.database.collation;
    List<Relation.Output> outputs = new ArrayList<>();
    for (Source.JsonColumn column : call.with()) {
      String json =
          column.path() == null
              ? "(element -> " + Wire.quote(column.name()) + ")"
              : Json.at("element", column.path());
      outputs.add(
          new Relation.Output(
              column.name(),
              Json.read(json, SqlType.named(column.type(), 1, collation), column.asJson()),
              null));
    }
    if (!outputs.isEmpty()) {
      // OFFSET keeps PostgreSQL from parsing the document again for each use of a column.
      return Relation.select(
          outputs,
          " FROM json_array_elements(tsql.json_rows(" + document + ")) AS element OFFSET 0");
    }
    outputs.add(
        new Relation.Output(
            "key",
            Value.computed("k", SqlType.sized(Kind.NVARCHAR, 4000).collate(Collation.BINARY))
                .ranked(Value.Rank.COLUMN),
            null));
    outputs.add(
        new Relation.Output(
            "value", Value.computed("v #>> '{}'", SqlType.LONG_TEXT.collate(collation)), null));
    outputs.add(
        new Relation.Output(
            "type",
            Value.computed(
                "array_position('{null,string,number,boolean,array,object}'::text[], json_typeof(v)) - 1",
                SqlType.INT),
            null));
    return Relation.select(
        outputs,
        " FROM (SELECT * FROM json_each(CASE WHEN json_typeof(%1$s) = 'object' THEN %1$s END) UNION ALL SELECT (i - 1)::text, e FROM json_array_elements(CASE WHEN json_typeof(%1$s) = 'array' THEN %1$s END) WITH ORDINALITY AS a(e, i)) AS members(k, v)"
            .formatted(document));
  }
}
