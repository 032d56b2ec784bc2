package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Opaque;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.plan.Shape;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.plan.SourceFacts;
import dev.starsmith.generator.plan.StoredTable;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The expressions over a table's rows: conversions, the hash, comparisons and lags. */
public final class ShapeSql extends Shape {
  private final TableSql target = new TableSql(super.target());
  private final List<LinkSql> links = super.links().stream().map(LinkSql::new).toList();

  private final Map<String, Slot> rewritten =
      slotsWhere(slot -> slot.link() != null || slot.column().opaque() != null).stream()
          .collect(Collectors.toMap(slot -> slot.name().toString(), slot -> slot));

  ShapeSql(
      Table table, Settings settings, Function<String, StoredTable> tables, SourceFacts facts) {
    super(table, settings, tables, facts);
  }

  @Override
  public TableSql target() {
    return target;
  }

  @Override
  public List<LinkSql> links() {
    return links;
  }

  Conversion conversion(Field field) {
    SourceType origin = facts().typeOf(field.from());
    return Conversion.of(
        new Conversion.Pair(field, origin, facts().sharesCollation(field), settings().dialect()));
  }

  /** Whether the source's collation may keep apart two keys that the warehouse's merges. */
  boolean mayMergeKeys() {
    return (!table().isAggregated() || !reads().sourceKey().isEmpty())
        && reads().identity().stream()
            .anyMatch(
                field ->
                    field.type().isText()
                        && conversion(field).pair().parses()
                        && !facts().sharesCollation(field));
  }

  /** The row's hash from its columns, or null if the table compares columns. */
  public @Nullable String hash(String alias) {
    if (table().rules().compare() != LoadRules.Compare.HASH) {
      return null;
    }
    List<ColumnDef> hashed = slotsWhere(Slot::isHashed).stream().map(Slot::column).toList();
    return Expressions.hash(hashed, alias, settings().dialect());
  }

  /** A slot's value for the landed row {@code n}, once lookups and the hash are joined. */
  String landed(Slot slot) {
    LinkSql link = SlotSql.link(slot);
    return link != null ? link.resolved("n") : slot.name().of("n");
  }

  /** Whether incoming values equal those of the stored row {@code o}, a condition for each slot. */
  List<String> sameAsStored(List<Slot> compared, Function<Slot, String> incoming) {
    List<String> same = new ArrayList<>();
    for (Slot slot : compared) {
      if (slot.isHash() && table().isAdopted()) {
        same.add(
            incoming.apply(slot)
                + " = COALESCE("
                + SlotSql.stored(slot, "o")
                + ", "
                + hash("o")
                + ")");
      } else if (!slot.isHashed()) {
        same.add(
            SlotSql.same(
                slot, incoming.apply(slot), SlotSql.stored(slot, "o"), settings().dialect()));
      }
    }
    return same;
  }

  /** Values for the table as they are written: each reference with what follows from its key. */
  Projection written(Projection values) {
    Projection row = new Projection();
    for (int i = 0; i < values.size(); i++) {
      String name = values.name(i);
      String value = values.value(i);
      Slot slot = rewritten.get(name);
      LinkSql link = slot == null ? null : SlotSql.link(slot);
      Opaque opaque = slot == null ? null : slot.column().opaque();
      if (link != null) {
        row.addAll(link.pointingAt(value));
      } else {
        row.add(name, opaque == null ? value : opaque.stored(value));
      }
    }
    return row;
  }

  public @Nullable Waiting waiting() {
    ObjectName table = waitingRows();
    return table == null ? null : new Waiting(this, table);
  }

  Projection lags(String row) {
    Projection lags = new Projection();
    for (Lag lag : table().lags()) {
      lags.add(new SqlName(lag.name()), lag(lag, row));
    }
    return lags;
  }

  String lag(Lag lag, String row) {
    Function<Located, String> day =
        name -> {
          SqlName column = new SqlName(table().column(name.text()).orElseThrow().name());
          return Expressions.cast(column.of(row), SqlType.DATE);
        };
    return "DATEDIFF(day, " + day.apply(lag.from()) + ", " + day.apply(lag.to()) + ")";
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
