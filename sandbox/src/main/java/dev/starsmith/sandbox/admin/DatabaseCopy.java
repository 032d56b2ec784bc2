package dev.starsmith.sandbox.admin;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A backup: a database's definitions in Java, and its rows in a PostgreSQL schema of their own. */
public final class DatabaseCopy {
  private final Database database;
  private final String schema = "b" + Catalog.nextId();
  private final List<Runnable> restores = new ArrayList<>();
  private final List<String> tables;
  private final List<String> sequences;

  public DatabaseCopy(Frame frame, Database database) {
    this.database = database;
    String where = " WHERE schemaname = '" + database.storage() + "'";
    tables = texts(frame, "SELECT tablename FROM pg_tables" + where);
    sequences =
        texts(
            frame,
            "SELECT format('CREATE SEQUENCE %1$s.%2$s INCREMENT %3$s MINVALUE %4$s MAXVALUE %5$s START %6$s; SELECT setval(''%1$s.%2$s'', %7$s, %8$L)', schemaname, sequencename, increment_by, min_value, max_value, start_value, COALESCE(last_value, start_value), last_value IS NOT NULL) FROM pg_sequences"
                + where);
    frame
        .backend()
        .run(frame.session.server.createSchema(schema) + ";" + copy(database.storage(), schema));
    Stream.<Map<?, ?>>of(
            database.schemas,
            database.principals,
            database.objects,
            database.names,
            database.captures,
            database.policies,
            database.schemaOwners,
            database.changeJournals,
            database.properties,
            database.spaces,
            database.partitionFunctions,
            database.options)
        .forEach(this::keep);
    List<Database.Commit> uncaptured = List.copyOf(database.uncaptured);
    long last = database.lastLsn.get();
    long captured = database.capturedLsn;
    restores.add(
        () -> {
          database.uncaptured.clear();
          database.uncaptured.addAll(uncaptured);
          database.lastLsn.set(last);
          database.capturedLsn = captured;
        });
  }

  private <K, V> void keep(Map<K, V> map) {
    Map<K, V> saved = Map.copyOf(map);
    restores.add(
        () -> {
          map.clear();
          map.putAll(saved);
        });
  }

  private static List<String> texts(Frame frame, String sql) {
    return frame.backend().query(sql, List.of(SqlType.LONG_TEXT)).rows().stream()
        .map(row -> String.valueOf(row.get(0)))
        .toList();
  }

  private String copy(String from, String to) {
    return tables.stream()
        .map(
            table ->
                "CREATE TABLE %2$s.%3$s (LIKE %1$s.%3$s); INSERT INTO %2$s.%3$s SELECT * FROM %1$s.%3$s"
                    .formatted(from, to, table))
        .collect(joining(";"));
  }

  public void restore(Frame frame) {
    restores.forEach(Runnable::run);
    database.fork = Database.newFork();
    frame.catalog().databases.put(Name.key(database.name), database);
    frame.catalog().version.incrementAndGet();
    List<String> sql =
        new ArrayList<>(
            List.of(
                "DROP SCHEMA IF EXISTS " + database.storage() + " CASCADE",
                "CREATE SCHEMA " + database.storage(),
                copy(schema, database.storage())));
    sql.addAll(sequences);
    if (tables.contains("commits")) {
      sql.add(
          "ALTER TABLE %1$s ALTER version SET DEFAULT nextval('%1$s_version'), ADD PRIMARY KEY (version)"
              .formatted(database.commits()));
    }
    for (Table table : database.tables()) {
      table.indexes.forEach(
          index -> sql.add(index.create(table) + ";" + Layout.guard(table, index)));
      table.columns.stream()
          .filter(column -> column.identity() != null)
          .forEach(column -> sql.add(Layout.own(table, column)));
    }
    database
        .tables()
        .forEach(table -> table.constraints.forEach(rule -> sql.add(rule.create(table, false))));
    frame.backend().run(String.join(";", sql));
  }
}
