package dev.starsmith.generator.review;

import dev.starsmith.generator.migration.Migration;
import dev.starsmith.generator.migration.Step;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.SqlName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a review says of a migration: its steps, and what each table had before. */
public final class MigrationReview {
  private final Migration migration;
  private final List<Scripts.Script> scripts;
  private final Map<String, TableDef> before = new HashMap<>();

  MigrationReview(Migration migration, List<Scripts.Script> scripts) {
    this.migration = migration;
    this.scripts = scripts;
    migration
        .deployed()
        .installs()
        .forEach(each -> before.put(SqlName.fold(each.table().name().toString()), each.table()));
  }

  public String fromHash() {
    return migration.fromHash();
  }

  public boolean isRefused() {
    return migration.isRefused();
  }

  public List<Step> steps() {
    return migration.steps();
  }

  /** In the order in which they run. */
  public List<Scripts.Script> scripts() {
    return scripts;
  }

  List<String> stepsOf(Table table) {
    return steps().stream()
        .filter(step -> step.table().equalsIgnoreCase(table.id()))
        .map(step -> step.change().replace("`", "") + " (" + step.rating() + ")")
        .toList();
  }

  /** How a column differs from the deployed one of its name, or empty. */
  String changeOf(TableDef table, ColumnDef column) {
    TableDef old = before.get(SqlName.fold(table.name().toString()));
    if (old == null) {
      return "";
    }
    Optional<ColumnDef> same = old.column(column.name().text());
    if (same.isEmpty()) {
      String name = column.name().text();
      return table
          .owner()
          .column(name)
          .map(Column::renamedFrom)
          .or(
              () ->
                  table.owner().references().stream()
                      .filter(each -> each.column().equals(name))
                      .findFirst()
                      .map(Reference::renamedFrom))
          .map(former -> "was " + former)
          .orElse("new");
    }
    return same.get().collatedType().equals(column.collatedType())
        ? ""
        : "was " + same.get().collatedType();
  }
}
