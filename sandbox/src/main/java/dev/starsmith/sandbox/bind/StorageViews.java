package dev.starsmith.sandbox.bind;

import dev.starsmith.sandbox.catalog.Index;
import dev.starsmith.sandbox.catalog.Space;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.syntax.Ddl;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The catalog views of a table's indexes, constraints and placement. */
final class StorageViews {
  private StorageViews() {}

  static void register() {
    SystemViews.define(
        "sys.indexes",
        "object_id:int name index_id:int type:tinyint type_desc is_unique:bit is_primary_key:bit is_unique_constraint:bit has_filter:bit filter_definition:max is_disabled:bit is_hypothetical:bit data_space_id:int",
        v ->
            v.each(
                Table.class,
                table -> {
                  if (table.index(Index::isClustered) == null) {
                    v.add(
                        table.id(),
                        null,
                        0,
                        0,
                        "HEAP",
                        false,
                        false,
                        false,
                        false,
                        null,
                        false,
                        false,
                        table.location.space().id());
                  }
                  for (Index index : table.indexes) {
                    boolean columnstore = index.role() == Ddl.Role.COLUMNSTORE;
                    boolean filtered = !index.filterText().isEmpty();
                    v.add(
                        table.id(),
                        index.name(),
                        index.number(),
                        (columnstore ? 5 : 1) + (index.isClustered() ? 0 : 1),
                        (index.isClustered() ? "CLUSTERED" : "NONCLUSTERED")
                            + (columnstore ? " COLUMNSTORE" : ""),
                        index.isUnique(),
                        index.role() == Ddl.Role.PRIMARY_KEY,
                        index.role() == Ddl.Role.UNIQUE_CONSTRAINT,
                        filtered,
                        filtered ? index.filterText() : null,
                        false,
                        false,
                        index.location().space().id());
                  }
                }));
    SystemViews.define(
        "sys.index_columns",
        "object_id:int index_id:int index_column_id:int column_id:int key_ordinal:tinyint is_included_column:bit partition_ordinal:tinyint",
        v -> v.each(Table.class, table -> indexColumns(v, table)));
    String space = "name data_space_id:int type is_default:bit";
    SystemViews.define("sys.data_spaces", space, v -> spaces(v, true));
    SystemViews.define("sys.filegroups", space, v -> spaces(v, false));
    SystemViews.define(
        "sys.key_constraints",
        ViewDefinitions.OBJECT,
        v ->
            v.entities.stream()
                .filter(entity -> Set.of("PK", "UQ").contains(entity.type()))
                .forEach(v::object));
    SystemViews.define(
        "sys.foreign_keys",
        ViewDefinitions.OBJECT + "referenced_object_id:int is_disabled:bit is_not_trusted:bit",
        v ->
            v.eachRule(
                "F",
                (part, rule) -> v.object(part, rule.target(), !rule.enabled(), !rule.enabled())));
    SystemViews.define(
        "sys.foreign_key_columns",
        "constraint_object_id:int constraint_column_id:int parent_object_id:int parent_column_id:int referenced_object_id:int referenced_column_id:int",
        v ->
            v.eachRule(
                "F",
                (part, rule) -> {
                  for (int i = 0; i < rule.columns().size(); i++) {
                    v.add(
                        rule.id(),
                        i + 1,
                        part.parent(),
                        rule.columns().get(i),
                        rule.target(),
                        rule.referenced().get(i));
                  }
                }));
    SystemViews.define(
        "sys.default_constraints",
        ViewDefinitions.OBJECT + "parent_column_id:int definition:max",
        v ->
            v.eachRule(
                "D",
                (part, rule) ->
                    v.object(
                        part, rule.columns().get(0), ((Ddl.DefaultValue) rule.rule()).text())));
    SystemViews.define(
        "sys.check_constraints",
        ViewDefinitions.OBJECT + "is_disabled:bit definition:max",
        v ->
            v.eachRule(
                "C",
                (part, rule) -> v.object(part, !rule.enabled(), ((Ddl.Check) rule.rule()).text())));
    SystemViews.define(
        "sys.extended_properties",
        "class:tinyint major_id:int minor_id:int name value:max",
        v ->
            v.database.properties.forEach(
                (key, value) -> v.add(key.classId(), key.major(), key.minor(), key.name(), value)));
  }

  private static void spaces(SystemViews v, boolean withSchemes) {
    for (Space space : v.database.spaces.values()) {
      if (withSchemes || !space.isScheme()) {
        v.add(
            space.name(),
            space.id(),
            space.isScheme() ? "PS" : "FG",
            space.equals(v.database.defaultFilegroup()));
      }
    }
  }

  /** A partitioning column is listed even where it is neither in the key nor included. */
  private static void indexColumns(SystemViews v, Table table) {
    if (table.location.isPartitioned() && table.index(Index::isClustered) == null) {
      v.add(table.id(), 0, 1, table.location.column(), 0, false, 1);
    }
    for (Index index : table.indexes) {
      List<Integer> all = new ArrayList<>(index.keys());
      all.addAll(index.included());
      int divider = index.location().column();
      if (index.location().isPartitioned() && !all.contains(divider)) {
        all.add(divider);
      }
      for (int i = 0; i < all.size(); i++) {
        int column = all.get(i);
        v.add(
            table.id(),
            index.number(),
            i + 1,
            column,
            index.keys().indexOf(column) + 1,
            index.included().contains(column),
            column == divider ? 1 : 0);
      }
    }
  }
}
