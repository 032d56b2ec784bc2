package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.model.TableLock;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the plan takes from a lock. The check before each read holds the source to all of it. */
public record SourceFacts(@Nullable TableLock lock) {
  public boolean isLocked() {
    return lock != null;
  }

  /** The type of a source expression, or null if it is not known. */
  public @Nullable SourceType typeOf(String from) {
    return lock == null ? null : lock.values().get(from);
  }

  /** Whether a field is text that has, in the source, the very collation that it is stored in. */
  public boolean sharesCollation(Field field) {
    SourceType origin = typeOf(field.from());
    if (lock == null || origin == null || origin.collation() == null) {
      return false;
    }
    return origin
        .collation()
        .equalsIgnoreCase(Objects.requireNonNullElse(field.collation(), lock.warehouseCollation()));
  }

  /** The unique index that rules out two rows with the same converted fields, if there is one. */
  public @Nullable List<String> uniqueKey(List<Field> identity) {
    Set<String> intact = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : identity) {
      SqlName column = new UserSql(field.from()).asColumn();
      if (column != null && staysDistinct(field)) {
        intact.add(column.text());
      }
    }
    return lock == null
        ? null
        : lock.uniqueKeys().stream().filter(intact::containsAll).findFirst().orElse(null);
  }

  /** Whether no two source values can land as the same one. */
  public boolean staysDistinct(Field field) {
    SourceType origin = typeOf(field.from());
    SqlType from = origin == null ? null : origin.type();
    SqlType to = field.type();
    if (from == null
        || field.isEffective() && !Field.UTC.equals(field.zone())
        || from.family() != to.family()) {
      return false;
    }
    return switch (to.family()) {
      case INTEGER, GUID, BINARY -> true;
      case TEXT -> sharesCollation(field);
      case EXACT, FLOAT, TIME ->
          from.base() == to.base() && from.scale() <= to.scale() && from.size() <= to.size();
    };
  }
}
