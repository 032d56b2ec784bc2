package dev.starsmith.sandbox.admin;

import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.catalog.Capture;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Constraint;
import dev.starsmith.sandbox.catalog.Index;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the statements that change an existing table. */
final class Alterations {
  private final Frame frame;

  Alterations(Frame frame) {
    this.frame = frame;
  }

  private Table table(Name name) {
    Table table = new Binder(frame).findTable(name);
    if (table == null) {
      throw SqlError.of(
          4902,
          "Cannot find the object \"%s\" because it does not exist or you do not have permissions.",
          name);
    }
    return table;
  }

  void run(Ddl ddl) {
    if (ddl instanceof Ddl.CreateIndex create) {
      TableBuilder builder = TableBuilder.altering(frame, table(create.table()));
      builder.index(create.index(), false);
      builder.apply();
    } else if (ddl instanceof Ddl.Add add) {
      add(table(add.table()), add);
    } else if (ddl instanceof Ddl.AlterColumn alter) {
      alterColumn(table(alter.table()), alter.column());
    } else if (ddl instanceof Ddl.DropParts drop) {
      drop.parts()
          .forEach(
              part -> {
                if (part.column()) {
                  dropColumn(table(drop.table()), part);
                } else {
                  dropConstraint(table(drop.table()), part);
                }
              });
    } else if (ddl instanceof Ddl.DropIndex drop) {
      dropIndex(drop);
    } else if (ddl instanceof Ddl.Enforce enforce) {
      enforce(table(enforce.table()), enforce);
    } else if (ddl instanceof Ddl.Truncate truncate) {
      truncate(table(truncate.table()));
    } else if (ddl instanceof Ddl.Track track) {
      new Tracking(frame).track(table(track.table()), track.on());
    } else if (ddl instanceof Ddl.SetVersioning set) {
      new Tracking(frame).version(table(set.table()), set.versioning());
    } else {
      frame.backend().run("ANALYZE " + table(((Ddl.Maintain) ddl).table()).storage());
    }
  }

  private void add(Table table, Ddl.Add add) {
    Table changed = TableBuilder.altering(frame, table).add(add.elements(), add.check()).apply();
    if (table.history == 0) {
      return;
    }
    Ddl.Elements columns =
        new Ddl.Elements(
            add.elements().columns(),
            List.of(),
            add.elements().rules().stream()
                .filter(Ddl.DefaultValue.class::isInstance)
                .map(Ddl.DefaultValue.class::cast)
                .filter(rule -> table.find(rule.column()) == null)
                .<Ddl.Rule>map(
                    rule ->
                        new Ddl.DefaultValue(
                            "", rule.column(), rule.value(), rule.text(), rule.withValues()))
                .toList());
    TableBuilder.altering(frame, changed.database.table(changed.history))
        .add(columns, true)
        .apply();
  }

  /** The name of a computed column that uses a column, if any does. */
  @Nullable String computedFrom(Table table, Column column) {
    for (Column other : table.columns) {
      Set<Integer> used = new HashSet<>();
      if (other.computed() != null) {
        new Binder(frame).over(table, other.computed(), used);
      }
      if (used.contains(column.id())) {
        return other.name();
      }
    }
    return null;
  }

  private void requireIndependent(
      Table table, Column column, Predicate<Index> index, Predicate<Constraint> rule) {
    Stream.of(
            table.indexes.stream()
                .filter(other -> other.uses(column.id()))
                .filter(index)
                .map(Index::name),
            table.constraints.stream()
                .filter(other -> other.columns().contains(column.id()))
                .filter(rule)
                .map(Constraint::name),
            table.database.referencesTo(table).stream()
                .filter(other -> other.referenced().contains(column.id()))
                .map(Constraint::name),
            Stream.ofNullable(table.location.column() == column.id() ? table.name() : null),
            Stream.ofNullable(computedFrom(table, column)))
        .flatMap(Function.identity())
        .findFirst()
        .ifPresent(
            name -> {
              throw SqlError.of(
                  5074, "The object '%s' is dependent on column '%s'.", name, column.name());
            });
  }

