package dev.starsmith.sandbox.admin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.bind.Relation;
import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Constraint;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Index;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds columns, indexes and constraints to a new table or to a copy of one, then applies them. */
public final class TableBuilder {
  private static final int MOST_COLUMNS = 1024;
  private static final int MOST_KEY_COLUMNS = 32;

  public final Table table;

  private final Frame frame;
  private final Binder binder;
  private final boolean fresh;
  private final List<Runnable> steps = new ArrayList<>();
  private Ddl.@Nullable Place place;

  private TableBuilder(Frame frame, Table table, boolean fresh) {
    this.frame = frame;
    this.binder = new Binder(frame);
    this.table = table;
    this.fresh = fresh;
  }

  static TableBuilder altering(Frame frame, Table table) {
    return new TableBuilder(frame, table.copy(), false);
  }

  static TableBuilder creating(Frame frame, Name name) {
    if (name.isTemporary() || name.isVariable()) {
      frame.privateTable(name.last());
      if (name.isTemporary() && name.last().length() > 116) {
        throw SqlError.compile(
            193,
            "The object or column name starting with '%s' is too long. The maximum length is 116 characters.",
            name.last());
      }
      return new TableBuilder(
          frame, new Table(Catalog.nextId(), frame.catalog().tempdb, "", name.last()), true);
    }
    Database database = Definitions.home(frame, name);
    return new TableBuilder(
        frame,
        new Table(Catalog.nextId(), database, Definitions.schema(database, name), name.last()),
        true);
  }

  public static TableBuilder define(Frame frame, Name name, Ddl.Elements elements) {
    return creating(frame, name).add(elements, true);
  }

  /** The table of a SELECT INTO. */
  public static TableBuilder shaped(Frame frame, Name name, Relation rows) {
    TableBuilder builder = creating(frame, name);
    for (Relation.Output output : rows.outputs()) {
      if (output.name().isEmpty()) {
        throw SqlError.compile(
            1038,
            "An object or column name is missing or empty. For SELECT INTO statements, verify each column has a name.");
      }
      Column origin = output.origin();
      boolean identity =
          origin != null
              && rows.outputs().stream().filter(other -> origin.equals(other.origin())).count()
                  == 1;
      builder.add(
          new Column(
              builder.nextColumn(),
              output.name(),
              output.value().type(),
              output.value().nullable(),
              origin != null && identity ? origin.identity() : null,
              null,
              0,
              false));
    }
    return builder;
  }

  /** Says where a new table lies, before its columns are added. */
  TableBuilder on(Ddl.@Nullable Place given) {
    place = given;
    return this;
  }

  int nextColumn() {
    return ++table.lastColumnId;
  }

  void run(String sql) {
    steps.add(() -> frame.backend().run(sql));
  }

  /** Puts the table in the catalog and makes the changes in PostgreSQL. */
  public Table apply() {
    if (fresh && table.isPrivate() && frame.ownsTemporary(table.name())) {
      throw SqlError.of(
          2714, "There is already an object named '%s' in the database.", table.name());
    }
    frame.store(table);
    if (fresh) {
      frame.backend().run(Layout.createBare(table));
    }
    steps.forEach(Runnable::run);
    return table;
  }

  void add(Column column) {
    if (table.find(column.name()) != null) {
      throw SqlError.of(
          2705,
          "Column names in each table must be unique. Column name '%s' in table '%s' is specified more than once.",
          column.name(),
          table);
    }
    if (column.identity() != null && table.first(other -> other.identity() != null) != null) {
      throw SqlError.of(
          2744,
          "Multiple identity columns specified for table '%s'. Only one identity column per table is allowed.",
          table);
    }
    if (table.columns.size() >= MOST_COLUMNS) {
      throw SqlError.of(
          1702,
          "CREATE TABLE failed because column '%s' in table '%s' exceeds the maximum of 1024 columns.",
          column.name(),
          table);
    }
    table.columns.add(column);
  }

  SqlType type(Ddl.ColumnDef column) {
    Collation collation =
        column.collation() != null
            ? binder.collation(column.collation())
            : table.isVariable() ? frame.database().collation : table.database.collation;
    SqlType type = SqlType.named(requireNonNull(column.type()), 1, collation);
    if (column.collation() != null && !type.kind().isText()) {
      throw SqlError.compile(447, "Expression type %s is invalid for COLLATE clause.", type.kind());
    }
    return type;
  }

