package dev.starsmith.sandbox.bind;

import dev.starsmith.sandbox.catalog.Capture;
import dev.starsmith.sandbox.catalog.ChangeJournal;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.types.Kind;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The catalog views of databases and their change feeds. */
final class FeedViews {
  private FeedViews() {}

  static void register() {
    defineDatabases();
    defineFeeds();
  }

  private static void defineDatabases() {
    SystemViews.define(
        "sys.schemas",
        "name schema_id:int principal_id:int",
        v ->
            v.database
                .schemas
                .values()
                .forEach(
                    schema ->
                        v.add(
                            schema.name(),
                            schema.id(),
                            v.database.schemaOwners.getOrDefault(schema.id(), 1))));
    SystemViews.define(
        "sys.database_principals",
        "name principal_id:int is_fixed_role:bit",
        v ->
            v.database
                .principals
                .values()
                .forEach(
                    principal ->
                        v.add(
                            principal.name(),
                            principal.id(),
                            principal.name().equals("db_owner"))));
    SystemViews.define(
        "sys.types",
        "name system_type_id:tinyint user_type_id:int schema_id:int is_user_defined:bit",
        v ->
            Stream.of(Kind.values())
                .filter(kind -> kind.id != 0)
                .forEach(kind -> v.add(kind, kind.id, kind.id, 4, false)));
    SystemViews.define(
        "sys.databases",
        "name database_id:int create_date:datetime collation_name is_cdc_enabled:bit snapshot_isolation_state:tinyint is_read_committed_snapshot_on:bit compatibility_level:tinyint",
        v ->
            v.context
                .catalog()
                .databases
                .values()
                .forEach(
                    each ->
                        v.add(
                            each.name,
                            each.id,
                            each.created,
                            each.collation.name(),
                            each.isOn("CDC"),
                            each.isOn("ALLOW_SNAPSHOT_ISOLATION"),
                            each.isOn("READ_COMMITTED_SNAPSHOT"),
                            each.compatibilityLevel())));
    SystemViews.define(
        "sys.configurations",
        "name value:int value_in_use:int",
        v ->
            v.add(
                "max text repl size (B)",
                v.context.catalog().textLimit,
                v.context.catalog().textLimitInUse));
    SystemViews.define(
        "sys.dm_server_services",
        "servicename status:int",
        v -> v.add("SQL Server Agent (MSSQLSERVER)", 4));
    SystemViews.define(
        "sys.database_recovery_status",
        "database_id:int recovery_fork_guid:uniqueidentifier",
        v -> v.context.catalog().databases.values().forEach(each -> v.add(each.id, each.fork)));
  }

  private static void eachTracked(SystemViews v, BiConsumer<Table, ChangeJournal> action) {
    v.each(
        Table.class,
        table -> {
          ChangeJournal journal = v.database.changeJournals.get(table.id());
          if (table.trackedFrom >= 0 && journal != null) {
            action.accept(table, journal);
          }
        });
  }

  private static void defineFeeds() {
    SystemViews.define(
        "sys.change_tracking_databases",
        "database_id:int",
        v ->
            v.context.catalog().databases.values().stream()
                .filter(each -> each.isOn("CHANGE_TRACKING"))
                .forEach(each -> v.add(each.id)));
    SystemViews.define(
        "sys.change_tracking_tables",
        "object_id:int begin_version:bigint min_valid_version:bigint",
        v ->
            eachTracked(
                v, (table, journal) -> v.add(table.id(), journal.began(), table.trackedFrom)));
    SystemViews.define(
        "sys.internal_tables",
        "name object_id:int parent_id:int internal_type:tinyint internal_type_desc",
        v ->
            eachTracked(
                v,
                (table, journal) ->
                    v.add(
                        "change_tracking_" + table.id(),
                        journal.id(),
                        table.id(),
                        209,
                        "CHANGE_TRACKING")));
    // The sandbox keeps no text of an expression, so it answers as to a login that may not see one.
    SystemViews.define(
        "sys.computed_columns",
        "object_id:int name definition:max",
        v ->
            v.eachColumn(
                (entity, column) -> {
                  if (!column.isStored()) {
                    v.add(entity.id(), column.name(), null);
                  }
                }));
    SystemViews.define(
        "sys.periods",
        "object_id:int name start_column_id:int end_column_id:int",
        v ->
            v.each(
                Table.class,
                table -> {
                  Column start = table.first(column -> column.generated() == 1);
                  Column end = table.first(column -> column.generated() == 2);
                  if (start != null && end != null) {
                    v.add(table.id(), "SYSTEM_TIME", start.id(), end.id());
                  }
                }));
    SystemViews.define(
        "cdc.change_tables",
        "object_id:int source_object_id:int capture_instance start_lsn:lsn end_lsn:lsn supports_net_changes:bit role_name create_date:datetime",
        v ->
            v.database
                .captures
                .values()
                .forEach(
                    capture ->
                        v.add(
                            capture.changeTable(),
                            capture.source(),
                            capture.name(),
                            capture.start() == 0 ? null : Capture.bytes(capture.start()),
                            null,
                            capture.net(),
                            capture.role(),
                            capture.created())));
    SystemViews.define(
        "cdc.captured_columns",
        "object_id:int column_name column_id:int column_type column_ordinal:int is_computed:bit",
        v ->
            v.database
                .captures
                .values()
                .forEach(
                    capture ->
                        capture
                            .columns()
                            .forEach(
                                id -> {
                                  Column column =
                                      capture.column(v.database.table(capture.changeTable()), id);
                                  Column source =
                                      v.database
                                          .table(capture.source())
                                          .first(candidate -> candidate.id() == id);
                                  v.add(
                                      capture.changeTable(),
                                      column.name(),
                                      source == null ? null : id,
                                      column.type().kind(),
                                      capture.columns().indexOf(id) + 1,
                                      source != null && !source.isStored());
                                })));
    SystemViews.define(
        "cdc.index_columns",
        "object_id:int column_name index_ordinal:tinyint column_id:int",
        v ->
            v.database
                .captures
                .values()
                .forEach(
                    capture ->
                        capture
                            .keys()
                            .forEach(
                                id ->
                                    v.add(
                                        capture.changeTable(),
                                        capture
                                            .column(v.database.table(capture.changeTable()), id)
                                            .name(),
                                        capture.keys().indexOf(id) + 1,
                                        id))));
  }
}
