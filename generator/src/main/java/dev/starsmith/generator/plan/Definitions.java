package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.Bookkeeping;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.IndexDef;
import dev.starsmith.generator.schema.IndexFilter;
import dev.starsmith.generator.schema.Placement;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides the columns and indexes of each stored table. */
public final class Definitions {

  private final Table table;
  private final StoredTable target;
  private final Physical physical;
  private final boolean hasStorage;
  private final List<ColumnDef> columns = new ArrayList<>();
  private final List<SqlName> addable = new ArrayList<>();
  private final List<IndexDef> indexes = new ArrayList<>();

  private Definitions(StoredTable target, Settings settings) {
    this.table = target.table();
    this.target = target;
    this.physical = table.physical();
    this.hasStorage = settings.dialect().hasStorageOptions();
  }

  /** The table itself, then the work tables that it needs. */
  public static List<TableDef> of(Shape shape) {
    List<TableDef> tables = new ArrayList<>();
    tables.add(new Definitions(shape.target(), shape.settings()).sourced(shape));
    if (shape.reads().effective() != null) {
      tables.add(new Definitions(shape.target(), shape.settings()).observations(shape));
    }
    if (!shape.reads().sourceKey().isEmpty()) {
      tables.add(new Definitions(shape.target(), shape.settings()).sourceRows(shape));
    }
    ObjectName waiting = shape.waitingRows();
    if (waiting != null) {
      tables.add(new Definitions(shape.target(), shape.settings()).waitingRows(shape, waiting));
    }
    return tables;
  }

  /** A dimension without a source, or what an external one must have. */
  public static TableDef of(StoredTable target, Settings settings, List<ColumnDef> own) {
    Definitions definitions = new Definitions(target, settings);
    definitions.addColumns(own);
    if (!target.isExternal()) {
      definitions.indexDimension();
    }
    return definitions.finish(List.of());
  }

  private TableDef sourced(Shape shape) {
    List<ColumnDef> own = new ArrayList<>();
    for (Column column : table.keyColumns()) {
      own.add(
          target.isFact() && column.adoptedFrom() == null
              ? ColumnDef.of(column).notNull()
              : ColumnDef.of(column));
    }
    for (Slot slot : shape.slotsWhere(each -> !each.isHash())) {
      own.add(slot.column());
      if (slot.companion() != null) {
        own.add(slot.companion());
      }
      Link link = slot.link();
      ColumnDef durable = link == null ? null : link.durableColumn();
      if (durable != null) {
        own.add(durable);
        addable.add(durable.name());
      }
    }
    table.lags().forEach(lag -> own.add(ColumnDef.nullable(new SqlName(lag.name()), SqlType.INT)));
    addColumns(own);
    if (target.isFact()) {
      indexFact();
    } else {
      indexDimension();
    }
    List<TableDef.ForeignKey> foreignKeys = new ArrayList<>();
    for (Link link : shape.links()) {
      String name = link.reference().name();
      StoredTable dimension = link.dimension();
      ColumnDef time = link.isTimed() ? link.asOf() : null;
      // Rows that must move to another version are found by that version if history is restated.
      // Otherwise they are the latest rows, and one index on the time serves every reference.
      if (dimension.isVersioned() && dimension.table().isEffectiveDated()) {
        List<SqlName> key =
            time == null ? List.of(link.column()) : List.of(link.column(), time.name());
        index("IX", name, IndexDef.Style.PLAIN, key, null);
      } else if (time != null && !dimension.isExternal() && !isLeading(time.name())) {
        index("IX", "By_" + time.name().text(), IndexDef.Style.PLAIN, List.of(time.name()), null);
      }
      if (physical.hasForeignKeys()) {
        foreignKeys.add(
            new TableDef.ForeignKey(
                name("FK", name), link.column(), dimension.name(), dimension.surrogate()));
      }
    }
    return finish(foreignKeys);
  }

  private boolean isLeading(SqlName column) {
    return indexes.stream()
        .anyMatch(index -> index.filter() == null && index.columns().indexOf(column) == 0);
  }

  private void addColumns(List<ColumnDef> own) {
    for (Role role : table.roles()) {
      boolean isOptional = target.isExternal() && role == Role.IS_CURRENT;
      if (!isOptional || table.names().containsKey(role)) {
        columns.add(Bookkeeping.column(table, role));
      }
    }
    columns.addAll(table.roles().contains(Role.KEY) ? 1 : 0, own);
    table.columns().stream()
        .filter(column -> column.adoptedFrom() != null)
        .forEach(column -> addable.add(new SqlName(column.name())));
  }

