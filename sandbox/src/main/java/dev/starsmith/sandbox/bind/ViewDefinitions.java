package dev.starsmith.sandbox.bind;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Constraint;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns and rows of each catalog view. A column with no type after it is a sysname. */
final class ViewDefinitions {
  static final String OBJECT =
      "object_id:int name schema_id:int type type_desc parent_object_id:int is_ms_shipped:bit ";

  private ViewDefinitions() {}

  static void register() {
    defineObjects();
    defineColumns();
    StorageViews.register();
    FeedViews.register();
    SecurityViews.register();
  }

  private static @Nullable String collation(Column column) {
    return column.type().kind().isText() ? column.type().collation().name() : null;
  }

  private static void defineObjects() {
    SystemViews.define("sys.objects", OBJECT, v -> v.entities.forEach(v::object));
    SystemViews.define(
        "sys.procedures",
        OBJECT,
        v -> v.entities.stream().filter(entity -> entity.type().equals("P")).forEach(v::object));
    SystemViews.define(
        "sys.views",
        OBJECT,
        v -> v.entities.stream().filter(entity -> entity.type().equals("V")).forEach(v::object));
    SystemViews.define(
        "sys.tables",
        OBJECT + "is_tracked_by_cdc:bit temporal_type:tinyint history_table_id:int",
        v ->
            v.each(
                Table.class,
                table ->
                    v.object(
                        table,
                        !v.database.capturesOf(table).isEmpty(),
                        SystemViews.temporalType(table),
                        table.history == 0 ? null : table.history)));
    SystemViews.define(
        "sys.synonyms",
        OBJECT + "base_object_name:max",
        v ->
            v.each(
                Entity.Synonym.class,
                synonym ->
                    v.object(
                        synonym,
                        synonym.target().parts().stream()
                            .map(part -> part.isEmpty() ? "" : "[" + part.replace("]", "]]") + "]")
                            .collect(joining(".")))));
    SystemViews.define(
        "sys.sql_modules",
        "object_id:int definition:max uses_quoted_identifier:bit uses_ansi_nulls:bit",
        v ->
            v.each(
                Entity.Routine.class,
                routine ->
                    v.add(
                        routine.id(),
                        routine.definition().text(),
                        routine.quotedIdentifier(),
                        true)));
    SystemViews.define(
        "sys.parameters",
        "object_id:int name parameter_id:int is_output:bit",
        v ->
            v.each(
                Entity.Routine.class,
                routine ->
                    routine
                        .definition()
                        .parameters()
                        .forEach(
                            parameter ->
                                v.add(
                                    routine.id(),
                                    parameter.name(),
                                    routine.definition().parameters().indexOf(parameter) + 1,
                                    parameter.output()))));
  }

  private static void defineColumns() {
    SystemViews.define(
        "sys.columns",
        "object_id:int name column_id:int system_type_id:tinyint user_type_id:int max_length:smallint precision:tinyint scale:tinyint collation_name is_nullable:bit is_identity:bit is_computed:bit generated_always_type:tinyint is_hidden:bit default_object_id:int",
        v ->
            v.eachColumn(
                (entity, column) -> {
                  SqlType type = column.type();
                  Constraint fallback =
                      entity instanceof Table table ? table.defaultOf(column) : null;
                  v.add(
                      entity.id(),
                      column.name(),
                      column.id(),
                      type.kind().systemId(),
                      type.kind().id,
                      type.bytes(),
                      type.precision(),
                      type.scale(),
                      collation(column),
                      column.nullable(),
                      column.identity() != null,
                      !column.isStored(),
                      column.generated(),
                      column.hidden(),
                      fallback == null ? 0 : fallback.id());
                }));
    SystemViews.define(
        "sys.identity_columns",
        "object_id:int name column_id:int seed_value:bigint increment_value:bigint",
        v ->
            v.eachColumn(
                (entity, column) -> {
                  if (column.identity() != null) {
                    v.add(
                        entity.id(),
                        column.name(),
                        column.id(),
                        column.identity().seed(),
                        column.identity().step());
                  }
                }));
    SystemViews.define(
        "information_schema.tables",
        "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME TABLE_TYPE",
        v ->
            v.entities.stream()
                .filter(entity -> Set.of("U", "V").contains(entity.type()))
                .forEach(
                    entity ->
                        v.add(
                            v.database.name,
                            entity.schema(),
                            entity.name(),
                            entity instanceof Table ? "BASE TABLE" : "VIEW")));
    SystemViews.define(
        "information_schema.columns",
        "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME COLUMN_NAME ORDINAL_POSITION:int IS_NULLABLE DATA_TYPE CHARACTER_MAXIMUM_LENGTH:int NUMERIC_PRECISION:tinyint NUMERIC_SCALE:int DATETIME_PRECISION:smallint COLLATION_NAME",
        v ->
            v.eachColumn(
                (entity, column) -> {
                  SqlType type = column.type();
                  Kind kind = type.kind();
                  boolean number = kind.isNumber() && kind != Kind.BIT;
                  v.add(
                      v.database.name,
                      entity.schema(),
                      entity.name(),
                      column.name(),
                      entity instanceof Table table
                          ? table.columns.indexOf(column) + 1
                          : column.id(),
                      column.nullable() ? "YES" : "NO",
                      kind,
                      kind.isText() || kind.isBinary() ? type.size() : null,
                      number ? type.size() : null,
                      number && !kind.isFloat() ? type.scale() : null,
                      kind.isTemporal() ? type.scale() : null,
                      collation(column));
                }));
  }
}
