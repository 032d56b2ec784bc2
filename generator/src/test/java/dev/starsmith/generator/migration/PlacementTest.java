package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Where rows and indexes lie after a deployment, an adoption or a migration. */
class PlacementTest {
  private static final String SET_UP =
      """
      ALTER DATABASE CURRENT ADD FILEGROUP Usual;
      ALTER DATABASE CURRENT ADD FILEGROUP Cold;
      ALTER DATABASE CURRENT MODIFY FILEGROUP Usual DEFAULT;
      CREATE PARTITION FUNCTION Small (int) AS RANGE RIGHT FOR VALUES (2);
      CREATE PARTITION FUNCTION Large (bigint) AS RANGE RIGHT FOR VALUES (2);
      CREATE PARTITION SCHEME BySmall AS PARTITION Small ALL TO (Cold);
      CREATE PARTITION SCHEME ByLarge AS PARTITION Large ALL TO (Cold);
      CREATE TABLE src.Sale (Id int, Code nvarchar(500), Yr int);
      INSERT INTO src.Sale VALUES (1, N'a', 2023), (2, N'b', 2024);
      """;
  private static final String COLUMNSTORE = "storage: columnstore, ";
  private static final String BY_YEAR = "partition: {scheme: BySmall, column: Yr}, ";

  /** A table's keys in the model, and where they put its rows. */
  private record Layout(String keys, String rows) {
    Layout asColumnstore() {
      return new Layout(keys + COLUMNSTORE, rows + " columnstore");
    }
  }

  private static final Layout USUAL = new Layout("", "Usual");
  private static final Layout COLD = new Layout("filegroup: Cold, ", "Cold");
  private static final Layout YEARLY = new Layout(BY_YEAR, "BySmall(Yr)");
  private static final Layout NUMBERED =
      new Layout("partition: {scheme: BySmall, column: Id}, filegroup: Cold, ", "BySmall(Id)");

  private static Workspace database() throws SQLException {
    Workspace database = TestDatabases.sandbox().newWorkspace();
    database.script("set-up", SET_UP);
    return database;
  }

  private static String fact(String grain, String keys) {
    return """
        warehouse: w
        facts:
          Sale: {%s table: dbo.T, kind: transaction, deletes: keep, source: {table: src.Sale}, grain: %s,
                 columns: {Id: int, Code: nvarchar(500), Yr: int}, indexes: {ByYear: Yr}}
        """
        .formatted(keys, grain);
  }

  private static String dimension(String keys) {
    return """
        warehouse: w
        dimensions:
          Item: {%s table: dbo.T, source: {table: src.Sale}, key: Id, scd: 2, columns: {Id: int, Yr: int}}
        facts:
          Sale: {kind: transaction, deletes: keep, source: {table: src.Sale}, grain: Id, columns: {Id: int},
                 references: {Item: {from: Id}}, foreign_keys: true}
        """
        .formatted(keys);
  }

  /** Where each chosen index of the table lies, followed by its name if that is asked for. */
  private static List<String> places(Workspace database, String label, String which)
      throws SQLException {
    return Models.rows(
        database,
        """
        SELECT CONCAT(d.name, '(' + COL_NAME(c.object_id, c.column_id) + ')', IIF(i.type = 5, ' columnstore', ''), %s)
        FROM sys.indexes AS i
        JOIN sys.data_spaces AS d ON d.data_space_id = i.data_space_id
        LEFT JOIN sys.index_columns AS c ON c.object_id = i.object_id AND c.index_id = i.index_id AND c.partition_ordinal = 1
        WHERE i.object_id = OBJECT_ID(N'dbo.T') AND %s ORDER BY i.name
        """
            .formatted(label, which));
  }

  private static List<String> allPlaces(Workspace database) throws SQLException {
    return places(database, "' ' + i.name", "1 = 1");
  }

  private static void load(Workspace database, String model, String rows) throws SQLException {
    Compilation compiled = Models.forSqlServer(model);
    assertThat(database.run(compiled, "--migrate").failures()).as(model).isEmpty();
    assertThat(places(database, "''", "i.index_id <= 1"))
        .as(model)
        .containsExactly("[" + rows + "]");
    assertThat(Models.rows(database, "SELECT Yr FROM dbo.T WHERE Id > 0 ORDER BY Id"))
        .containsExactly("[2023]", "[2024]");
  }

  private static List<Layout> inBothStores(Layout... layouts) {
    return Stream.of(layouts).flatMap(each -> Stream.of(each, each.asColumnstore())).toList();
  }

  /** Migrates between each two layouts, both ways. Each must end as a new deployment of it does. */
  private static void migrateEveryPair(List<Layout> layouts, Function<String, String> model)
      throws SQLException {
    List<List<String>> deployed = new ArrayList<>();
    for (Layout layout : layouts) {
      try (Workspace database = database()) {
        load(database, model.apply(layout.keys()), layout.rows());
        deployed.add(allPlaces(database));
      }
    }
    try (Workspace database = database()) {
      for (int from = 0; from < layouts.size(); from++) {
        for (int to = from + 1; to < layouts.size(); to++) {
          for (int next : List.of(from, to, from)) {
            load(database, model.apply(layouts.get(next).keys()), layouts.get(next).rows());
            assertThat(allPlaces(database)).isEqualTo(deployed.get(next));
          }
        }
      }
    }
  }

