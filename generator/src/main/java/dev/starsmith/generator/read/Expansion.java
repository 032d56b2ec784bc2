package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Clock;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes out what one table implies for another: the columns behind a reference in a grain, the
 * durable keys that references store, and the indexes that {@code by} needs. A model that has them
 * written out, as a manifest does, stays as it is.
 */
final class Expansion {
  private final Diagnostics diagnostics;
  private final Map<String, Table> dimensions = new HashMap<>();
  private final Map<String, List<Reference>> foundBy = new HashMap<>();
  private final Set<String> ids = new HashSet<>();

  /**
   * A part of a business key, and how to find it for a row {@code o} that has only the surrogate.
   */
  private record Part(
      String name,
      SqlType type,
      @Nullable String collation,
      String inStoredRow,
      @Nullable String renamedFrom) {}

  private Expansion(List<Table> tables, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    for (Table table : tables) {
      ids.add(SqlName.fold(table.id()));
      if (!table.kind().isFact()) {
        dimensions.put(SqlName.fold(table.name()), table);
      }
      for (Reference reference : table.references()) {
        if (!reference.by().isEmpty()) {
          foundBy
              .computeIfAbsent(
                  SqlName.fold(reference.dimension().text()), name -> new ArrayList<>())
              .add(reference);
        }
      }
    }
  }

  static List<Table> of(List<Table> tables, Diagnostics diagnostics) {
    Expansion expansion = new Expansion(tables, diagnostics);
    return tables.stream().map(expansion::expanded).map(Spellings::ofStoredColumns).toList();
  }

  private @Nullable Table dimension(Reference reference) {
    return dimensions.get(SqlName.fold(reference.dimension().text()));
  }

  private Table expanded(Table table) {
    List<Located> key = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Located part : table.key()) {
      Optional<Reference> reference = table.reference(part.text());
      if (table.kind().isFact() && reference.isPresent() && table.column(part.text()).isEmpty()) {
        for (Column column : businessKey(table, reference.get(), part.span())) {
          columns.add(column);
          key.add(new Located(column.name(), part.span()));
        }
      } else {
        key.add(part);
      }
    }
    columns.addAll(table.columns());
    boolean isViewNameTaken =
        table.kind() == Kind.DIMENSION && ids.contains(SqlName.fold(table.id() + "Current"));
    return table.with(
        key,
        columns,
        table.references().stream().map(this::withDurableKey).toList(),
        table.physical().with(indexes(table)),
        isViewNameTaken ? table.layout().withoutView() : table.layout());
  }

  private Reference withDurableKey(Reference reference) {
    Table dimension = dimension(reference);
    return dimension != null && dimension.layout().hasDurableKey()
        ? reference.withDurableColumn(Role.DURABLE_KEY.defaultName(reference.name()))
        : reference;
  }

  /** The columns that hold a reference's business key. None if other rules report a mistake. */
  private List<Column> businessKey(Table table, Reference reference, Span span) {
    Table dimension = dimension(reference);
    if (dimension == null) {
      return List.of();
    }
    if (dimension.kind() == Kind.JUNK) {
      diagnostics.error(
          "conflict",
          span,
          table.label()
              + ": its grain cannot name '"
              + reference.name()
              + "', since a junk dimension's values may be NULL",
          "store those values as columns, with a `from` that replaces NULL, and name them");
      return List.of();
    }
    List<UserSql> from = reference.reads(dimension);
    Clock clock = dimension.layout().clock();
    String key = new SqlName(reference.column()).of("o");
    if (clock != null) {
      UserSql time = UserSql.columnOrExpression(clock.keyOf(from.get(0).toString()));
      return List.of(
          stored(table, reference, new Part("Time", SqlType.INT, null, key, null), time));
    }
    if (dimension.kind() == Kind.CALENDAR) {
      String date =
          dimension.isKeyedByDate()
              ? key
              : lookUp(dimension, dimension.standardColumns().get(0), key);
      return List.of(
          stored(table, reference, new Part("Date", SqlType.DATE, null, date, null), from.get(0)));
    }
    List<Column> matched = reference.matched(dimension);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < Math.min(from.size(), matched.size()); i++) {
      Column own = matched.get(i);
      Part part =
          new Part(
              own.name(),
              own.type(),
              own.collation(),
              lookUp(dimension, own.name(), key),
              own.renamedFrom());
      columns.add(stored(table, reference, part, from.get(i)));
    }
    return columns;
  }

  private static String lookUp(Table dimension, String column, String key) {
    return "(SELECT %s FROM %s AS d WHERE %s = %s)"
        .formatted(
            new SqlName(column).of("d"),
            dimension.object(),
            dimension.nameOf(Role.KEY).of("d"),
            key);
  }

  private static Column stored(Table table, Reference reference, Part part, UserSql from) {
    String renamed =
        Objects.requireNonNullElse(reference.renamedFrom(), reference.name())
            + "_"
            + Objects.requireNonNullElse(part.renamedFrom(), part.name());
    return new Column(
        reference.name() + "_" + part.name(),
        part.type(),
        null,
        from,
        table.scd(),
        false,
        false,
        null,
        part.collation(),
        null,
        null,
        reference.renamedFrom() == null && part.renamedFrom() == null ? null : renamed,
        table.isAdopted() ? UserSql.columnOrExpression(part.inStoredRow()) : null,
        reference.span());
  }

  private List<Physical.ExtraIndex> indexes(Table table) {
    List<Physical.ExtraIndex> indexes = new ArrayList<>(table.physical().indexes());
    if (table.kind() != Kind.DIMENSION) {
      return indexes;
    }
    for (Reference reference : foundBy.getOrDefault(SqlName.fold(table.name()), List.of())) {
      List<String> names = reference.matched(table).stream().map(Column::name).toList();
      SqlName name = SqlName.derived("IX_" + table.id() + "_By_" + String.join("_", names));
      if (names.size() == reference.by().size()
          && indexes.stream().noneMatch(index -> name.matches(index.name()))) {
        indexes.add(
            new Physical.ExtraIndex(name.text(), reference.by(), List.of(), reference.span()));
      }
    }
    return indexes;
  }
}
