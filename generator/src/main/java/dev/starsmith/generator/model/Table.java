package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dimension or a fact.
 *
 * @param key the business key or the grain
 * @param scd what a change does to a column that does not say; a fact's follows from its kind
 */
public record Table(
    String name,
    Kind kind,
    ObjectName object,
    @Nullable String description,
    @Nullable Source source,
    @Nullable Calendar calendar,
    @Nullable Period period,
    List<Located> key,
    Scd scd,
    List<Column> columns,
    List<Reference> references,
    List<Lag> lags,
    LoadRules rules,
    Physical physical,
    Layout layout,
    Map<Role, String> names,
    int unknownKey,
    boolean isAdopted,
    Span span) {

  /** The table's {@code TableName} in the control tables. */
  public String id() {
    return object.name().text();
  }

  /** For messages, such as {@code dimension 'Customer'}. */
  public String label() {
    String what = layout.isStaging() ? "staging table" : kind.isFact() ? "fact" : "dimension";
    return what + " '" + name + "'";
  }

  /** The key of the model under which it stands. */
  public String group() {
    return layout.isStaging() ? "staging" : kind.isFact() ? "facts" : "dimensions";
  }

  /** The view of its current rows, if it keeps others too. */
  public @Nullable ObjectName currentView() {
    boolean keepsOthers =
        kind == Kind.DIMENSION || (kind.isFact() && (isVersioned() || period != null));
    return keepsOthers && !layout.isViewNameTaken()
        ? new ObjectName(object.schema(), new SqlName(id() + "Current"))
        : null;
  }

  public Optional<Reference> reference(String referenceName) {
    return references.stream()
        .filter(each -> each.name().equalsIgnoreCase(referenceName))
        .findFirst();
  }

  /** The columns that a calendar or a clock has without being told. */
  public List<String> standardColumns() {
    Clock clock = layout.clock();
    return clock != null ? clock.columns() : calendar != null ? calendar.stored() : List.of();
  }

  public boolean isKeyedByDate() {
    return calendar != null && calendar.isKeyedByDate();
  }

  /** The type of its surrogate key, and of each reference to it. */
  public SqlType keyType() {
    Layout.Surrogate surrogate = layout.surrogate();
    return isKeyedByDate() ? SqlType.DATE : surrogate == null ? SqlType.INT : surrogate.type();
  }

  public SqlName nameOf(Role role) {
    return new SqlName(names.getOrDefault(role, role.defaultName(name)));
  }

  public Optional<Column> column(String columnName) {
    for (Column column : columns) {
      if (column.name().equalsIgnoreCase(columnName)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  public boolean isKey(Column column) {
    for (Located part : key) {
      if (part.text().equalsIgnoreCase(column.name())) {
        return true;
      }
    }
    return false;
  }

  public List<Column> keyColumns() {
    return key.stream().flatMap(part -> column(part.text()).stream()).toList();
  }

  public List<Column> valueColumns() {
    return columns.stream().filter(column -> !isKey(column)).toList();
  }

  /** Whether a change adds a row and keeps the old one. */
  public boolean isVersioned() {
    if (kind != Kind.DIMENSION) {
      return scd.opensVersion();
    }
    boolean hasValues = columns.size() > key.size() || !references.isEmpty();
    return hasValues
        ? valueColumns().stream().anyMatch(column -> column.scd().opensVersion())
            || references.stream().anyMatch(reference -> reference.scd().opensVersion())
        : scd.opensVersion();
  }

  public boolean isAggregated() {
    return columns.stream().anyMatch(column -> column.aggregate() != null);
  }

  public boolean isEffectiveDated() {
    return source != null && source.effective() != null;
  }

  /** The columns that Starsmith adds. */
  public List<Role> roles() {
    List<Role> roles = new ArrayList<>();
    if (kind.isFact() ? layout.surrogate() != null : !isKeyedByDate()) {
      roles.add(Role.KEY);
    }
    if (layout.hasDurableKey()) {
      roles.add(Role.DURABLE_KEY);
    }
    if (kind == Kind.REVISIONED) {
      roles.addAll(
          List.of(
              Role.REVISION, Role.IS_ACTIVE, Role.REVISED_AT, Role.RETIRED_AT, Role.LOAD_DATE_KEY));
    } else if (isVersioned()) {
      roles.addAll(List.of(Role.VALID_FROM, Role.VALID_TO, Role.IS_CURRENT));
    }
    if (kind == Kind.PERIODIC_SNAPSHOT) {
      roles.add(Role.PERIOD_DATE_KEY);
    }
    if (kind == Kind.DIMENSION) {
      roles.addAll(List.of(Role.IS_DELETED, Role.IS_INFERRED));
    }
    if (rules.compare() == LoadRules.Compare.HASH) {
      roles.add(Role.ROW_HASH);
    }
    if (kind != Kind.EXTERNAL) {
      roles.addAll(List.of(Role.CREATED_LOAD_ID, Role.UPDATED_LOAD_ID));
    }
    roles.removeAll(layout.without());
    return roles;
  }

  /** The names of all its columns, those that Starsmith adds included. */
  public List<String> storedNames() {
    List<String> stored = new ArrayList<>(standardColumns());
    roles().forEach(role -> stored.add(nameOf(role).text()));
    for (Column column : columns) {
      stored.add(column.name());
      if (column.scd().companionPrefix() != null && !isKey(column)) {
        stored.add(column.scd().companionPrefix() + column.name());
      }
    }
    for (Reference reference : references) {
      stored.add(reference.column());
      if (reference.durableColumn() != null) {
        stored.add(reference.durableColumn());
      }
    }
    lags.forEach(lag -> stored.add(lag.name()));
    return stored;
  }

  public Table with(Physical other) {
    return with(key, columns, references, other, layout);
  }

  public Table with(
      List<Located> newKey,
      List<Column> newColumns,
      List<Reference> newReferences,
      Physical newPhysical,
      Layout newLayout) {
    return new Table(
        name,
        kind,
        object,
        description,
        source,
        calendar,
        period,
        newKey,
        scd,
        newColumns,
        newReferences,
        lags,
        rules,
        newPhysical,
        newLayout,
        names,
        unknownKey,
        isAdopted,
        span);
  }

  /** The same table, with these names for those of its added columns that it does not name. */
  public Table named(Map<Role, String> usual) {
    Map<Role, String> all = new EnumMap<>(Role.class);
    roles().stream().filter(usual::containsKey).forEach(role -> all.put(role, usual.get(role)));
    all.putAll(names);
    return new Table(
        name,
        kind,
        object,
        description,
        source,
        calendar,
        period,
        key,
        scd,
        columns,
        references,
        lags,
        rules,
        physical,
        layout,
        all,
        unknownKey,
        isAdopted,
        span);
  }

  /** Whether each source row must be remembered, to know which group or key it belonged to. */
  public boolean keepsSourceRows() {
    if (source == null || source.key().isEmpty()) {
      return false;
    }
    Set<String> own = new HashSet<>();
    keyColumns().forEach(column -> own.add(SqlName.fold(column.source().text())));
    Set<String> given = new HashSet<>();
    source.key().forEach(part -> given.add(SqlName.fold(part.name().toString())));
    return isAggregated()
        || (source.isIncremental()
            && !source.isOrdered()
            && rules.deletes() != LoadRules.Deletes.KEEP
            && !own.equals(given));
  }

  /** The column that holds a source column as it is. */
  public Optional<Column> columnReading(SqlName sourceColumn) {
    return columns.stream()
        .filter(column -> column.aggregate() == null)
        .filter(column -> column.source().text().equalsIgnoreCase(sourceColumn.toString()))
        .findFirst();
  }

  /** A source key of no stated type, that no column reads, is remembered as text. */
  public SqlType typeOf(Source.KeyColumn part) {
    SqlType stated = part.type();
    return stated != null
        ? stated
        : columnReading(part.name())
            .map(Column::type)
            .orElseGet(() -> SqlType.parse("nvarchar(100)"));
  }

  public SourceObjects sourceObjects() {
    return SourceObjects.of(this);
  }

  /** What the model itself computes from a source row, or asks of one. */
  public Stream<UserSql> expressions() {
    Stream<UserSql> ofSource =
        source == null
            ? Stream.of()
            : Stream.of(source.where(), source.effective(), source.changeColumn());
    return Stream.of(
            columns.stream().map(Column::from),
            references.stream().flatMap(reference -> reference.from().stream()),
            references.stream().map(Reference::asOfValue),
            ofSource)
        .flatMap(Function.identity())
        .filter(Objects::nonNull);
  }
}
