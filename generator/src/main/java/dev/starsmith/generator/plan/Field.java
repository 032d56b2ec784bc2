package dev.starsmith.generator.plan;

import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.WorkColumns;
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
  public static final String UTC = "UTC";

  public static List<SqlName> names(List<Field> fields) {
    List<SqlName> names = new ArrayList<>(fields.size());
    for (Field field : fields) {
      names.add(field.name);
    }
    return names;
  }

  public String of(String alias) {
    return name.of(alias);
  }

  public ColumnDef column() {
    return new ColumnDef(name, type, collation, !isKey, false, null, null);
  }

  public boolean isEffective() {
    return name.equals(WorkColumns.EFFECTIVE);
  }

  /** Whether it is the feed's watermark, which is no part of the row. */
  public boolean isStamp() {
    return name.equals(WorkColumns.STAMP);
  }

  public Field as(SqlType other, @Nullable String otherZone) {
    return new Field(
        name, other, collation, from, label, jsonName, isRequired, isKey, isLookup, otherZone);
  }
}
