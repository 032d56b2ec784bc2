package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.Source.Changes;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads a database's tables from its catalog views. Each view is read once, whole, and joined here,
 * so that the time grows with the catalog's size on any engine.
 */
public final class LiveCatalog {
  private static final int CLR_TYPE = 240;
  private static final int HISTORY_TABLE = 1;
  private static final int VERSIONED_TABLE = 2;
  private static final String OF_TABLES = " IN (SELECT object_id FROM sys.tables)";

  /** A column, an index or a constraint: a number within an object. */
  private record Part(long object, long number) {
    static Part of(Row row, int first) {
      return new Part(row.number(first), row.number(first + 1));
    }
  }

  private final Session session;
  private final Map<Long, SourceTable> tables = new HashMap<>();
  private final Map<Part, String> columnNames = new HashMap<>();

  private LiveCatalog(Session session) {
    this.session = session;
  }

  public static List<SourceTable> read(Session session) throws SQLException {
    LiveCatalog catalog = new LiveCatalog(session);
    catalog.readTables();
    catalog.readColumns();
    catalog.readFormulas();
    catalog.readSequences();
    catalog.readKeys();
    catalog.readForeignKeys();
    catalog.readDescriptions();
    return List.copyOf(catalog.tables.values());
  }

  private void readTables() throws SQLException {
    String database = session.query("SELECT DB_NAME();").get(0).text(0);
    for (Row row :
        session.query(
            "SELECT object_id, SCHEMA_NAME(schema_id), name, is_tracked_by_cdc, temporal_type"
                + " FROM sys.tables WHERE is_ms_shipped = 0 AND name <> N'sysdiagrams';")) {
      if (row.number(4) != HISTORY_TABLE && !row.isNull(1) && !row.text(1).equals("cdc")) {
        SourceTable table = new SourceTable(ObjectName.of(row.text(1), row.text(2)), database);
        tables.put(row.number(0), table);
        if (row.number(3) == 1) {
          table.feeds.add(Changes.CDC);
        }
        if (row.number(4) == VERSIONED_TABLE) {
          table.feeds.add(Changes.TEMPORAL);
        }
      }
    }
    for (Row row : rowsOfTables("SELECT object_id FROM sys.change_tracking_tables;")) {
      table(row).feeds.add(Changes.CHANGE_TRACKING);
    }
  }

  private void readColumns() throws SQLException {
    Map<Long, String> types = new HashMap<>();
    for (Row row :
        session.query(
            "SELECT user_type_id, CASE WHEN is_user_defined = 1 AND system_type_id <> "
                + CLR_TYPE
                + " THEN TYPE_NAME(system_type_id) ELSE name END FROM sys.types;")) {
      if (!row.isNull(1)) {
        types.put(row.number(0), SqlName.fold(row.text(1)));
      }
    }
    for (Row row :
        rowsOfTables(
            "SELECT object_id, column_id, name, user_type_id, max_length, precision, scale,"
                + " is_nullable, generated_always_type, collation_name, is_computed, is_identity FROM sys.columns"
                + (" WHERE object_id" + OF_TABLES + " ORDER BY object_id, column_id;"))) {
      String type = types.getOrDefault(row.number(3), "unknown");
      columnNames.put(Part.of(row, 0), row.text(2));
      if (row.number(11) == 1) {
        table(row).identities.add(SqlName.fold(row.text(2)));
      }
      table(row)
          .put(
              new SourceColumn(
                  row.text(2),
                  type + size(type, row.number(4), row.number(5), row.number(6)),
                  row.number(7) == 1,
                  row.number(8) == 1 || row.number(8) == 2,
                  row.isNull(9) ? null : row.text(9),
                  row.number(10) == 1 ? "" : null));
    }
  }

  /** Only CDC needs them, and a login without VIEW DEFINITION gets none. */
  private void readFormulas() throws SQLException {
    if (tables.values().stream().noneMatch(table -> table.feeds.contains(Changes.CDC))) {
      return;
    }
    for (Row row : rowsOfTables("SELECT object_id, name, definition FROM sys.computed_columns;")) {
      if (!row.isNull(2)) {
        table(row)
            .columns
            .computeIfPresent(
                SqlName.fold(row.text(1)), (name, column) -> column.withFormula(row.text(2)));
      }
    }
  }

