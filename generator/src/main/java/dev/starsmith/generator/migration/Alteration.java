package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.IndexDef;
import dev.starsmith.generator.schema.Placement;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.Widening;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What turns one deployed table into its new definition. Values for {@code migrate/alter.ftl}. */
public final class Alteration {
  private static final String SCHEMA_LOCK =
      "Holds a schema lock on the table until the upgrade commits.";

  private final TableDef before;
  private final TableDef after;
  private final List<Rename> renames = new ArrayList<>();
  private final List<ColumnDef> added = new ArrayList<>();
  private final Map<SqlName, Return> returning = new HashMap<>();
  private final List<Retyped> widened = new ArrayList<>();
  private final List<SqlName> leaving = new ArrayList<>();
  private final List<IndexDef> droppedIndexes = new ArrayList<>();
  private final List<IndexDef> createdIndexes = new ArrayList<>();
  private final boolean leavesScheme;

  /** Where the rows go, if they move. */
  private final @Nullable Placement destination;

  /**
   * A new column that may find its old self in the table.
   *
   * @param retyped what the old one then needs
   */
  public record Return(SqlName from, ColumnDef to, @Nullable Retyped retyped) {}

  public record Rename(SqlName from, ColumnDef to) {}

  public record Retyped(SqlType from, ColumnDef to, boolean changesCollation) {
    boolean isMetadataOnly() {
      return !changesCollation && Widening.isMetadataOnly(from, to.type());
    }

    /** Whether the text may move to a code page that lacks some of its characters. */
    public boolean changesCodePage() {
      return changesCollation && to.type().isNarrowText();
    }
  }

  /**
   * Compares two definitions.
   *
   * @param origins for a column of the new one, its name in the old one
   * @param returns finds the kept column that an added one takes up
   */
  Alteration(
      TableDef before,
      TableDef after,
      Map<SqlName, SqlName> origins,
      Function<ColumnDef, Optional<Return>> returns) {
    this.before = before;
    this.after = after;
    Map<SqlName, SqlName> successors = new HashMap<>();
    for (ColumnDef column : after.columns()) {
      SqlName origin = origins.get(column.name());
      ColumnDef old = origin == null ? null : before.column(origin.text()).orElse(null);
      if (old == null) {
        added.add(column);
        returns.apply(column).ifPresent(each -> returning.put(column.name(), each));
        continue;
      }
      successors.put(old.name(), column.name());
      if (!old.name().equals(column.name())) {
        renames.add(new Rename(old.name(), column));
      }
      boolean changesCollation =
          !String.valueOf(old.collation()).equalsIgnoreCase(String.valueOf(column.collation()));
      if (changesCollation || !old.type().equals(column.type())) {
        widened.add(new Retyped(old.type(), column, changesCollation));
      }
    }
    before.columns().stream()
        .map(ColumnDef::name)
        .filter(name -> !successors.containsKey(name))
        .forEach(leaving::add);
    UnaryOperator<SqlName> successor = name -> successors.getOrDefault(name, name);
    Placement origin = before.placement().withColumns(successor);
    leavesScheme = widened.stream().anyMatch(each -> each.to().name().equals(origin.column()));
    destination = destination(origin);
    createdIndexes.addAll(after.indexes());
    for (IndexDef index : before.indexes()) {
      IndexDef renamed = index.withColumns(successor);
      boolean moves =
          (index.isClustered() && (destination != null || leavesScheme))
              || (leavesScheme && origin.equals(renamed.placement()));
      if (moves || blocksWidening(renamed) || !createdIndexes.remove(renamed)) {
        droppedIndexes.add(0, index);
      }
    }
    createdIndexes.replaceAll(index -> index.carriesRows() ? spelledOut(index) : index);
  }

  /** An adopted table stays where it is unless the model names a place. */
  private @Nullable Placement destination(Placement origin) {
    Placement wanted = after.placement();
    boolean differs = leavesScheme || !wanted.equals(origin);
    if (after.isAdopted()) {
      boolean isConverted = after.isColumnstore() && !before.isColumnstore();
      return wanted.isNamed() && (differs || isConverted) ? wanted : null;
    }
    return !differs ? null : wanted.isNamed() ? wanted : Placement.DEFAULT_FILEGROUP;
  }

  /** What a new clustered index does not say, it inherits from the one before it. */
  private IndexDef spelledOut(IndexDef index) {
    boolean wasCompressed = before.indexes().stream().anyMatch(old -> old.compression() != null);
    return index.with(
        wasCompressed && index.compression() == null
            ? Physical.Compression.NONE
            : index.compression(),
        destination == null ? index.placement() : destination);
  }

