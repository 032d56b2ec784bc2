package dev.starsmith.sandbox.admin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Capture;
import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Index;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.engine.Server;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Field;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.Row;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The procedures of change data capture. Nothing is captured until the scan is called. */
final class Cdc {
  private final Frame frame;
  private final Database database;
  private final Server server;

  Cdc(Frame frame, Database database) {
    this.frame = frame;
    this.database = database;
    this.server = frame.session.server;
  }

  private void requireEnabled() {
    if (!database.isOn("CDC")) {
      throw SqlError.of(
          22901,
          "The database '%s' is not enabled for Change Data Capture. Ensure that the correct database context is set and retry the operation.",
          database.name);
    }
  }

  private Table create(String name, List<Field> fields) {
    TableBuilder builder = TableBuilder.creating(frame, Name.of(database.name, "cdc", name));
    fields.forEach(
        field ->
            builder.add(
                Column.plain(builder.nextColumn(), field.name(), field.type(), field.nullable())));
    builder.index(
        new Ddl.Key(
            name + "_index",
            Ddl.Role.INDEX,
            true,
            List.of(fields.get(0).name()),
            List.of(),
            null,
            "",
            null),
        false);
    return builder.apply();
  }

  private Table mapping() {
    return (Table) requireNonNull(database.find("cdc", "lsn_time_mapping"));
  }

  void enableDatabase() {
    if (database.isOn("CDC")) {
      return;
    }
    new Definitions(frame).addPrincipal(database.schemas, "cdc", 22906);
    create(
        "lsn_time_mapping",
        List.of(
            new Field("start_lsn", SqlType.LSN, false),
            new Field("tran_begin_time", SqlType.DATETIME, true),
            new Field("tran_end_time", SqlType.DATETIME, true),
            new Field("tran_id", SqlType.sized(Kind.VARBINARY, 10), true)));
    frame.journal().set(database.options, "CDC", "ON");
  }

  void disableDatabase() {
    if (!database.isOn("CDC")) {
      return;
    }
    List.copyOf(database.captures.values()).forEach(this::disable);
    new Definitions(frame).dropTable(mapping());
    frame.journal().set(database.schemas, "cdc", null);
    frame.journal().set(database.options, "CDC", null);
    database.uncaptured.clear();
    database.capturedLsn = 0;
  }

  private Table source(SystemProcedures.Call call) {
    requireEnabled();
    if (database.find(call.required("@source_schema"), call.required("@source_name"))
        instanceof Table table) {
      return table;
    }
    throw SqlError.of(
        22931,
        "Source table '%s.%s' does not exist in the current database.",
        call.required("@source_schema"),
        call.required("@source_name"));
  }