  private void readSequences() throws SQLException {
    for (Row row :
        rowsOfTables(
            "SELECT parent_object_id, parent_column_id, definition FROM sys.default_constraints;")) {
      if (!row.isNull(2) && row.text(2).matches("(?is)[\\s(]*NEXT\\s.*")) {
        TableElements.sequence(Cursor.over(row.text(2)))
            .ifPresent(
                sequence ->
                    table(row).sequences.put(SqlName.fold(column(Part.of(row, 0))), sequence));
      }
    }
  }

  private static String size(String type, long bytes, long precision, long scale) {
    return switch (type) {
      case "char", "varchar", "binary", "varbinary" -> bytes < 0 ? "(max)" : "(" + bytes + ")";
      case "nchar", "nvarchar" -> bytes < 0 ? "(max)" : "(" + bytes / 2 + ")";
      case "decimal", "numeric" -> "(" + precision + "," + scale + ")";
      case "time", "datetime2", "datetimeoffset" -> "(" + scale + ")";
      default -> "";
    };
  }

  private void readKeys() throws SQLException {
    Map<Part, List<String>> indexed = new HashMap<>();
    for (Row row :
        rowsOfTables(
            "SELECT object_id, index_id, column_id FROM sys.index_columns WHERE key_ordinal > 0"
                + (" AND object_id" + OF_TABLES + " ORDER BY key_ordinal;"))) {
      indexed
          .computeIfAbsent(Part.of(row, 0), unused -> new ArrayList<>())
          .add(column(new Part(row.number(0), row.number(2))));
    }
    for (Row row :
        rowsOfTables(
            "SELECT object_id, index_id, name, is_primary_key FROM sys.indexes"
                + " WHERE is_unique = 1 AND has_filter = 0 AND is_disabled = 0"
                + (" AND object_id" + OF_TABLES + " ORDER BY index_id;"))) {
      List<String> columns = indexed.getOrDefault(Part.of(row, 0), List.of());
      table(row).keys.add(new SourceTable.Key(row.text(2), columns, row.number(3) == 1));
    }
  }

  private void readForeignKeys() throws SQLException {
    Map<Long, List<Row>> constraints = new LinkedHashMap<>();
    for (Row row :
        rowsOfTables(
            "SELECT parent_object_id, parent_column_id, referenced_object_id, referenced_column_id,"
                + " constraint_object_id FROM sys.foreign_key_columns"
                + " ORDER BY constraint_object_id, constraint_column_id;")) {
      constraints.computeIfAbsent(row.number(4), unused -> new ArrayList<>()).add(row);
    }
    for (List<Row> parts : constraints.values()) {
      SourceTable target = tables.get(parts.get(0).number(2));
      if (target != null) {
        table(parts.get(0))
            .foreignKeys
            .add(
                new SourceTable.ForeignKey(
                    "",
                    parts.stream().map(row -> column(Part.of(row, 0))).toList(),
                    target.name,
                    parts.stream().map(row -> column(Part.of(row, 2))).toList()));
      }
    }
  }

  private void readDescriptions() throws SQLException {
    for (Row row :
        rowsOfTables(
            "SELECT major_id, minor_id, CAST(value AS nvarchar(4000)) FROM sys.extended_properties"
                + " WHERE class = 1 AND name IN (N'MS_Description', N'Description');")) {
      if (!row.isNull(2)) {
        table(row).descriptions.put(SqlName.fold(column(Part.of(row, 0))), row.text(2));
      }
    }
  }

  /** The rows whose first column is the id of a table being read. */
  private List<Row> rowsOfTables(String query) throws SQLException {
    return session.query(query).stream().filter(row -> tables.containsKey(row.number(0))).toList();
  }

  private SourceTable table(Row row) {
    return Objects.requireNonNull(tables.get(row.number(0)));
  }

  private String column(Part part) {
    return columnNames.getOrDefault(part, "");
  }
}