  @Test
  void aFactMovesBetweenAnyTwoLayouts() throws SQLException {
    migrateEveryPair(inBothStores(USUAL, COLD, YEARLY, NUMBERED), keys -> fact("Id", keys));
  }

  @Test
  void soDoesAFactWhoseGrainIsTooWideToCluster() throws SQLException {
    migrateEveryPair(
        List.of(USUAL, COLD, YEARLY, NUMBERED, COLD.asColumnstore()),
        keys -> fact("[Code, Id]", keys));
  }

  @Test
  void soDoesADimensionThatAForeignKeyPointsAt() throws SQLException {
    migrateEveryPair(inBothStores(USUAL, COLD), PlacementTest::dimension);
  }

  @Test
  void thePartitioningColumnCanBeRenamedAndWidened() throws SQLException {
    for (Layout layout : inBothStores(YEARLY)) {
      try (Workspace database = database()) {
        String model = fact("Id", layout.keys());
        Models.load(
            database,
            Models.forSqlServer(
                model
                    .replace("Yr: int", "Old: {type: int, from: Yr}")
                    .replace("column: Yr", "column: Old")
                    .replace("ByYear: Yr", "ByYear: Old")));
        load(
            database,
            model
                .replace("BySmall", "ByLarge")
                .replace("Yr: int", "Yr: {type: bigint, renamed_from: Old}"),
            layout.rows().replace("BySmall", "ByLarge"));
      }
    }
  }

  @Test
  void aClusteredIndexDoesNotInheritCompressionThatTheModelRemoved() {
    String manifest =
        Models.forSqlServer(fact("Id", "compression: page, ")).files().get("manifest.json");
    assertThat(Compiler.migrate(manifest, Models.forSqlServer(fact("Id", ""))).values())
        .anyMatch(script -> script.contains("([Id]) WITH (DATA_COMPRESSION = NONE)"));
  }

  private static Workspace existing(String place, String index) throws SQLException {
    Workspace database = database();
    database.script(
        "table",
        "CREATE TABLE dbo.T (Id int NOT NULL, Code nvarchar(500), Yr int NOT NULL) ON %s; %s"
            .formatted(place, index));
    return database;
  }

  private static String adopted(String keys) {
    return fact("Id", "adopt: true, " + keys);
  }

  @TestFactory
  Stream<DynamicTest> anAdoptedTableStaysWhereItIs() {
    List<DynamicTest> tests = new ArrayList<>();
    for (String place : List.of("Cold", "BySmall(Yr)", "BySmall(Id)")) {
      for (String index :
          List.of(
              "",
              "ALTER TABLE dbo.T ADD PRIMARY KEY (Id, Yr);",
              "CREATE CLUSTERED COLUMNSTORE INDEX Theirs ON dbo.T;")) {
        boolean isColumnstore = index.contains("COLUMNSTORE");
        for (String keys : List.of("", BY_YEAR, isColumnstore ? COLUMNSTORE : COLD.keys())) {
          tests.add(
              dynamicTest(
                  String.join(" | ", place, index, keys),
                  () -> {
                    try (Workspace database = existing(place, index)) {
                      load(database, adopted(keys), place + (isColumnstore ? " columnstore" : ""));
                    }
                  }));
        }
      }
    }
    return tests.stream();
  }

  @Test
  void anAdoptedTablesUniqueIndexIsAlignedWhereItCanBe() throws SQLException {
    try (Workspace database = existing("BySmall(Id)", "")) {
      load(database, adopted(""), "BySmall(Id)");
      assertThat(places(database, "''", "i.is_unique = 1")).containsExactly("[BySmall(Id)]");
    }
    try (Workspace database = existing("BySmall(Yr)", "")) {
      load(database, adopted(""), "BySmall(Yr)");
      assertThat(places(database, "''", "i.is_unique = 1")).containsExactly("[Usual]");
    }
  }

  @Test
  void anAdoptedHeapMovesWhereTheModelSays() throws SQLException {
    try (Workspace database = existing("BySmall(Id)", "")) {
      for (Layout layout :
          List.of(YEARLY.asColumnstore(), COLD.asColumnstore(), NUMBERED, COLD, YEARLY)) {
        load(database, adopted(layout.keys()), layout.rows());
      }
      load(database, adopted(COLUMNSTORE), "BySmall(Yr) columnstore");
    }
  }

  @Test
  void anOwnersClusteredIndexIsLeftToItsOwner() throws SQLException {
    try (Workspace database = existing("Cold", "CREATE CLUSTERED INDEX Theirs ON dbo.T (Id);")) {
      assertRefused(database, adopted(COLUMNSTORE), "remove `storage: columnstore`");
      load(database, adopted(""), "Cold");
      assertRefused(database, adopted(COLUMNSTORE), "remove `storage: columnstore`");
      assertRefused(database, adopted(BY_YEAR), "DROP_EXISTING");
      database.script(
          "move",
          "DROP INDEX Theirs ON dbo.T; CREATE CLUSTERED INDEX Theirs ON dbo.T (Id) ON BySmall (Yr);");
      load(database, adopted(BY_YEAR), "BySmall(Yr)");
    }
  }

  private static void assertRefused(Workspace database, String model, String cure)
      throws SQLException {
    List<String> before = allPlaces(database);
    assertThat(database.run(Models.forSqlServer(model), "--migrate").failures()).contains(cure);
    assertThat(allPlaces(database)).isEqualTo(before);
  }
}
