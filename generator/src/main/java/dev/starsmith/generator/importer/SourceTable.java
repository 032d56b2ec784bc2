package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.Source.Changes;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a catalog says of one table. A catalog's reader fills it in, statement by statement. */
public final class SourceTable {
  /** A primary key, or a unique constraint or index that has no filter. */
  record Key(String name, List<String> columns, boolean isPrimary) {}

  /** With no {@code referenced} columns, it refers to the primary key. */
  record ForeignKey(
      String name, List<String> columns, ObjectName target, List<String> referenced) {}

  final ObjectName name;
  final @Nullable String database;

  /** By folded name, in the table's order. */
  final Map<String, SourceColumn> columns = new LinkedHashMap<>();

  final List<Key> keys = new ArrayList<>();
  final List<ForeignKey> foreignKeys = new ArrayList<>();
  final Set<Changes> feeds = EnumSet.noneOf(Changes.class);

  /** By folded column name; the table's own is under the empty name. */
  final Map<String, String> descriptions = new HashMap<>();

  /** The folded names of its IDENTITY columns. */
  final Set<String> identities = new HashSet<>();

  /** The sequence that a column's default draws from, by the column's folded name. */
  final Map<String, ObjectName> sequences = new HashMap<>();

  /** What the draft must say of its source. */
  final List<String> remarks = new ArrayList<>();

  SourceTable(ObjectName name, @Nullable String database) {
    this.name = name;
    this.database = database;
  }

  /** The form in which two spellings of a table's name are equal. */
  static String id(ObjectName name) {
    return SqlName.fold(name.toString());
  }

  void put(SourceColumn column) {
    columns.put(SqlName.fold(column.name()), column);
  }

  /** The named columns, or none unless the table has them all. */
  List<SourceColumn> columnsNamed(List<String> names) {
    List<SourceColumn> found =
        names.stream().map(SqlName::fold).map(columns::get).filter(Objects::nonNull).toList();
    return found.size() == names.size() ? found : List.of();
  }

  /** The primary key, else the first unique key that cannot be NULL, else nothing. */
  List<SourceColumn> key() {
    List<SourceColumn> unique = List.of();
    for (Key key : keys) {
      List<SourceColumn> parts = columnsNamed(key.columns());
      if (key.isPrimary()) {
        return parts;
      }
      if (unique.isEmpty() && parts.stream().noneMatch(SourceColumn::isNullable)) {
        unique = parts;
      }
    }
    return unique;
  }
}