  private void alterColumn(Table table, Ddl.ColumnDef definition) {
    Column old = table.find(definition.name());
    if (old == null) {
      throw SqlError.of(
          4924,
          "ALTER TABLE ALTER COLUMN failed because column '%s' does not exist in table '%s'.",
          definition.name(),
          table.name());
    }
    if (!old.isStored() || old.type().kind() == Kind.TIMESTAMP || old.generated() != 0) {
      throw SqlError.of(
          4928,
          "Cannot alter column '%s' because it is computed, generated or a timestamp.",
          old.name());
    }
    SqlType type = TableBuilder.altering(frame, table).type(definition);
    boolean nullable = !Boolean.FALSE.equals(definition.nullable()) && old.identity() == null;
    boolean widened =
        type.equals(old.type())
            || (type.equals(old.type().varying().resize(type.size()))
                && type.kind() == old.type().kind()
                && !old.type().isMax()
                && type.size() >= old.type().size());
    requireIndependent(
        table,
        old,
        index ->
            !widened
                || index.filtered().contains(old.id())
                || (nullable != old.nullable()
                    && (!nullable || index.role() == Ddl.Role.PRIMARY_KEY)),
        rule ->
            rule.type().equals("D")
                ? type.kind() != old.type().kind()
                : rule.type().equals("F") ? !type.equals(old.type()) : !widened);
    retype(table, old, type, nullable);
    if (table.history != 0) {
      Table history = table.database.table(table.history);
      retype(history, history.column(old.name()), type, nullable);
    }
    for (Capture capture : table.database.capturesOf(table)) {
      if (capture.columns().contains(old.id())) {
        Table changes = table.database.table(capture.changeTable());
        frame
            .backend()
            .run(
                conversion(
                    Capture.pending(changes), capture.column(changes, old.id()), type, true));
        retype(changes, capture.column(changes, old.id()), type, true);
      }
    }
  }

  private static String conversion(String storage, Column old, SqlType type, boolean nullable) {
    String alter = " ALTER COLUMN " + old.storage();
    String converted =
        Casts.convert(Value.column(old.storage(), old.type(), true), type, Casts.Mode.STORE, 0)
            .sql();
    return "ALTER TABLE "
        + storage
        + (converted.equals(old.storage())
            ? ""
            : alter + " TYPE " + type.storage() + " USING " + converted + ",")
        + alter
        + (nullable ? " DROP" : " SET")
        + " NOT NULL";
  }

  private void retype(Table table, Column old, SqlType type, boolean nullable) {
    TableBuilder builder = TableBuilder.altering(frame, table);
    builder.table.columns.set(table.columns.indexOf(old), old.with(old.name(), type, nullable));
    builder.run(conversion(table.storage(), old, type, nullable));
    table.indexes.forEach(index -> builder.run(Layout.guard(builder.table, index)));
    builder.apply();
  }

  private void dropColumn(Table table, Ddl.Part part) {
    Column column = table.find(part.name());
    if (column == null && part.ifExists()) {
      return;
    }
    if (column == null) {
      throw SqlError.of(
          4924,
          "ALTER TABLE DROP COLUMN failed because column '%s' does not exist in table '%s'.",
          part.name(),
          table.name());
    }
    if (table.columns.size() == 1 || column.generated() != 0) {
      throw SqlError.of(
          4923,
          "ALTER TABLE DROP COLUMN failed because table '%s' cannot do without '%s'.",
          table.name(),
          column.name());
    }
    requireIndependent(table, column, index -> true, rule -> true);
    TableBuilder builder = TableBuilder.altering(frame, table);
    builder.table.columns.remove(column);
    builder.run("ALTER TABLE " + table.storage() + " DROP COLUMN IF EXISTS " + column.storage());
    builder.apply();
    if (table.history != 0) {
      dropColumn(table.database.table(table.history), part);
    }
  }

