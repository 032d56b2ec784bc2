package dev.starsmith.generator.emit;

import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Columns and a value for each, which a template can print as any clause of a statement. */
public final class Projection {
  private static final int LINE = 92;
  private static final int SHORT_ITEM = 62;

  private final List<String> names = new ArrayList<>();
  private final List<String> values = new ArrayList<>();

  Projection add(Object name, String value) {
    names.add(name.toString());
    values.add(value);
    return this;
  }

  /** Adds columns that keep their names. */
  Projection copy(List<SqlName> columns, String alias) {
    for (SqlName column : columns) {
      add(column, column.of(alias));
    }
    return this;
  }

  Projection addAll(Projection more) {
    names.addAll(more.names);
    values.addAll(more.values);
    return this;
  }

  /** The same columns, with a new value from each one's name and value. */
  Projection map(BiFunction<String, String, String> value) {
    Projection mapped = new Projection();
    for (int i = 0; i < names.size(); i++) {
      mapped.add(names.get(i), value.apply(names.get(i), values.get(i)));
    }
    return mapped;
  }

  String value(int index) {
    return values.get(index);
  }

  String name(int index) {
    return names.get(index);
  }

  int size() {
    return names.size();
  }

  public boolean isEmpty() {
    return names.isEmpty();
  }

  public String names() {
    return list(names);
  }

  public String values() {
    return list(values);
  }

  /** {@code value AS name}, for a SELECT. */
  public String selects() {
    List<String> items = new ArrayList<>(names.size());
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      String value = values.get(i);
      boolean isNamed =
          value.equals(name) || (value.length() == name.length() + 2 && value.endsWith("." + name));
      items.add(isNamed ? value : value + " AS " + name);
    }
    return list(items);
  }

  /** {@code name = value}, for an UPDATE. */
  public String sets() {
    List<String> items = new ArrayList<>(names.size());
    for (int i = 0; i < names.size(); i++) {
      items.add(names.get(i) + " = " + values.get(i).replace("\n", "\n    "));
    }
    return list(items);
  }

  /** A comma-separated list, in which short items share lines. */
  public static String list(List<?> items) {
    StringBuilder text = new StringBuilder();
    int width = 0;
    for (Object each : items) {
      String item = each.toString();
      boolean isLong = item.length() > SHORT_ITEM || item.contains("\n");
      if (!text.isEmpty()) {
        boolean breaks = isLong || width + item.length() > LINE;
        text.append(breaks ? ",\n" : ", ");
        width = breaks ? 0 : width + 2;
      }
      text.append(item);
      width = isLong ? LINE : width + item.length();
    }
    return text.toString();
  }
}
