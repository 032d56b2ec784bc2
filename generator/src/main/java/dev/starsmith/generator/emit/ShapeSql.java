package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.FieldNames;
import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.plan.SourceFacts;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sourced table reads and what it stores, from which each step of its load is built. */
public final class ShapeSql {

  final Settings settings;
  final Table table;
  final Source source;
  final TableSql target;
  final SourceFacts facts;
  final List<Field> key = new ArrayList<>();
  final List<Field> values = new ArrayList<>();
  final List<Field> sourceKey = new ArrayList<>();
  final List<LinkSql> links = new ArrayList<>();
  final List<Slot> slots = new ArrayList<>();
  final @Nullable Field effective;

  private final FieldNames names;

  /**
   * Lays out a table.
   *
   * @param targets every table of the model, by its folded name in the model
   */
  ShapeSql(Table table, Settings settings, Map<String, TableSql> targets, SourceFacts facts) {
    this.facts = facts;
    this.settings = settings;
    this.table = table;
    this.source = Objects.requireNonNull(table.source());
    this.target = Objects.requireNonNull(targets.get(SqlName.fold(table.name())));
    this.names = new FieldNames(table);
    table.keyColumns().forEach(column -> key.add(field(column, true)));
    table.valueColumns().forEach(column -> values.add(field(column, false)));
    for (Reference reference : table.references()) {
      TableSql dimension = targets.get(SqlName.fold(reference.dimension().text()));
      links.add(link(reference, Objects.requireNonNull(dimension)));
    }
    if (table.keepsSourceRows()) {
      source.key().forEach(part -> sourceKey.add(field(part)));
    }
    UserSql date = source.effective();
    effective =
        date == null
            ? null
            : new Field(
                Field.EFFECTIVE,
                SqlType.DATETIME2,
                null,
                date.toString(),
                "the effective time " + label(date),
                names.json(Field.EFFECTIVE),
                true,
                true,
                false,
                zone());
    addSlots();
  }

  private static String label(UserSql from) {
    SqlName column = from.asColumn();
    return column == null ? "expression" : column.text();
  }

  private Field field(Column column, boolean isKey) {
    SqlName name = new SqlName(column.name());
    SqlType type = column.type();
    String from = column.source().toString();
    if (column.aggregate() == Column.Aggregate.COUNT) {
      type = SqlType.INT;
      from = column.from() == null ? "1" : "CASE WHEN " + from + " IS NULL THEN 0 ELSE 1 END";
    } else if (column.aggregate() == Column.Aggregate.SUM) {
      type = summand(type);
    }
    return new Field(
        name,
        type,
        column.collation(),
        from,
        column.name(),
        names.json(name),
        isKey || column.isRequired(),
        isKey,
        false,
        isInstant(column) ? zone() : null);
  }

  private String zone() {
    return Objects.requireNonNullElse(source.timeZone(), Field.UTC);
  }

  /** Whether a column's times must keep their instant, and not only their digits. */
  private boolean isInstant(Column column) {
    if (column.type().base() == SqlType.Base.DATETIMEOFFSET) {
      return source.timeZone() != null;
    }
    return table.references().stream()
        .anyMatch(
            each -> each.asOf() != null && each.asOf().text().equalsIgnoreCase(column.name()));
  }

  /** The column by which a feed finds changed rows and moves its mark, if it has one. */
  @Nullable Field stamp() {
    UserSql column = source.changeColumn();
    if (column == null || source.changes() == Source.Changes.ROWVERSION) {
      return null;
    }
    boolean isTime = source.changes() == Source.Changes.WATERMARK;
    return new Field(
        Field.STAMP,
        isTime ? SqlType.DATETIME2 : SqlType.BIGINT,
        null,
        column.toString(),
        "the stamp " + label(column),
        "",
        false,
        false,
        false,
        isTime ? Field.UTC : null);
  }

  Conversion conversion(Field field) {
    SourceType origin = facts.typeOf(field.from());
    return Conversion.of(
        new Conversion.Pair(field, origin, facts.sharesCollation(field), settings.dialect()));
  }