  void enableTable(SystemProcedures.Call call) {
    Table table = source(call);
    call.require("@role_name");
    String name = call.text("@capture_instance", table.schema() + "_" + table.name());
    if (name.length() > 100) {
      throw SqlError.of(
          22927, "Capture instance name '%s' exceeds the length limit of 100 characters.", name);
    }
    if (database.captures.containsKey(Name.key(name))) {
      throw SqlError.of(
          22926,
          "Could not create a capture instance because the capture instance name '%s' already exists in the current database.",
          name);
    }
    if (database.capturesOf(table).size() >= 2) {
      throw SqlError.of(
          22962,
          "Two capture instances already exist for source table '%s'. A table can have only two capture instances.",
          table);
    }
    Tracking.refuseCascades(table);
    String indexName = call.text("@index_name", "");
    Index index =
        table.index(
            other ->
                indexName.isEmpty()
                    ? other.role() == Ddl.Role.PRIMARY_KEY
                    : other.isUnique() && other.name().equalsIgnoreCase(indexName));
    boolean net = call.number("@supports_net_changes", index == null ? 0 : 1) == 1;
    if (index == null && (net || !indexName.isEmpty())) {
      throw SqlError.of(
          22939,
          "The parameter @supports_net_changes is set to 1, but the source table does not have a primary key defined and no alternate unique index has been specified.");
    }
    List<Column> columns = capturedColumns(table, call.text("@captured_column_list", ""));
    List<Integer> ids = columns.stream().map(Column::id).toList();
    List<Integer> keys = index == null || !ids.containsAll(index.keys()) ? List.of() : index.keys();
    if (net && keys.isEmpty()) {
      throw SqlError.of(
          22943,
          "Columns used to uniquely identify a row for net change tracking must be included in the list of captured columns.");
    }
    List<Field> fields =
        new ArrayList<>(
            List.of(
                new Field("__$start_lsn", SqlType.LSN, false),
                new Field("__$end_lsn", SqlType.LSN, true),
                new Field("__$seqval", SqlType.LSN, false),
                new Field("__$operation", SqlType.INT, false),
                new Field("__$update_mask", SqlType.sized(Kind.VARBINARY, 128), true)));
    columns.forEach(
        column -> fields.add(new Field(column.name(), column.copy(0, true).type(), true)));
    fields.add(new Field("__$command_id", SqlType.INT, true));
    Table changes = create(name + "_CT", fields);
    String role = gatingRole(call.text("@role_name", "").stripTrailing());
    frame
        .backend()
        .run("CREATE TABLE " + Capture.pending(changes) + " (LIKE " + changes.storage() + ")");
    database.put(
        frame.journal(),
        new Entity.ChangeFunction(
            Catalog.nextId(), "cdc", "fn_cdc_get_all_changes_" + name, name, false));
    if (net) {
      database.put(
          frame.journal(),
          new Entity.ChangeFunction(
              Catalog.nextId(), "cdc", "fn_cdc_get_net_changes_" + name, name, true));
    }
    synchronized (server.commitOrder) {
      LocalDateTime now = Server.local(server.now());
      // Enabling takes SQL Server longer than a tick, so two instances never share their creation
      // time.
      LocalDateTime created =
          database.capturesOf(table).stream()
              .map(other -> other.created().plusNanos(10_000_000))
              .filter(now::isBefore)
              .findFirst()
              .orElse(now);
      long lsn = database.nextLsn();
      frame
          .journal()
          .set(
              database.captures,
              Name.key(name),
              new Capture(name, table.id(), changes.id(), ids, keys, net, role, created, lsn, 0));
      database.uncaptured.add(new Database.Commit(-lsn, lsn, now, now));
    }
  }

  private @Nullable String gatingRole(String name) {
    if (!name.isEmpty() && !database.principals.containsKey(Name.key(name))) {
      new Definitions(frame).addPrincipal(database.principals, name, 15023);
    }
    return name.isEmpty() ? null : name;
  }

  private static List<Column> capturedColumns(Table table, String list) {
    if (list.isBlank()) {
      return table.columns;
    }
    Set<Column> named = new HashSet<>();
    for (Matcher item = Pattern.compile("\\[(?:[^]]|]])*+]|[^,\\s][^,]*").matcher(list);
        item.find(); ) {
      Column column = table.find(Name.parse(item.group().strip()).last());
      if (column == null) {
        throw SqlError.of(
            22949,
            "Columns specified in the captured column list could not be mapped to columns in source table '%s'.",
            table);
      }
      named.add(column);
    }
    return table.columns.stream().filter(named::contains).toList();
  }

  private Capture instance(String name) {
    Capture capture = database.captures.get(Name.key(name));
    if (capture == null) {
      throw SqlError.of(22960, "Change data capture instance '%s' has not been enabled.", name);
    }
    return capture;
  }

  void disableTable(SystemProcedures.Call call) {
    Table table = source(call);
    String name = call.required("@capture_instance");
    (name.equalsIgnoreCase("all") ? database.capturesOf(table) : List.of(instance(name)))
        .forEach(this::disable);
  }

  void disable(Capture capture) {
    Table changes = database.table(capture.changeTable());
    frame.journal().set(database.captures, Name.key(capture.name()), null);
    database.all(Entity.ChangeFunction.class).stream()
        .filter(function -> function.instance().equals(capture.name()))
        .forEach(function -> database.remove(frame.journal(), function.id()));
    frame.backend().run("DROP TABLE " + Capture.pending(changes));
    new Definitions(frame).dropTable(changes);
  }

