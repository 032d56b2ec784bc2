package dev.starsmith.generator.life;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every row of some tables, as text, by table. */
record Contents(Map<String, List<String>> tables) {
  /** What loads write and an undo must give back. */
  static final String LOADED =
      """
      s.name = 'dw' OR s.name = 'etl' AND (t.name IN ('Reject', 'FixedViolation', 'TableState')
          OR t.name LIKE '%_Dim_%' OR t.name LIKE '%_Fact_%') AND t.name NOT LIKE 'Journal%'""";

  static final String ALL = "s.name IN ('dw', 'etl') AND t.name <> 'Manifest'";

  static Contents of(Stage stage, String which) throws SQLException {
    Map<String, List<String>> tables = new TreeMap<>();
    String names =
        "SELECT s.name, t.name FROM sys.tables AS t JOIN sys.schemas AS s ON s.schema_id = t.schema_id WHERE ";
    for (List<@Nullable String> table : stage.query(names + which)) {
      String name = table.get(0) + "." + table.get(1);
      tables.put(
          name,
          rows(
              stage,
              "SELECT " + (which.equals(ALL) ? "*" : columns(stage, name)) + " FROM " + name));
    }
    return new Contents(tables);
  }

  /**
   * What the check of a source has found is found anew before each load. The journal has no column
   * that has left the model.
   */
  private static String columns(Stage stage, String table) throws SQLException {
    String names =
        """
        SELECT name FROM sys.columns WHERE object_id = OBJECT_ID('%s')
          AND name NOT IN ('SourceFits', 'KeysStricter', 'KeysUnique', 'StampType')
          AND name NOT IN (SELECT ColumnName FROM etl.KeptColumn WHERE TableName = '%s')
        ORDER BY column_id"""
            .formatted(table, table.substring(table.indexOf('.') + 1));
    return stage.query(names).stream().map(row -> row.get(0)).collect(Collectors.joining(", "));
  }

  static List<String> rows(Stage stage, String query) throws SQLException {
    return stage.query(query).stream().map(Object::toString).sorted().toList();
  }

  void require(String rule, Contents found) throws Violation {
    for (Map.Entry<String, List<String>> table : tables.entrySet()) {
      require(
          rule + ": " + table.getKey(),
          table.getValue(),
          found.tables.getOrDefault(table.getKey(), List.of()));
    }
  }

  static void require(String rule, List<String> expected, List<String> found) throws Violation {
    if (!expected.equals(found)) {
      throw new Violation(
          rule, "missing " + without(expected, found) + ", unexpected " + without(found, expected));
    }
  }

  private static List<String> without(List<String> rows, List<String> others) {
    List<String> rest = new ArrayList<>(rows);
    others.forEach(rest::remove);
    return rest;
  }

  void requireNo(String rule, String value) throws Violation {
    for (Map.Entry<String, List<String>> table : tables.entrySet()) {
      require(
          rule + ": " + table.getKey(),
          List.of(),
          table.getValue().stream().filter(row -> row.contains(value)).toList());
    }
  }
}