  /** Whether a unique index of the source rules out two rows with one identity. */
  boolean isUnique() {
    return facts.uniqueKey(identity()) != null;
  }

  /** Whether the source's collation may keep apart two keys that the warehouse's merges. */
  boolean mayMergeKeys() {
    return (!table.isAggregated() || !sourceKey.isEmpty())
        && identity().stream()
            .anyMatch(
                field ->
                    field.type().isText()
                        && conversion(field).pair().parses()
                        && !facts.sharesCollation(field));
  }

  /** Parts of a sum keep more decimals than the total, so that it is rounded once. */
  private static SqlType summand(SqlType total) {
    return switch (total.family()) {
      case INTEGER -> SqlType.BIGINT;
      case FLOAT -> SqlType.parse("float");
      default -> new SqlType(SqlType.Base.DECIMAL, 38, Math.max(total.scale(), 12));
    };
  }

  private Field field(Source.KeyColumn part) {
    Optional<Column> reader = table.columnReading(part.name());
    SqlName name = names.fresh("Source_" + part.name().text());
    return new Field(
        name,
        table.typeOf(part),
        reader.map(Column::collation).orElse(null),
        part.name().toString(),
        "source key " + part.name().text(),
        names.json(name),
        true,
        true,
        false,
        null);
  }

