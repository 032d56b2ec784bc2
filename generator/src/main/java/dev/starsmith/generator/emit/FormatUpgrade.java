package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlType;
import java.util.List;

/** Values for {@code install/upgrade-format.sql.ftl}: what format version 1 stored differently. */
public record FormatUpgrade(Warehouse deployed) {

  /** The tables whose hash left out the last two decimals of money. */
  public List<TableLoad> rehashed() {
    return deployed.loads().stream()
        .filter(
            load ->
                load.shape().slotsWhere(Slot::isHashed).stream()
                    .anyMatch(slot -> Expressions.isMoney(slot.column().type())))
        .toList();
  }

  /** The remembered source rows of aggregates. */
  public List<TableDef> summed() {
    return deployed.installs().stream()
        .map(Install::table)
        .filter(
            table ->
                table.column(WorkColumns.IS_GONE.name().text()).isPresent() && table.isAuxiliary())
        .toList();
  }

  public List<TableDef> workTables() {
    return deployed.installs().stream().map(Install::table).filter(TableDef::isAuxiliary).toList();
  }

  public ColumnDef fromLoad() {
    return WorkColumns.FROM_LOAD;
  }

  public ColumnDef isGone() {
    return WorkColumns.IS_GONE;
  }

  /** The parts of sums that were kept with fewer than twelve decimals. */
  public List<ColumnDef> shortParts(TableDef summed) {
    return summed.owner().columns().stream()
        .filter(column -> column.aggregate() == Column.Aggregate.SUM)
        .filter(column -> column.type().base() == SqlType.Base.DECIMAL)
        .filter(column -> column.type().size() - column.type().scale() > 26)
        .map(column -> summed.column(column.name()).orElseThrow())
        .toList();
  }
}
