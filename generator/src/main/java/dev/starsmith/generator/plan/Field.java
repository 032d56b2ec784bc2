package dev.starsmith.generator.plan;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that is read from the source and landed.
 *
 * @param from the source expression, as finished T-SQL
 * @param label what messages call it
 * @param jsonName its name in a rejected row
 * @param isKey it identifies a row or a group, so NULL is bad
 * @param isLookup it is part of a reference's business key, and so compares by collation
 * @param zone set if it stands for an instant: the time zone of its times that have no offset
 */
public record Field(
    SqlName name,
    SqlType type,
    @Nullable String collation,
    String from,
    String label,
    String jsonName,
    boolean isRequired,
    boolean isKey,
    boolean isLookup,
    @Nullable String zone) {
  static final SqlName STAMP = new SqlName("_Stamp");

  static List<SqlName> names(List<Field> fields) {
    List<SqlName> names = new ArrayList<>(fields.size());
    for (Field field : fields) {
      names.add(field.name);
    }
    return names;
  }

  String of(String alias) {
    return name.of(alias);
  }

  /** Temporary tables would take tempdb's collation, so text always names its own. */
  String collate() {
    return type.isText() ? " COLLATE " + (collation == null ? "DATABASE_DEFAULT" : collation) : "";
  }

  String declaration() {
    return name + " " + type + collate() + " NULL";
  }

  ColumnDef column() {
    return new ColumnDef(name, type, collation, !isKey, false, null, null);
  }

  String same(String left, String right) {
    return isLookup || isKey
        ? Expressions.orBothNull(of(left) + " = " + of(right), of(left), of(right))
        : Expressions.same(of(left), of(right), type);
  }

  boolean isEffective() {
    return name.equals(Shape.EFFECTIVE);
  }

  /** Whether it is the feed's watermark, which is no part of the row. */
  boolean isStamp() {
    return name.equals(STAMP);
  }

  Field as(SqlType other, @Nullable String otherZone) {
    return new Field(
        name, other, collation, from, label, jsonName, isRequired, isKey, isLookup, otherZone);
  }
}