  void scan(SystemProcedures.Call call) {
    requireEnabled();
    if (frame.session.transaction.isOpen()) {
      throw new Refusal("sp_cdc_scan inside a transaction");
    }
    boolean limited = call.values().containsKey("@maxtrans");
    synchronized (database.uncaptured) {
      List<Database.Commit> commits;
      int taken;
      synchronized (server.commitOrder) {
        commits =
            new ArrayList<>(
                database.uncaptured.stream()
                    .limit(
                        limited
                            ? Math.max(
                                0, call.number("@maxtrans", 500) * call.number("@maxscans", 10))
                            : Long.MAX_VALUE)
                    .toList());
        taken = commits.size();
        LocalDateTime now = Server.local(server.now());
        if (!limited) {
          commits.add(new Database.Commit(0, database.nextLsn(), now, now));
        }
      }
      if (commits.isEmpty()) {
        return;
      }
      frame.change(() -> capture(commits));
      for (int i = 0; i < taken; i++) {
        database.uncaptured.removeFirst();
      }
      database.capturedLsn = commits.get(commits.size() - 1).lsn();
    }
  }

  private void capture(List<Database.Commit> commits) {
    List<Row> rows =
        commits.stream()
            .map(
                commit ->
                    new Row(
                        Capture.bytes(commit.lsn()),
                        commit.begun(),
                        commit.ended(),
                        commit.transaction() == 0
                            ? new byte[1]
                            : ByteBuffer.allocate(8).putLong(commit.transaction()).array()))
            .toList();
    String batch = Wire.table(mapping().columns.stream().map(Column::type).toList(), rows);
    frame.changed(
        mapping(), frame.backend().run("INSERT INTO " + mapping().storage() + " " + batch));
    for (Capture capture : List.copyOf(database.captures.values())) {
      Table changes = database.table(capture.changeTable());
      String middle =
          changes.columns.subList(1, changes.columns.size() - 1).stream()
              .map(Column::storage)
              .collect(joining(", "));
      frame.changed(
          changes,
          frame
              .backend()
              .run(
                  "WITH moved AS (DELETE FROM %s AS p USING (%s) AS m WHERE p.c1 = m.c3 RETURNING m.c0 AS lsn, p.*) INSERT INTO %s SELECT lsn, %s, dense_rank() OVER (PARTITION BY lsn ORDER BY c%s, c3) FROM moved"
                      .formatted(
                          Capture.pending(changes),
                          batch,
                          changes.storage(),
                          middle,
                          changes.columns.size())));
      if (capture.start() == 0 && capture.enabledAt() <= commits.get(commits.size() - 1).lsn()) {
        frame
            .journal()
            .set(
                database.captures,
                Name.key(capture.name()),
                capture.startingAt(capture.enabledAt()));
      }
    }
  }

  void cleanUp(SystemProcedures.Call call) {
    requireEnabled();
    Capture capture = instance(call.required("@capture_instance"));
    long mark = capture.start();
    if (frame.valueOf(call.require("@low_water_mark"), SqlType.LSN) instanceof byte[] lsn) {
      if (frame
              .backend()
              .number(
                  "SELECT 1 FROM "
                      + mapping().storage()
                      + " WHERE c1 = "
                      + Wire.literal(lsn, SqlType.LSN))
          == 0) {
        throw SqlError.of(
            22964,
            "The LSN specified as the new low endpoint for the cleanup of capture instance '%s' must represent the start_lsn value of a current entry in the cdc.lsn_time_mapping table.",
            capture.name());
      }
      mark = Math.max(mark, ByteBuffer.wrap(lsn).getLong(2));
    }
    frame.journal().set(database.captures, Name.key(capture.name()), capture.startingAt(mark));
    deleteBelow(database.table(capture.changeTable()), mark);
    deleteBelow(
        mapping(), database.captures.values().stream().mapToLong(Capture::start).min().orElse(0));
  }

  private void deleteBelow(Table table, long lsn) {
    frame
        .backend()
        .run(
            "DELETE FROM "
                + table.storage()
                + " WHERE c1 < "
                + Wire.literal(Capture.bytes(lsn), SqlType.LSN));
  }
}