  private LinkSql link(Reference reference, TableSql dimension) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < dimension.key().size(); i++) {
      String part = dimension.key().get(i).text();
      Optional<Column> column = dimension.table().column(part);
      UserSql from = reference.reads(dimension.table()).get(i);
      SqlName name = names.fresh(reference.name() + "_" + part);
      fields.add(
          new Field(
              name,
              dimension.isCalendar() ? SqlType.DATE : column.orElseThrow().type(),
              column.map(Column::collation).orElse(null),
              from.toString(),
              label(from) + " (reference " + reference.name() + ")",
              names.json(name),
              reference.isRequired(),
              false,
              true,
              null));
    }
    Located asOf = reference.asOf();
    ColumnDef time =
        asOf == null || !dimension.isVersioned()
            ? null
            : ColumnDef.of(table.column(asOf.text()).orElseThrow());
    return new LinkSql(reference, target, dimension, fields, time, source.timeZone());
  }

  /** The hash covers the columns that decide a row's main action, so it is right on every row. */
  private void addSlots() {
    boolean hashes = table.rules().compare() == LoadRules.Compare.HASH;
    boolean isVersioned = target.isVersioned();
    for (Column column : table.valueColumns()) {
      boolean decides = isVersioned ? column.scd().opensVersion() : column.scd() != Scd.FIXED;
      slots.add(new Slot(ColumnDef.of(column), column.scd(), null, hashes && decides, false));
    }
    for (LinkSql link : links) {
      slots.add(new Slot(link.columnDef(), link.reference().scd(), link, false, false));
    }
    if (hashes) {
      Scd scd = isVersioned ? Scd.VERSION : Scd.OVERWRITE;
      slots.add(new Slot(Bookkeeping.column(table, Role.ROW_HASH), scd, null, false, true));
    }
  }

  public TableSql target() {
    return target;
  }

  public List<Field> sourceKey() {
    return sourceKey;
  }

  public List<LinkSql> links() {
    return links;
  }

  public List<Slot> slots() {
    return slots;
  }

  List<Slot> slots(Predicate<Slot> which) {
    return slots.stream().filter(which).toList();
  }

  /** The values and the business keys of references: all that is landed apart from keys. */
  List<Field> contents() {
    List<Field> contents = new ArrayList<>(values);
    links.forEach(link -> contents.addAll(link.fields()));
    return contents;
  }

  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(sourceKey);
    fields.addAll(key);
    if (effective != null) {
      fields.add(effective);
    }
    fields.addAll(contents());
    return fields;
  }

  /** What tells one source row from another. Rows that are only summed need no such thing. */
  List<Field> identity() {
    if (!sourceKey.isEmpty()) {
      return sourceKey;
    }
    return effective == null ? key : Stream.concat(key.stream(), Stream.of(effective)).toList();
  }

  /** Whether one load can open several versions of a key. */
  boolean appliesInOrder() {
    return source.isOrdered() && target.isVersioned() && effective == null && !table.isAggregated();
  }

  boolean keepsDeleted() {
    return table.rules().deletes() == LoadRules.Deletes.KEEP;
  }

  ObjectName observations() {
    return settings.serving("Observed", table);
  }

  ObjectName sourceRows() {
    return settings.serving("RowsOf", table);
  }

  /** The row's hash from its columns, or null if the table compares columns. */
  public @Nullable String hash(String alias) {
    if (table.rules().compare() != LoadRules.Compare.HASH) {
      return null;
    }
    List<ColumnDef> hashed = slots(Slot::isHashed).stream().map(Slot::column).toList();
    return Expressions.hash(hashed, alias, settings.dialect());
  }

  /** A slot's value for the landed row {@code n}, once lookups and the hash are joined. */
  String landed(Slot slot) {
    LinkSql link = slot.link();
    return link != null ? link.resolved("n") : slot.name().of("n");
  }

  /** Whether incoming values equal those of the stored row {@code o}, a condition for each slot. */
  List<String> sameAsStored(List<Slot> compared, Function<Slot, String> incoming) {
    List<String> same = new ArrayList<>();
    for (Slot slot : compared) {
      if (slot.isHash() && table.isAdopted()) {
        same.add(incoming.apply(slot) + " = COALESCE(" + slot.stored("o") + ", " + hash("o") + ")");
      } else if (!slot.isHashed()) {
        same.add(slot.same(incoming.apply(slot), slot.stored("o")));
      }
    }
    return same;
  }

  Projection lags(String row) {
    Projection lags = new Projection();
    for (Lag lag : table.lags()) {
      lags.add(new SqlName(lag.name()), lag(lag, row));
    }
    return lags;
  }

  String lag(Lag lag, String row) {
    Function<Located, String> day =
        name -> {
          SqlName column = new SqlName(table.column(name.text()).orElseThrow().name());
          return Expressions.cast(column.of(row), SqlType.DATE);
        };
    return "DATEDIFF(day, " + day.apply(lag.from()) + ", " + day.apply(lag.to()) + ")";
  }

  /** Microsoft advises against MERGE into a columnstore. */
  boolean merges() {
    return settings.merges() && table.physical().storage() == Physical.Storage.ROWSTORE;
  }

  /** The plain columns that are read from the source, with a type that suits each. */
  public Map<String, String> sourceColumns() {
    Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : fields()) {
      SqlName column = new UserSql(field.from()).asColumn();
      SqlType type = field.type().hasLength() ? field.type().roomy() : field.type();
      if (column != null) {
        columns.putIfAbsent(column.text(), type.toString());
      }
    }
    return columns;
  }

  /** Every name in an expression or in {@code where}: the columns among them have no known type. */
  public Set<String> namesInExpressions() {
    Set<String> found = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    table.expressions().forEach(sql -> found.addAll(sql.names()));
    source.key().forEach(part -> found.add(part.name().text()));
    return found;
  }

  boolean quarantines() {
    return table.rules().badRows() == LoadRules.BadRows.QUARANTINE;
  }

  /** The fields of the parent whose rows are replaced together, if any. */
  List<Field> parent() {
    return table.rules().replaceBy().stream()
        .flatMap(name -> fields().stream().filter(field -> field.name().matches(name.text())))
        .toList();
  }

  /** Whether two source rows, told apart by {@code source.key}, could claim one key. */
  boolean mayShareKey() {
    Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    identity().stream()
        .filter(field -> !sourceKey.contains(field))
        .forEach(field -> own.add(field.from()));
    return source.isIncremental()
        && !table.isAggregated()
        && !source.key().stream().allMatch(part -> own.contains(part.name().toString()));
  }

  /** Some slots of a resolved row {@code n}, whose hash is computed only now that it is written. */
  Projection resolved(List<Slot> which) {
    Projection values = new Projection();
    which.forEach(
        slot ->
            values.add(
                slot.name(),
                slot.isHash() ? Objects.requireNonNull(hash("n")) : slot.name().of("n")));
    return values;
  }
}