  private boolean isColumnstore() {
    return hasStorage && physical.storage() == Physical.Storage.COLUMNSTORE;
  }

  private void indexDimension() {
    if (!table.isAdopted()) {
      List<SqlName> surrogate = List.of(target.surrogate());
      add(name("PK", ""), IndexDef.Style.PRIMARY_KEY, !isColumnstore(), surrogate, null);
    }
    String real =
        target.unknownHasKey()
            ? IndexFilter.without(target.surrogate(), target.unknownKey())
            : null;
    if (target.isVersioned()) {
      List<SqlName> covered =
          target.hasCurrentFlag()
              ? List.of(target.validTo(), target.currentFlag())
              : List.of(target.validTo());
      List<SqlName> version = with(target.key(), target.validFrom());
      indexes.add(
          new IndexDef(
              name("UX", "Version"),
              IndexDef.Style.UNIQUE,
              false,
              version,
              covered,
              real,
              compression(),
              uniquePlacement(version)));
      index("UX", "Current", IndexDef.Style.UNIQUE, target.key(), current(real));
    } else if (table.isAdopted() || !table.isKeyedByDate()) {
      index("UX", "Key", IndexDef.Style.UNIQUE, target.key(), real);
    }
    SqlName durable = target.durableKey();
    if (durable != null) {
      index("IX", "Durable", IndexDef.Style.PLAIN, List.of(durable), null);
    }
  }

  private String current(@Nullable String also) {
    return target.hasCurrentFlag()
        ? IndexFilter.flagged(target.currentFlag(), also)
        : target.validTo() + " = " + target.endOfTime() + (also == null ? "" : " AND " + also);
  }

  private void indexFact() {
    List<SqlName> unique = new ArrayList<>(target.key());
    if (target.isPeriodic()) {
      unique.add(0, target.periodKey());
    } else if (target.isVersioned()) {
      unique.add(target.isRevisioned() ? target.revision() : target.validFrom());
    }
    boolean isClustered = !table.isAdopted() && !isColumnstore();
    SqlName divider = divider();
    if (isClustered && divider != null && !unique.contains(divider)) {
      add(name("CX", ""), IndexDef.Style.PLAIN, true, List.of(divider), null);
      isClustered = false;
    }
    isClustered &= width(unique) <= IndexDef.WIDEST_CLUSTERED_KEY;
    add(name("UX", "Grain"), IndexDef.Style.UNIQUE, isClustered, unique, null);
    if (target.isVersioned()) {
      index("UX", "Current", IndexDef.Style.UNIQUE, target.key(), current(null));
    }
    List<SqlName> parent = table.rules().replaceBy().stream().map(this::spelled).toList();
    if (Collections.indexOfSubList(unique, parent) != 0) {
      index("IX", "By_Parent", IndexDef.Style.PLAIN, parent, null);
    }
  }

  private TableDef finish(List<TableDef.ForeignKey> foreignKeys) {
    if (isColumnstore()) {
      indexes.add(
          0,
          new IndexDef(
              name("CC", ""),
              IndexDef.Style.COLUMNSTORE,
              true,
              List.of(),
              List.of(),
              null,
              null,
              table.isAdopted() ? Placement.IMPLIED : placement()));
    }
    for (Physical.ExtraIndex extra : physical.indexes()) {
      indexes.add(
          new IndexDef(
              new SqlName(extra.name()),
              IndexDef.Style.PLAIN,
              false,
              extra.columns().stream().map(this::spelled).toList(),
              extra.include().stream().map(this::spelled).toList(),
              null,
              compression(),
              placement()));
    }
    table.roles().stream().filter(Bookkeeping::isOptional).map(table::nameOf).forEach(addable::add);
    return new TableDef(table.object(), table, columns, addable, indexes, foreignKeys, placement());
  }

  private TableDef observations(Shape shape) {
    shape.reads().fields().forEach(field -> columns.add(field.column()));
    columns.add(WorkColumns.STATE);
    columns.add(WorkColumns.BACKFILL);
    return auxiliary(
        shape.observations(),
        Field.names(shape.reads().identity()),
        List.of(WorkColumns.EFFECTIVE),
        IndexFilter.notApplied());
  }

  private TableDef sourceRows(Shape shape) {
    shape.remembered().forEach(field -> columns.add(field.column()));
    if (table.isAggregated()) {
      columns.add(WorkColumns.IS_GONE);
    }
    return auxiliary(
        shape.sourceRows(), Field.names(shape.reads().sourceKey()), target.key(), null);
  }

