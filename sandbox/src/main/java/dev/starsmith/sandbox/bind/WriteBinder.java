package dev.starsmith.sandbox.bind;

import static java.util.Objects.requireNonNull;

import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Collations;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Dml;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Query;
import dev.starsmith.sandbox.syntax.Source;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds one INSERT, UPDATE, DELETE or MERGE, with its OUTPUT clause and its change feeds. */
public final class WriteBinder {
  private final Binder binder;
  private final Dml dml;
  private final @Nullable Scope outer;
  private final Set<Integer> assigned = new HashSet<>();

  public WriteBinder(Context context, Dml dml) {
    this.binder = new Binder(context);
    this.dml = dml;
    this.outer = binder.queries.with(dml.with(), null);
  }

  public Write bind() {
    return switch (dml.verb()) {
      case INSERT -> insert();
      case MERGE -> merge();
      default -> change();
    };
  }

  private Table target() {
    Name name = dml.target().name();
    if (binder.findTable(name) == null
        && (binder.context.catalog().resolve(name, binder.database) != null
            || (outer != null && outer.cte(name.toString()) != null))) {
      throw new Refusal(dml.verb() + " into " + name + ", which is not a table");
    }
    return binder.table(name);
  }

  private Write insert() {
    Table table = target();
    RowWriter writer = new RowWriter(binder, table);
    Query rows = dml.rows();
    if (rows == null) {
      return finish(writer.insert(List.of(), List.of(), ""), table, List.of());
    }
    if (!(rows.body() instanceof Query.Constructor constructor)) {
      return insert(binder.queries.query(rows, outer));
    }
    List<Column> columns =
        writer.targets(dml.actions().get(0).columns(), constructor.rows().get(0).size());
    return insert(
        binder.queries.rows(
            constructor.rows().stream()
                .map(row -> values(writer, columns, row, new Scope(outer)))
                .toList()));
  }

  /** Binds the INSERT with these rows in the place of its own. */
  public Write insert(Relation rows) {
    Table table = target();
    RowWriter writer = new RowWriter(binder, table);
    List<Column> columns = writer.targets(dml.actions().get(0).columns(), rows.outputs().size());
    return finish(
        writer.insert(
            columns,
            rows.values("s"),
            " FROM "
                + rows.as("s")
                + (dml.top() == null ? "" : " LIMIT " + binder.queries.count(dml.top(), outer))),
        table,
        List.of());
  }

  private List<Value> values(RowWriter writer, List<Column> columns, List<Expr> row, Scope scope) {
    return IntStream.range(0, row.size())
        .mapToObj(
            i ->
                row.get(i) instanceof Expr.Default
                    ? writer.fallback(columns.get(i))
                    : binder.bind(row.get(i), scope))
        .toList();
  }

  private String assignments(Table table, Range target, Dml.Action action, Scope scope) {
    List<Column> columns = new ArrayList<>();
    for (String name : action.columns()) {
      Column column = new Scope(null, List.of(target)).resolve(Name.of(name)).origin();
      if (column == null) {
        throw SqlError.compile(
            4406,
            "Update or insert of view or function '%s' failed because it contains a derived or constant field.",
            target.name());
      }
      columns.add(column);
      assigned.add(column.id());
    }
    RowWriter writer = new RowWriter(binder, table);
    return writer.assignments(columns, values(writer, columns, action.values(), scope));
  }

  /** The item of a FROM clause that an UPDATE or DELETE means, by its exposed name. */
  private @Nullable String exposedTarget(@Nullable Source source, boolean byAlias) {
    Name name = dml.target().name();
    if (source instanceof Source.Join join) {
      String left = exposedTarget(join.left(), byAlias);
      return left != null ? left : exposedTarget(join.right(), byAlias);
    }
    if (source instanceof Source.Derived derived) {
      return derived.alias().equalsIgnoreCase(name.toString()) ? derived.alias() : null;
    }
    if (!(source instanceof Source.Named named)) {
      return null;
    }
    boolean same =
        named.name().toString().equalsIgnoreCase(name.toString())
            || (binder.findTable(name) != null
                && binder.findTable(name) == binder.findTable(named.name()));
    if (named.alias().isEmpty()) {
      return same ? named.name().last() : null;
    }
    return (byAlias ? named.alias().equalsIgnoreCase(name.toString()) : same)
        ? named.alias()
        : null;
  }