  TableBuilder add(Ddl.Elements elements, boolean check) {
    int first = table.columns.size();
    for (Ddl.ColumnDef column : elements.columns()) {
      boolean key =
          elements.keys().stream()
              .anyMatch(
                  index ->
                      index.role() == Ddl.Role.PRIMARY_KEY
                          && index.columns().stream().anyMatch(column.name()::equalsIgnoreCase));
      SqlType type = column.computed() == null ? type(column) : SqlType.INT;
      boolean nullable =
          column.nullable() != null
              ? column.nullable()
              : !key
                  && column.identity() == null
                  && column.generated() == 0
                  && type.kind() != Kind.TIMESTAMP
                  && !new Expr.TypeName("sysname", List.of()).equals(column.type());
      if (column.identity() != null
          && (nullable || !(type.kind().isInteger() || type.kind().isDecimal()))) {
        throw SqlError.of(
            2749,
            "Identity column '%s' must be of an integer data type, and constrained to be nonnullable.",
            column.name());
      }
      add(
          new Column(
              nextColumn(),
              column.name(),
              type,
              nullable,
              column.identity(),
              null,
              column.generated(),
              column.hidden()));
    }
    // A computed column may use columns that are defined after it.
    for (int i = 0; i < elements.columns().size(); i++) {
      Expr computed = elements.columns().get(i).computed();
      if (computed != null) {
        Column column = table.columns.get(first + i);
        Value value = binder.over(table, computed, new HashSet<>());
        table.columns.set(
            first + i,
            new Column(
                column.id(),
                column.name(),
                value.type(),
                value.nullable() && column.nullable(),
                null,
                computed,
                0,
                false));
      }
    }
    if (!fresh) {
      table.columns.stream()
          .skip(first)
          .filter(Column::isStored)
          .forEach(column -> extend(column, elements));
    }
    table.location = new Spaces(frame, table.database).locate(table, place);
    boolean clustered =
        elements.keys().stream().anyMatch(key -> Boolean.TRUE.equals(key.clustered()));
    elements.keys().forEach(key -> index(key, clustered));
    elements.rules().forEach(rule -> rule(rule, check));
    return this;
  }

  /** Adds a column to a table that may have rows. */
  private void extend(Column column, Ddl.Elements elements) {
    String fill =
        column.identity() != null
            ? "nextval('" + table.sequence() + "')"
            : column.type().kind() == Kind.TIMESTAMP
                ? "int8send(nextval('" + table.database.rowVersions() + "'))"
                : "";
    for (Ddl.Rule rule : elements.rules()) {
      if (rule instanceof Ddl.DefaultValue fallback
          && fallback.column().equalsIgnoreCase(column.name())
          && (fallback.withValues() || !column.nullable())) {
        fill =
            Casts.convert(binder.scalar(fallback.value()), column.type(), Casts.Mode.STORE, 0)
                .sql();
      }
    }
    if (fill.isEmpty() && !column.nullable()) {
      steps.add(
          () -> {
            if (frame.backend().number("SELECT 1 FROM " + table.storage() + " LIMIT 1") > 0) {
              throw SqlError.of(
                  4901,
                  "ALTER TABLE only allows columns to be added that can contain nulls, or have a DEFAULT definition specified. Column '%s' cannot be added to non-empty table '%s'.",
                  column.name(),
                  table.name());
            }
          });
    }
    if (column.identity() != null) {
      run(Layout.sequence(table, column));
    }
    run(
        "ALTER TABLE "
            + table.storage()
            + " ADD COLUMN "
            + Layout.column(column)
            + (fill.isEmpty()
                ? ""
                : " DEFAULT "
                    + fill
                    + ";ALTER TABLE "
                    + table.storage()
                    + " ALTER COLUMN "
                    + column.storage()
                    + " DROP DEFAULT"));
    if (column.identity() != null) {
      run(Layout.own(table, column));
    }
  }

  private Column keyColumn(String name) {
    return keyColumn(table, name);
  }

  static Column keyColumn(Table table, String name) {
    Column column = table.find(name);
    if (column == null) {
      throw SqlError.of(1911, "Column name '%s' does not exist in the target table or view.", name);
    }
    return column;
  }

  /** Registers a constraint's name, making one up if it has none. */
  private String name(String given, String type, int id) {
    String name =
        given.isEmpty()
            ? String.format(Locale.ROOT, "%s__%.8s__%08X", type, table.name(), id)
            : given;
    if (!table.isPrivate() || !given.isEmpty()) {
      steps.add(
          () ->
              table.database.put(
                  frame.journal(), new Entity.Part(id, table.schema(), name, type, table.id())));
    }
    return name;
  }

