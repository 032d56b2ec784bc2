package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import java.util.HashSet;
import java.util.Set;

/** Gives a table's landed fields names that differ from each other and from its columns. */
public final class FieldNames {
  private final Set<String> columns = new HashSet<>();
  private final Set<String> jsonNames = new HashSet<>();

  public FieldNames(Table table) {
    table.columns().forEach(column -> columns.add(SqlName.fold(column.name())));
    table.references().forEach(reference -> columns.add(SqlName.fold(reference.column())));
  }

  public SqlName fresh(String wanted) {
    return SqlName.derived(unused(wanted, columns));
  }

  /** JSON paths have a syntax of their own, so these names keep to letters and digits. */
  public String json(SqlName field) {
    StringBuilder plain = new StringBuilder();
    for (char c : field.text().toCharArray()) {
      if (plain.length() < 50) {
        plain.append(c < 128 && Character.isLetterOrDigit(c) ? c : '_');
      }
    }
    return unused((Character.isDigit(plain.charAt(0)) ? "_" : "") + plain, jsonNames);
  }

  private static String unused(String wanted, Set<String> taken) {
    String name = wanted;
    for (int number = 2; !taken.add(SqlName.fold(name)); number++) {
      name = wanted + number;
    }
    return name;
  }
}
