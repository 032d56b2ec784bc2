package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.IndexDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.Set;

/**
 * Values for {@code load/journal.ftl} and {@code recovery/}: where loads keep the rows of one table
 * that they overwrite or delete.
 *
 * @param table a warehouse table or a work table
 * @param target the warehouse table that it is, or that it serves
 * @param sourced the folded names of the tables that have a source, and so may lose rows in a load
 */
public record Journal(ObjectName name, TableDef table, TableSql target, Set<String> sourced) {

  /** The table's columns, all of which an entry may leave out. */
  public List<String> declarations() {
    return table.columns().stream()
        .map(column -> column.name() + " " + column.collatedType() + " NULL")
        .toList();
  }

  public Projection row(String alias) {
    return new Projection().copy(table.columns().stream().map(ColumnDef::name).toList(), alias);
  }

  /** The columns that an UPDATE can set. */
  public Projection updatable(String alias) {
    return new Projection()
        .copy(
            table.columns().stream()
                .filter(column -> !column.isIdentity())
                .map(ColumnDef::name)
                .toList(),
            alias);
  }

  /** What closing a version overwrites, beside its flag, and what finds that version. */
  public Projection closed(String alias) {
    return identity(alias).copy(List.of(target.validTo(), target.updatedLoadId()), alias);
  }

  public boolean hasSurrogate() {
    return !table.isAuxiliary() && target.hasSurrogate();
  }

  public boolean hasVersions() {
    return !table.isAuxiliary() && target.isVersioned();
  }

  private List<SqlName> identity() {
    return hasSurrogate()
        ? List.of(target.surrogate())
        : table.indexes().stream().filter(IndexDef::isUnique).findFirst().orElseThrow().columns();
  }

  /** The columns that tell one row from every other. */
  public Projection identity(String alias) {
    return new Projection().copy(identity(), alias);
  }

  public String same(String left, String right) {
    return Expressions.sameKey(identity(), left, right);
  }

  /** The first column of the index by which an undo finds the rows that loads inserted. */
  public SqlName leading() {
    return identity().get(0);
  }

  /** Whether that column has one value for all rows of a load. */
  public boolean leadsByPeriod() {
    return !table.isAuxiliary() && target.isPeriodic();
  }

  /** The column with the load that inserted a row. */
  public SqlName createdBy() {
    return table.isAuxiliary() ? WorkColumns.FROM_LOAD.name() : target.createdLoadId();
  }

  /**
   * A key for each reference that a foreign key may hold to its member: the old one, {@code j}, or
   * the unknown one where that member may have been deleted since.
   */
  public Projection released() {
    Projection keys = new Projection();
    if (table.isAdopted() || !table.foreignKeys().isEmpty()) {
      for (Reference reference : table.owner().references()) {
        ColumnDef column = table.column(reference.column()).orElseThrow();
        boolean mayBeGone = sourced.contains(SqlName.fold(reference.dimension().text()));
        keys.add(
            column.name(),
            mayBeGone ? String.valueOf(column.defaultValue()) : column.name().of("j"));
      }
    }
    return keys;
  }

  /** The references into dimensions that loads write. */
  private List<ColumnDef> links() {
    return table.owner().references().stream()
        .filter(reference -> sourced.contains(SqlName.fold(reference.dimension().text())))
        .map(reference -> table.column(reference.column()).orElseThrow())
        .toList();
  }

  /** The unknown key for each of those. */
  public Projection unlinked() {
    Projection keys = new Projection();
    links().forEach(column -> keys.add(column.name(), String.valueOf(column.defaultValue())));
    return keys;
  }

  /** A whole row with those unknown keys. */
  public Projection unlinkedRow(String alias) {
    List<ColumnDef> links = links();
    return new Projection()
        .copy(
            table.columns().stream()
                .filter(column -> !links.contains(column))
                .map(ColumnDef::name)
                .toList(),
            alias)
        .addAll(unlinked());
  }
}