  void index(Ddl.Key key, boolean otherIsClustered) {
    boolean primary = key.role() == Ddl.Role.PRIMARY_KEY;
    boolean columnstore = key.role() == Ddl.Role.COLUMNSTORE;
    boolean hasClustered = table.index(Index::isClustered) != null;
    boolean clustered =
        key.clustered() != null ? key.clustered() : primary && !hasClustered && !otherIsClustered;
    if (primary && !table.primaryKey().isEmpty()) {
      throw SqlError.of(1779, "Table '%s' already has a primary key defined on it.", table.name());
    }
    if (clustered && hasClustered) {
      throw SqlError.of(
          columnstore ? 35372 : 1902,
          "Cannot create more than one clustered index on table '%s'.",
          table);
    }
    if (table.index(other -> other.name().equalsIgnoreCase(key.name())) != null) {
      throw SqlError.of(
          1913,
          "The operation failed because an index or statistics with name '%s' already exists on table '%s'.",
          key.name(),
          table);
    }
    List<Column> keys =
        columnstore ? List.of() : key.columns().stream().map(this::keyColumn).toList();
    List<Column> included =
        columnstore && clustered
            ? table.columns
            : (columnstore ? key.columns() : key.included()).stream().map(this::keyColumn).toList();
    checkIndexColumns(key, keys, included, clustered);
    Set<Integer> filtered = new HashSet<>();
    String filter = "";
    if (key.filter() != null) {
      if (clustered || !isSimpleFilter(key.filter())) {
        throw SqlError.compile(
            10735,
            "Incorrect WHERE clause for filtered index '%s' on table '%s'.",
            key.name(),
            table);
      }
      filter = Casts.indexable(binder.over(table, key.filter(), filtered));
      steps.add(() -> frame.requireIndexOptions("CREATE INDEX"));
    }
    int id = Catalog.nextId();
    int number =
        clustered ? 1 : 1 + table.indexes.stream().mapToInt(Index::number).reduce(1, Math::max);
    String name =
        primary || key.role() == Ddl.Role.UNIQUE_CONSTRAINT
            ? name(key.name(), primary ? "PK" : "UQ", id)
            : key.name();
    String keySql =
        keys.stream()
            .map(
                column ->
                    column.computed() == null
                        ? column.storage()
                        : "("
                            + Casts.indexable(
                                binder.over(table, column.computed(), new HashSet<>()))
                            + ")")
            .collect(joining(", "));
    Index index =
        new Index(
            id,
            number,
            name,
            key.role(),
            keys.stream().map(Column::id).toList(),
            columnstore && clustered ? List.of() : included.stream().map(Column::id).toList(),
            filtered,
            key.filterText(),
            keySql,
            filter,
            new Spaces(frame, table.database).locate(table, key.place()));
    Spaces.requireAligned(table, index);
    if (clustered) {
      table.location = index.location();
    }
    int fixed =
        keys.stream()
            .map(Column::type)
            .filter(
                type -> type.kind().isPadded() || !(type.kind().isText() || type.kind().isBinary()))
            .mapToInt(SqlType::bytes)
            .sum();
    if (fixed > Layout.keyLimit(index)) {
      throw SqlError.of(
          1944,
          "Index '%s' was not created because the index key size is at least %d bytes. The key size cannot exceed %d bytes.",
          name,
          fixed,
          Layout.keyLimit(index));
    }
    table.indexes.add(index);
    if (!fresh && index.isUnique()) {
      steps.add(
          () -> {
            String duplicate = Layout.duplicateKey(frame.backend(), table, index);
            if (duplicate != null) {
              throw SqlError.of(
                  1505,
                  "The CREATE UNIQUE INDEX statement terminated because a duplicate key was found for the object name '%s' and the index name '%s'. The duplicate key value is %s.",
                  table,
                  name,
                  duplicate);
            }
          });
    }
    run(Layout.guard(table, index));
    run(index.create(table));
  }

  private void checkIndexColumns(
      Ddl.Key key, List<Column> keys, List<Column> included, boolean clustered) {
    if (keys.size() > MOST_KEY_COLUMNS) {
      throw SqlError.of(
          1904,
          "The index '%s' on table '%s' has %d columns in the key list. The maximum limit for index key column list is 32.",
          key.name(),
          table,
          keys.size());
    }
    if (Stream.concat(keys.stream(), included.stream()).distinct().count()
        < keys.size() + included.size()) {
      throw SqlError.of(1909, "Cannot use duplicate column names in index '%s'.", key.name());
    }
    for (Column column : keys) {
      if (column.type().isMax()) {
        throw SqlError.of(
            1919,
            "Column '%s' in table '%s' is of a type that is invalid for use as a key column in an index.",
            column.name(),
            table);
      }
      if (column.nullable() && key.role() == Ddl.Role.PRIMARY_KEY) {
        throw SqlError.of(
            8111,
            "Cannot define PRIMARY KEY constraint on nullable column in table '%s'.",
            table.name());
      }
    }
    for (Column column : included) {
      if (key.role() == Ddl.Role.COLUMNSTORE
          && ((column.type().isMax() && !(clustered && table.database.serverVersion() > 13))
              || column.type().kind() == Kind.TIMESTAMP
              || !column.isStored())) {
        throw SqlError.of(
            35343,
            "The statement failed. Column '%s' has a data type that cannot participate in a columnstore index.",
            column.name());
      }
    }
    if (clustered && !key.included().isEmpty()) {
      throw SqlError.of(10601, "Cannot specify included columns for a clustered index.");
    }
  }