  private void dropConstraint(Table table, Ddl.Part part) {
    Index key =
        table.index(index -> index.isConstraint() && index.name().equalsIgnoreCase(part.name()));
    Constraint rule =
        table.constraints.stream()
            .filter(other -> other.name().equalsIgnoreCase(part.name()))
            .findFirst()
            .orElse(null);
    if (key != null) {
      dropIndex(table, key);
    } else if (rule != null) {
      TableBuilder builder = TableBuilder.altering(frame, table);
      builder.table.constraints.remove(rule);
      builder.run(
          "ALTER TABLE " + table.storage() + " DROP CONSTRAINT IF EXISTS " + rule.storage());
      builder.apply();
      table.database.remove(frame.journal(), rule.id());
    } else if (!part.ifExists()) {
      throw SqlError.of(3728, "'%s' is not a constraint.", part.name());
    }
  }

  private void dropIndex(Ddl.DropIndex drop) {
    Table table = new Binder(frame).findTable(drop.table());
    Index index =
        table == null ? null : table.index(other -> other.name().equalsIgnoreCase(drop.name()));
    if (index != null && index.isConstraint()) {
      throw SqlError.of(
          3723,
          "An explicit DROP INDEX is not allowed on index '%s.%s'. It is being used for constraint enforcement.",
          drop.table(),
          drop.name());
    }
    if (table != null && index != null) {
      dropIndex(table, index);
    } else if (!drop.ifExists()) {
      throw SqlError.of(
          3701,
          "Cannot drop the index '%s.%s', because it does not exist or you do not have permission.",
          drop.table(),
          drop.name());
    }
  }

  private void dropIndex(Table table, Index index) {
    boolean feeds =
        index.role() == Ddl.Role.PRIMARY_KEY
            && (table.trackedFrom >= 0
                || table.history != 0
                || !table.database.capturesOf(table).isEmpty());
    if (feeds
        || (index.isUnique()
            && table.database.referencesTo(table).stream()
                .anyMatch(
                    rule -> Set.copyOf(rule.referenced()).equals(Set.copyOf(index.keys()))))) {
      throw SqlError.of(
          3725,
          "The constraint '%s' is being referenced by a foreign key or a change feed.",
          index.name());
    }
    TableBuilder builder = TableBuilder.altering(frame, table);
    builder.table.indexes.remove(index);
    builder.run(
        "DROP INDEX IF EXISTS "
            + table.storageSchema()
            + "."
            + index.storage()
            + ";"
            + Layout.dropGuard(table, index));
    builder.apply();
    table.database.remove(frame.journal(), index.id());
  }

  private void enforce(Table table, Ddl.Enforce enforce) {
    for (String name : enforce.constraints()) {
      if (table.constraints.stream().noneMatch(rule -> rule.name().equalsIgnoreCase(name))) {
        throw SqlError.of(4917, "Constraint '%s' does not exist.", name);
      }
    }
    TableBuilder builder = TableBuilder.altering(frame, table);
    builder.table.constraints.replaceAll(
        rule -> {
          if (rule.sql().isEmpty()
              || !(enforce.constraints().isEmpty()
                  || enforce.constraints().stream().anyMatch(rule.name()::equalsIgnoreCase))) {
            return rule;
          }
          Constraint changed = rule.with(rule.name(), enforce.on());
          builder.run(
              "ALTER TABLE "
                  + table.storage()
                  + " DROP CONSTRAINT IF EXISTS "
                  + rule.storage()
                  + ";"
                  + changed.create(table, enforce.check()));
          return changed;
        });
    builder.apply();
  }

  private void truncate(Table table) {
    if (!table.database.capturesOf(table).isEmpty()) {
      throw SqlError.of(
          4711,
          "Cannot truncate table '%s' because it is published for replication or enabled for Change Data Capture.",
          table);
    }
    if (!table.constraints.containsAll(table.database.referencesTo(table))) {
      throw SqlError.of(
          4712,
          "Cannot truncate table '%s' because it is being referenced by a FOREIGN KEY constraint.",
          table);
    }
    if (table.history != 0) {
      throw SqlError.of(
          13545,
          "Truncate failed on table '%s' because it is not a supported operation on system-versioned tables.",
          table);
    }
    frame.backend().run("TRUNCATE " + table.storage() + " RESTART IDENTITY");
    if (table.trackedFrom >= 0) {
      new Tracking(frame).expire(table, true);
    }
  }
}