  private boolean blocksWidening(IndexDef index) {
    return widened.stream()
        .anyMatch(each -> index.uses(each.to().name()) && !each.isMetadataOnly());
  }

  public TableDef before() {
    return before;
  }

  public TableDef table() {
    return after;
  }

  public List<Rename> renames() {
    return renames;
  }

  public List<ColumnDef> added() {
    return added;
  }

  public @Nullable Return returnOf(ColumnDef column) {
    return returning.get(column.name());
  }

  public List<Return> renamedReturns() {
    return added.stream()
        .map(this::returnOf)
        .filter(Objects::nonNull)
        .filter(back -> !back.from().equals(back.to().name()))
        .toList();
  }

  /** Whether columns are looked for after some have been renamed. */
  public boolean addsAfterRenaming() {
    return !after.isAuxiliary()
        && !added.isEmpty()
        && !(renames.isEmpty() && renamedReturns().isEmpty());
  }

  /** Whether the model declares it, as a column or a reference. */
  public boolean isDeclared(ColumnDef column) {
    String name = column.name().text();
    return after.owner().column(name).isPresent()
        || after.owner().references().stream().anyMatch(each -> each.column().equals(name));
  }

  public List<Retyped> widened() {
    return widened;
  }

  public List<SqlName> leaving() {
    return leaving;
  }

  public List<IndexDef> droppedIndexes() {
    return droppedIndexes;
  }

  public List<IndexDef> createdIndexes() {
    return createdIndexes;
  }

  /** Takes the rows off their partition scheme, on which the dividing column cannot be altered. */
  public @Nullable IndexDef unpartitioning() {
    return leavesScheme ? before.carrier(Placement.DEFAULT_FILEGROUP) : null;
  }

  /** Moves the rows, where no clustered index of the table's own will. */
  public @Nullable IndexDef carrier() {
    return destination == null || createdIndexes.stream().anyMatch(IndexDef::carriesRows)
        ? null
        : after.carrier(destination);
  }

  /** Every index that is built once the columns are in place. */
  public List<IndexDef> builtIndexes() {
    return Stream.concat(Stream.ofNullable(carrier()), createdIndexes.stream()).toList();
  }

  public boolean replacesPrimaryKey() {
    return droppedIndexes.stream().anyMatch(IndexDef::isPrimaryKey);
  }

  public boolean isEmpty() {
    return steps().isEmpty();
  }

  List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    renames.forEach(
        each ->
            steps.add(
                step(
                    "Rename " + each.from().text() + " to " + each.to().name().text(), false, "")));
    for (ColumnDef column : added) {
      String caveat =
          column.isNullable()
              ? ""
              : " Outside Enterprise edition and Azure, adding a NOT NULL column rewrites every row.";
      Return back = returnOf(column);
      boolean rewrites = back != null && back.retyped() != null && !back.retyped().isMetadataOnly();
      String verb = back == null ? "Add " : "Take up the kept column ";
      steps.add(step(verb + column.name().text() + " " + column.type(), rewrites, caveat));
    }
    for (Retyped each : widened) {
      String change =
          each.changesCollation()
              ? "Change " + each.to().name().text() + " to " + each.to().collatedType()
              : "Widen "
                  + each.to().name().text()
                  + " from "
                  + each.from()
                  + " to "
                  + each.to().type();
      steps.add(
          step(change, !each.isMetadataOnly(), " An index of the DBA's own on it can block this."));
    }
    for (SqlName column : leaving) {
      steps.add(
          after.isAuxiliary()
              ? step("Drop the work column " + column.text(), false, "")
              : new Step(
                  id(),
                  column.text() + " leaves the model",
                  Step.Rating.METADATA_ONLY,
                  "It keeps its data, and is no longer loaded."));
    }
    droppedIndexes.forEach(
        index -> steps.add(step("Drop the index " + index.name().text(), index.isClustered(), "")));
    if (leavesScheme) {
      steps.add(step("Take the rows off their partition scheme", true, ""));
    }
    if (destination != null) {
      steps.add(step("Move the rows to " + destination.words(), true, ""));
    }
    createdIndexes.forEach(
        index -> steps.add(step("Build the index " + index.name().text(), true, "")));
    return steps;
  }

  private String id() {
    return after.name().name().text();
  }

  private Step step(String change, boolean rewrites, String more) {
    return new Step(
        id(),
        change,
        rewrites ? Step.Rating.REWRITES_ROWS : Step.Rating.METADATA_ONLY,
        SCHEMA_LOCK + more);
  }
}
