package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.ShapeSql;
import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.SqlName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which column or reference of the deployed table each one of the new model was. */
record Lineage(Table before, Table after) {

  Optional<Column> origin(Column column) {
    String renamed = column.renamedFrom();
    return before
        .column(column.name())
        .filter(same -> after.columns().stream().noneMatch(other -> takes(other, same.name())))
        .or(() -> renamed == null ? Optional.empty() : before.column(renamed));
  }

  /** Whether a column is the deployed column of another name, which is then free for a new one. */
  private boolean takes(Column column, String deployed) {
    return deployed.equalsIgnoreCase(column.renamedFrom())
        && before.column(column.name()).isEmpty();
  }

  Optional<Reference> origin(Reference reference) {
    return deployedReference(reference.name())
        .filter(same -> after.references().stream().noneMatch(other -> takes(other, same.name())))
        .or(() -> deployedReference(reference.renamedFrom()));
  }

  private boolean takes(Reference reference, String deployed) {
    return deployed.equalsIgnoreCase(reference.renamedFrom())
        && deployedReference(reference.name()).isEmpty();
  }

  Optional<Reference> deployedReference(@Nullable String name) {
    return before.references().stream()
        .filter(each -> each.name().equalsIgnoreCase(name))
        .findFirst();
  }

  /** For each stored column of the new table that was deployed, the name that it had. */
  Map<SqlName, SqlName> storedNames() {
    Map<SqlName, SqlName> names = new LinkedHashMap<>();
    for (Role role : after.roles()) {
      if (before.roles().contains(role)) {
        names.put(after.nameOf(role), before.nameOf(role));
      }
    }
    if (after.calendar() != null) {
      Calendar.COLUMNS.forEach(name -> names.put(new SqlName(name), new SqlName(name)));
    }
    for (Column column : after.columns()) {
      origin(column)
          .ifPresent(
              old -> {
                names.put(new SqlName(column.name()), new SqlName(old.name()));
                String prefix = column.scd().companionPrefix();
                if (prefix != null && old.scd() == column.scd() && !after.isKey(column)) {
                  names.put(new SqlName(prefix + column.name()), new SqlName(prefix + old.name()));
                }
              });
    }
    for (Reference reference : after.references()) {
      origin(reference)
          .ifPresent(old -> names.put(new SqlName(reference.column()), new SqlName(old.column())));
    }
    for (Lag lag : after.lags()) {
      deployedLag(lag)
          .ifPresent(old -> names.put(new SqlName(lag.name()), new SqlName(old.name())));
    }
    return names;
  }

  Optional<Lag> deployedLag(Lag lag) {
    return before.lags().stream()
        .filter(each -> each.name().equalsIgnoreCase(lag.name()))
        .findFirst();
  }

  /** Whether two names, one of each model, mean the same column. */
  boolean isSame(@Nullable Located old, @Nullable Located current) {
    if (old == null || current == null) {
      return old == null && current == null;
    }
    return after
        .column(current.text())
        .flatMap(this::origin)
        .filter(column -> column.name().equalsIgnoreCase(old.text()))
        .isPresent();
  }

  /** The same for the fields that are landed, which the work tables store. */
  Map<SqlName, SqlName> fieldNames(ShapeSql old, ShapeSql current) {
    Map<SqlName, SqlName> names = new LinkedHashMap<>();
    for (Column column : after.columns()) {
      origin(column)
          .ifPresent(was -> names.put(new SqlName(column.name()), new SqlName(was.name())));
    }
    for (LinkSql link : current.links()) {
      Optional<Reference> was = origin(link.reference());
      old.links().stream()
          .filter(each -> was.filter(each.reference()::equals).isPresent())
          .forEach(each -> pair(link.fields(), each.fields(), names));
    }
    pair(current.reads().sourceKey(), old.reads().sourceKey(), names);
    Stream.of("_Effective", "_State", "_Backfill", "_IsGone")
        .map(SqlName::new)
        .forEach(name -> names.put(name, name));
    return names;
  }

  private static void pair(List<Field> current, List<Field> old, Map<SqlName, SqlName> names) {
    for (int i = 0; i < Math.min(current.size(), old.size()); i++) {
      names.put(current.get(i).name(), old.get(i).name());
    }
  }
}