  private static boolean isSimpleFilter(Expr filter) {
    if (!(filter instanceof Expr.Op op)) {
      return false;
    }
    Expr first = op.operands().get(0);
    return switch (op.name()) {
      case "AND" -> op.operands().stream().allMatch(TableBuilder::isSimpleFilter);
      case "NOT" ->
          first instanceof Expr.Op inner && inner.name().equals("IS NULL") && isSimpleFilter(inner);
      case "OR", "LIKE" -> false;
      default ->
          first instanceof Expr.ColumnRef
              && op.operands().stream()
                  .skip(1)
                  .noneMatch(
                      operand -> operand instanceof Expr.ColumnRef || operand instanceof Expr.Call);
    };
  }

  private void rule(Ddl.Rule rule, boolean check) {
    int id = Catalog.nextId();
    Constraint constraint;
    if (rule instanceof Ddl.DefaultValue fallback) {
      Column column = table.column(fallback.column());
      if (table.defaultOf(column) != null) {
        throw SqlError.of(1781, "Column already has a DEFAULT bound to it.");
      }
      Casts.implicit(binder.scalar(fallback.value()), column.type());
      constraint =
          new Constraint(
              id, name(rule.name(), "D", id), rule, List.of(column.id()), 0, List.of(), "", true);
    } else if (rule instanceof Ddl.Check condition) {
      Set<Integer> used = new HashSet<>();
      String sql = "CHECK (" + binder.over(table, condition.condition(), used).sql() + ")";
      constraint =
          new Constraint(
              id, name(rule.name(), "C", id), rule, List.copyOf(used), 0, List.of(), sql, true);
    } else if (table.isPrivate()) {
      return;
    } else {
      constraint = foreignKey((Ddl.ForeignKey) rule, id);
    }
    table.constraints.add(constraint);
    run(constraint.create(table, check));
  }

  private Constraint foreignKey(Ddl.ForeignKey key, int id) {
    boolean self =
        key.table().last().equalsIgnoreCase(table.name())
            && Definitions.schema(table.database, key.table()).equals(table.schema());
    Table target =
        self
            ? table
            : table.database.find(key.table().schema(), key.table().last()) instanceof Table found
                ? found
                : null;
    if (target == null) {
      throw SqlError.of(
          1767, "Foreign key '%s' references invalid table '%s'.", key.name(), key.table());
    }
    if (!key.actions().isEmpty()) {
      steps.add(
          () -> {
            if (table.history != 0
                || table.trackedFrom >= 0
                || !table.database.capturesOf(table).isEmpty()) {
              throw new Refusal("cascading foreign keys on a table with a change feed");
            }
          });
    }
    List<Column> own = key.columns().stream().map(this::keyColumn).toList();
    List<Column> referenced =
        key.referenced().isEmpty()
            ? target.primaryKey()
            : key.referenced().stream().map(target::column).toList();
    List<Integer> ids = referenced.stream().map(Column::id).toList();
    if (own.size() != ids.size()
        || target.index(
                index ->
                    index.isUnique()
                        && index.filterSql().isEmpty()
                        && Set.copyOf(index.keys()).equals(Set.copyOf(ids)))
            == null) {
      throw SqlError.of(
          1776,
          "There are no primary or candidate keys in the referenced table '%s' that match the referencing column list in the foreign key '%s'.",
          key.table(),
          key.name());
    }
    for (int i = 0; i < own.size(); i++) {
      if (!own.get(i).type().equals(referenced.get(i).type())) {
        throw SqlError.of(
            1778,
            "Column '%s.%s' is not the same data type as referencing column '%s.%s' in foreign key '%s'.",
            target,
            referenced.get(i).name(),
            table.name(),
            own.get(i).name(),
            key.name());
      }
    }
    Function<List<Column>, String> list =
        columns -> columns.stream().map(Column::storage).collect(joining(", ", " (", ")"));
    return new Constraint(
        id,
        name(key.name(), "F", id),
        key,
        own.stream().map(Column::id).toList(),
        target.id(),
        ids,
        "FOREIGN KEY"
            + list.apply(own)
            + " REFERENCES "
            + target.storage()
            + list.apply(referenced)
            + key.actions(),
        true);
  }
}