  private Write change() {
    String found = exposedTarget(dml.from(), true);
    found = found != null ? found : exposedTarget(dml.from(), false);
    Source source =
        dml.from() == null
            ? dml.target()
            : found == null ? new Source.Join("CROSS", dml.target(), dml.from(), null) : dml.from();
    String exposed = found == null ? dml.target().name().last() : found;
    binder.wantRowIds = true;
    SourceBinder.From from = binder.sources.bind(source, outer, null);
    binder.wantRowIds = false;
    Range target =
        from.ranges().stream()
            .filter(range -> range.name().equalsIgnoreCase(exposed))
            .findFirst()
            .orElseThrow();
    Table table = target.base();
    if (table == null) {
      throw new Refusal(
          dml.verb() + " through " + exposed + ", which does not show the rows of one table");
    }
    Scope scope = new Scope(outer, from.ranges());
    String where = dml.where() == null ? "true" : binder.bind(dml.where(), scope).sql();
    if (dml.top() != null) {
      where +=
          " AND "
              + target.rowId()
              + " = ANY (ARRAY(SELECT "
              + target.rowId()
              + " FROM "
              + from.sql()
              + " WHERE "
              + where
              + " LIMIT "
              + binder.queries.count(dml.top(), outer)
              + "))";
    }
    // A target that is only inner-joined is changed directly; any other is found by its row ids.
    String changed =
        table.storage() + " AS " + target.rowId().substring(0, target.rowId().indexOf('.'));
    List<String> others = new ArrayList<>(from.leaves());
    List<String> conditions = new ArrayList<>(from.conditions());
    conditions.add(where);
    if (!others.remove(changed)) {
      changed = table.storage() + " AS target";
      conditions.add("target.ctid = " + target.rowId());
    }
    boolean update = dml.verb() == Dml.Verb.UPDATE;
    String sql =
        (update
                ? "UPDATE " + changed + assignments(table, target, dml.actions().get(0), scope)
                : "DELETE FROM " + changed)
            + (others.isEmpty() ? "" : (update ? " FROM " : " USING ") + String.join(", ", others))
            + " WHERE "
            + String.join(" AND ", conditions);
    return finish(sql, table, from.ranges().stream().filter(range -> range != target).toList());
  }

  private Write merge() {
    if (dml.top() != null) {
      throw new Refusal("MERGE with TOP");
    }
    Table table = target();
    SourceBinder.From into = binder.sources.bind(dml.target(), null, null);
    SourceBinder.From using = binder.sources.bind(requireNonNull(dml.from()), outer, null);
    Scope both = new Scope(outer, into.ranges());
    both.ranges.addAll(using.ranges());
    StringBuilder sql =
        new StringBuilder(
            "MERGE INTO "
                + into.sql()
                + " USING "
                + using.sql()
                + " ON "
                + binder.bind(requireNonNull(dml.where()), both).sql());
    for (Dml.Action action : dml.actions()) {
      Scope scope =
          action.when() == Dml.When.MATCHED
              ? both
              : new Scope(outer, (action.when() == Dml.When.NOT_MATCHED ? using : into).ranges());
      sql.append(" WHEN ").append(action.when().name().replace('_', ' '));
      if (action.condition() != null) {
        sql.append(" AND ").append(binder.bind(action.condition(), scope).sql());
      }
      sql.append(" THEN ").append(action.verb());
      if (action.verb() == Dml.Verb.UPDATE) {
        sql.append(assignments(table, into.ranges().get(0), action, scope));
      } else if (action.verb() == Dml.Verb.INSERT) {
        RowWriter writer = new RowWriter(binder, table);
        List<Column> columns = writer.targets(action.columns(), action.values().size());
        Map<Column, String> row =
            writer.inserted(columns, values(writer, columns, action.values(), scope));
        sql.append(RowWriter.names(row))
            .append(" VALUES (")
            .append(String.join(", ", row.entrySet().stream().map(RowWriter::uniform).toList()))
            .append(')');
      }
    }
    return finish(sql.toString(), table, using.ranges().stream().map(Range::optional).toList());
  }