  private TableDef waitingRows(Shape shape, ObjectName name) {
    if (target.isPeriodic()) {
      columns.add(ColumnDef.required(target.periodKey(), SqlType.INT));
    }
    shape.reads().key().forEach(field -> columns.add(field.column()));
    if (target.isVersioned()) {
      columns.add(ColumnDef.required(new SqlName("_From"), SqlType.DATETIME2));
    }
    List<SqlName> key = columns.stream().map(ColumnDef::name).toList();
    if (target.isVersioned()) {
      columns.add(ColumnDef.required(new SqlName("_To"), SqlType.DATETIME2));
    }
    shape.awaited().forEach(field -> columns.add(field.column()));
    return auxiliary(name, key, List.of(), null);
  }

  private TableDef auxiliary(
      ObjectName name, List<SqlName> key, List<SqlName> lookup, @Nullable String filter) {
    columns.add(WorkColumns.FROM_LOAD);
    boolean isClustered = hasStorage && width(key) <= IndexDef.WIDEST_CLUSTERED_KEY;
    String id = name.name().text();
    List<IndexDef> both =
        List.of(
            new IndexDef(
                SqlName.derived("UX_" + id),
                IndexDef.Style.UNIQUE,
                isClustered,
                key,
                List.of(),
                null,
                null,
                Placement.IMPLIED),
            new IndexDef(
                SqlName.derived("IX_" + id),
                IndexDef.Style.PLAIN,
                false,
                lookup,
                List.of(),
                filter,
                null,
                Placement.IMPLIED));
    return new TableDef(
        name,
        table,
        columns,
        List.of(),
        lookup.isEmpty() ? both.subList(0, 1) : both,
        List.of(),
        Placement.IMPLIED);
  }

  private void index(
      String prefix,
      String suffix,
      IndexDef.Style style,
      List<SqlName> key,
      @Nullable String filter) {
    add(name(prefix, suffix), style, false, key, filter);
  }

  private void add(
      SqlName name,
      IndexDef.Style style,
      boolean isClustered,
      List<SqlName> key,
      @Nullable String filter) {
    Placement placement = style == IndexDef.Style.PLAIN ? placement() : uniquePlacement(key);
    indexes.add(
        new IndexDef(
            name,
            style,
            isClustered && hasStorage,
            key,
            List.of(),
            filter,
            compression(),
            placement));
  }

  private SqlName name(String prefix, String suffix) {
    return SqlName.derived(prefix + "_" + table.id() + (suffix.isEmpty() ? "" : "_" + suffix));
  }

  private Physical.@Nullable Compression compression() {
    return hasStorage && physical.compression() != Physical.Compression.NONE
        ? physical.compression()
        : null;
  }

  /** Where the rows lie, and each index that can lie with them. */
  private Placement placement() {
    Physical.Partition partition = physical.partition();
    return hasStorage && partition != null
        ? Placement.named(partition.scheme(), divider())
        : filegroupOr(Placement.IMPLIED);
  }

  /** A unique index can lie on a partition scheme only if it holds the dividing column. */
  private Placement uniquePlacement(List<SqlName> key) {
    SqlName divider = divider();
    if (divider != null) {
      return key.contains(divider) ? placement() : filegroupOr(Placement.DEFAULT_FILEGROUP);
    }
    return filegroupOr(
        hasStorage && table.isAdopted() ? Placement.ALIGNED_IF_POSSIBLE : Placement.IMPLIED);
  }

  private Placement filegroupOr(Placement otherwise) {
    String filegroup = physical.filegroup();
    return hasStorage && filegroup != null ? Placement.named(filegroup, null) : otherwise;
  }

  private @Nullable SqlName divider() {
    Physical.Partition partition = physical.partition();
    return partition == null || !hasStorage ? null : spelled(partition.column());
  }

  /** A column as the table spells it. A name that it lacks is left for the checker to report. */
  private SqlName spelled(Located written) {
    return columns.stream()
        .map(ColumnDef::name)
        .filter(name -> name.matches(written.text()))
        .findFirst()
        .orElse(new SqlName(written.text()));
  }

  private int width(List<SqlName> key) {
    return columns.stream()
        .filter(column -> key.contains(column.name()))
        .mapToInt(column -> column.type().bytes())
        .sum();
  }

  private static List<SqlName> with(List<SqlName> names, SqlName last) {
    return Stream.concat(names.stream(), Stream.of(last)).toList();
  }
}