  /** Adds what follows from the changed rows: feeds and OUTPUT. */
  private Write finish(String sql, Table table, List<Range> others) {
    if (!table.isPrivate() && SystemViews.temporalType(table) == 1) {
      throw SqlError.compile(13559, "Cannot change rows in a temporal history table '%s'.", table);
    }
    boolean identity = sql.contains("nextval('" + table.sequence() + "')");
    List<String> followers =
        binder.context.dry()
            ? new ArrayList<>()
            : new FeedWriter(table, binder.context, assigned).statements();
    Dml.Output output = dml.output();
    if (followers.isEmpty() && output == null) {
      return new Write(sql, dml.verb(), table, null, List.of(), false, identity);
    }
    String verb = dml.verb() == Dml.Verb.MERGE ? "merge_action()" : "'" + dml.verb() + "'::text";
    List<String> returned = new ArrayList<>();
    if (!followers.isEmpty()) {
      returned.add(verb + " AS verb, nextval('tsql.changes') AS step");
      table
          .stored()
          .forEach(
              column ->
                  returned.add(
                      "old.%1$s AS o%2$s, new.%1$s AS n%2$s"
                          .formatted(column.storage(), column.id())));
    }
    Relation rows =
        output == null ? null : Relation.select(outputs(output, table, others, verb), "");
    if (rows != null) {
      returned.add(Relation.list(rows.outputs().stream().map(Relation.Output::value).toList()));
    }
    Table into = output == null || output.into() == null ? null : outputTable(output.into());
    if (into != null && output != null && rows != null) {
      RowWriter writer = new RowWriter(binder, into);
      followers.add(
          writer.insert(
              writer.targets(output.columns(), rows.outputs().size()),
              rows.values("d"),
              " FROM d"));
    }
    StringBuilder all =
        new StringBuilder("WITH d AS (" + sql + " RETURNING " + String.join(", ", returned) + ")");
    for (String follower : followers) {
      all.append(", ").append(binder.alias()).append(" AS (").append(follower).append(')');
    }
    boolean counted = rows == null || into != null;
    return new Write(
        all
            + " SELECT "
            + (rows == null || counted ? "count(*)" : Relation.list(rows.values("d")))
            + " FROM d",
        dml.verb(),
        table,
        into,
        rows == null || counted ? List.of() : rows.fields(),
        counted,
        identity);
  }

  private List<Relation.Output> outputs(
      Dml.Output output, Table table, List<Range> others, String verb) {
    Scope scope = new Scope(null, others);
    if (dml.verb() != Dml.Verb.DELETE) {
      scope.ranges.add(
          binder
              .sources
              .range(table, "inserted", column -> "new." + column.storage(), "")
              .optional());
    }
    if (dml.verb() != Dml.Verb.INSERT) {
      scope.ranges.add(
          binder
              .sources
              .range(table, "deleted", column -> "old." + column.storage(), "")
              .optional());
    }
    if (dml.verb() == Dml.Verb.MERGE) {
      scope.ranges.add(
          Range.of(
              "",
              List.of(
                  new Range.Entry(
                      "$action",
                      Value.computed(
                          verb,
                          SqlType.sized(Kind.NVARCHAR, 10).collate(binder.database.collation)),
                      true,
                      null))));
    }
    if (output.items().stream().anyMatch(item -> item.value() instanceof Expr.Scalar)) {
      throw SqlError.compile(10705, "Subqueries are not allowed in the OUTPUT clause.");
    }
    List<Relation.Output> outputs = binder.queries.items(output.items(), scope);
    if (output.into() == null) {
      outputs.forEach(item -> Collations.settled(item.value(), "SELECT"));
    }
    return outputs;
  }

  private Table outputTable(Name name) {
    Table table = binder.table(name);
    if (table.constraints.stream().anyMatch(rule -> rule.type().equals("F"))
        || !table.database.referencesTo(table).isEmpty()) {
      throw SqlError.compile(
          332,
          "The target table '%s' of the OUTPUT INTO clause cannot be on either side of a (primary key, foreign key) relationship.",
          name);
    }
    if (table.constraints.stream().anyMatch(rule -> rule.type().equals("C") && rule.enabled())) {
      throw SqlError.compile(
          333,
          "The target table '%s' of the OUTPUT INTO clause cannot have any enabled check constraints or any enabled rules.",
          name);
    }
    if (table.history != 0
        || table.trackedFrom >= 0
        || !table.database.capturesOf(table).isEmpty()) {
      throw new Refusal("OUTPUT INTO a table with a change feed");
    }
    return table;
  }
}
