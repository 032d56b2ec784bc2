package dev.starsmith.generator.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.generator.upgrade.ReleasedWarehouse.Fixture;
import dev.starsmith.runner.jdbc.Row;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What format version 1 stored opens whole, gains no false version, and goes on loading. */
class ReleasedFormatTest {
  private static final String REJECTS = "SELECT Status FROM etl.Reject WHERE LEN(RowData) <= 4000";

  @ParameterizedTest
  @EnumSource
  void numbersAndLogPositionsSurvive(Route route) throws SQLException, IOException {
    try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
      upgradeAndGoOn(ReleasedWarehouse.build(Fixture.NUMBERS, database), route);
    }
  }

  /** The stand-in for a publish needs CREATE OR ALTER, which Babelfish lacks. */
  @ParameterizedTest
  @EnumSource(names = "SQL_PROJECT", mode = EnumSource.Mode.EXCLUDE)
  void textSurvivesOnBabelfish(Route route) throws SQLException, IOException {
    if (TestDatabases.engine().kind() != Engine.Kind.BABELFISH) {
      String reason =
          "SKIPPED the upgrade of text by " + route + ": STARSMITH_TEST_URL names no Babelfish";
      System.out.println(reason);
      Assumptions.abort(reason);
    }
    try (Workspace database = TestDatabases.fresh()) {
      ReleasedWarehouse old = ReleasedWarehouse.build(Fixture.TEXT, database);
      upgradeAndGoOn(old, route);
      // A long reject may have been cut short, so its retry has loaded nothing.
      assertThat(old.rows("SELECT Status FROM etl.Reject WHERE LEN(RowData) > 4000"))
          .containsExactly("outdated");
    }
  }

  @Test
  void theUpgradedTablesHaveTheColumnsOfNewOnes() throws SQLException, IOException {
    String columns =
        """
        SELECT t.name, c.name, TYPE_NAME(c.user_type_id), c.max_length, c.scale, c.is_nullable
        FROM sys.tables AS t JOIN sys.columns AS c ON c.object_id = t.object_id
        WHERE SCHEMA_NAME(t.schema_id) IN ('etl', 'dw')""";
    try (Workspace database = TestDatabases.sandbox().newWorkspace();
        Workspace fresh = TestDatabases.sandbox().newWorkspace()) {
      ReleasedWarehouse old = ReleasedWarehouse.build(Fixture.NUMBERS, database);
      Compilation model = old.compile();
      Route.DEPLOY_SCRIPT.upgrade(old, model, "2024-02-03");
      ReleasedWarehouse.sourcesOnly(Fixture.NUMBERS, fresh);
      fresh.script("deploy.sql", model.files().get("deploy.sql"));
      assertThat(database.session().query(columns).stream().map(Row::values))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              fresh.session().query(columns).stream().map(Row::values).toList());
    }
  }

  private static void upgradeAndGoOn(ReleasedWarehouse old, Route route)
      throws SQLException, IOException {
    Compilation model =
        route.changesTheModel()
            ? old.compile("dimensions.Item.columns.Weight={type: int, scd: 1}")
            : old.compile();
    expect(old, "SELECT MAX(FormatVersion) FROM etl.Manifest", "1");
    expect(old, "SELECT Status FROM etl.Backfill", "pending");
    expect(old, REJECTS, "open", "open");
    Map<String, List<String>> before = storedRows(old);
    if (old.fixture().hasLogFeeds()) {
      // Only a load from the stored position sees both states.
      old.sql("UPDATE src.Account SET Credit = 2.3333 WHERE Id = 2;");
      old.sql("UPDATE src.Account SET Credit = 2.3334 WHERE Id = 2;");
      // Only a load that has lost its position would read this row again and undo the mark.
      old.sql("UPDATE dw.FactSale SET Note = 77 WHERE Id = 4;");
    }

    route.upgrade(old, model, "2024-02-03");

    if (old.fixture().hasLogFeeds()) {
      expect(old, "SELECT Note FROM dw.FactSale WHERE Id = 4", "77");
      old.sql("UPDATE dw.FactSale SET Note = NULL WHERE Id = 4;");
    }
    assertWhole(old, before);
    expect(old, "SELECT TOP (1) FormatVersion FROM etl.Manifest ORDER BY ManifestId DESC", "2");
    expect(old, "SELECT DISTINCT Status FROM etl.Backfill", "done");
    expect(
        old,
        "SELECT Id, Storey FROM dw.DimShop WHERE Id > 0 ORDER BY Id, ValidFrom",
        "1|3",
        "2|NULL",
        "2|4");
    if (route.changesTheModel()) {
      expect(old, "SELECT Weight FROM dw.DimItem WHERE Id = 1", "5", "5");
    }
    route.load(old, model, "2024-02-04");
    assertWhole(old, before);

    changeEverySource(old);
    route.load(old, model, "2024-02-05");
    assertChangesLoaded(old);
    Map<String, List<String>> after = storedRows(old);
    route.load(old, model, "2024-02-06");
    assertWhole(old, after);
  }

  /** Every stored cell but the hashes, by the query that reads those same columns again. */
  private static Map<String, List<String>> storedRows(ReleasedWarehouse old) throws SQLException {
    Map<String, String> filters = new LinkedHashMap<>();
    for (String table : List.of("DimItem", "DimShop", "DimRate", "FactSale", "FactTotal")) {
      filters.put("dw." + table, "");
    }
    filters.put("etl.Reject", " WHERE LEN(RowData) <= 4000");
    if (old.fixture().hasLogFeeds()) {
      filters.put("dw.DimAccount", " WHERE Id = 1");
    }
    Map<String, List<String>> stored = new LinkedHashMap<>();
    for (Map.Entry<String, String> table : filters.entrySet()) {
      List<String> columns =
          new ArrayList<>(
              old.rows(
                  "SELECT name FROM sys.columns WHERE object_id = OBJECT_ID(N'%s') ORDER BY column_id"
                      .formatted(table.getKey())));
      // A backfill fills Storey, and may stamp the rows that it fills.
      columns.removeIf(name -> name.matches("(?i)RowHash|Storey|UpdatedLoadId"));
      String query =
          "SELECT %s FROM %s%s"
              .formatted(String.join(", ", columns), table.getKey(), table.getValue());
      stored.put(query, old.rows(query));
      assertThat(stored.get(query)).as(query).isNotEmpty();
    }
    return stored;
  }

  private static void assertWhole(ReleasedWarehouse old, Map<String, List<String>> stored)
      throws SQLException {
    for (Map.Entry<String, List<String>> table : stored.entrySet()) {
      assertThat(old.rows(table.getKey()))
          .as(table.getKey())
          .containsExactlyInAnyOrderElementsOf(table.getValue());
    }
    expect(old, "EXEC etl.Audit");
  }

  private static void changeEverySource(ReleasedWarehouse old) throws SQLException {
    old.sql(
        """
        -- The released hash could not see a change in the last two decimals.
        UPDATE src.Item SET Price = 1.5679 WHERE Id = 1;
        INSERT INTO src.Item VALUES (9, N'$b', 9, 9);
        UPDATE src.Shop SET Stamp = '2024-01-20';
        UPDATE src.Shop SET Rent = 8.9998 WHERE Id = 2;
        INSERT INTO src.Rate VALUES (1, NULL, '2023-03-01', '2024-01-20');
        UPDATE src.Sale SET Quantity = 2, Stamp = '2024-01-20' WHERE Id = 2;
        -- The released parts had two decimals, and would have lost these.
        INSERT INTO src.Part VALUES (4, N'$a', 0.004, '2024-01-20'), (5, N'$a', 0.004, '2024-01-20');
        UPDATE src.Part SET Amount = 5, Stamp = '2024-01-20' WHERE Id = 3;
        EXEC etl.RetryRejects;
        """);
  }

  private static void assertChangesLoaded(ReleasedWarehouse old) throws SQLException {
    expect(
        old,
        """
        SELECT Id, Label, CAST(Price * 10000 AS int), CAST(IsDeleted AS int)
        FROM dw.DimItem WHERE Id > 0 ORDER BY Id, ValidFrom""",
        "1|$a|12345|0",
        "1|$a|15678|0",
        "1|$a|15679|0",
        "2|NULL|NULL|0",
        "3|$b|30001|0",
        "3|$b|30001|1",
        "9|$b|90000|0");
    expect(
        old,
        "SELECT Id, CAST(Rent * 10000 AS int) FROM dw.DimShop WHERE Id > 0 ORDER BY Id, ValidFrom",
        "1|71234",
        "2|85678",
        "2|89999",
        "2|89998");
    expect(
        old,
        "SELECT Label, CAST(ValidTo AS date) FROM dw.DimRate WHERE Id = 1 ORDER BY ValidFrom",
        "$a|2023-03-01",
        "NULL|2023-06-01",
        "$b|9999-12-31");
    expect(
        old,
        """
        SELECT s.Id, i.Id, s.Quantity, CAST(s.Paid * 10000 AS int), s.Note
        FROM dw.FactSale AS s JOIN dw.DimItem AS i ON i.ItemKey = s.ItemKey ORDER BY s.Id""",
        "1|1|1|12345|$a",
        "2|1|2|23456|NULL",
        "3|9|3|34567|$b",
        "4|2|4|NULL|NULL");
    expect(old, REJECTS + " ORDER BY BusinessKey", "superseded", "retried");
    expect(
        old,
        "SELECT Label, Parts, CAST(Amount * 100 AS int) FROM dw.FactTotal ORDER BY Amount",
        "$a|4|376",
        "$b|1|500");
    if (old.fixture().hasLogFeeds()) {
      expect(
          old,
          "SELECT CAST(Credit * 10000 AS int) FROM dw.DimAccount WHERE Id = 2 ORDER BY ValidFrom",
          "22222",
          "23333",
          "23334");
    }
  }

  private static void expect(ReleasedWarehouse old, String query, String... rows)
      throws SQLException {
    assertThat(old.rows(query))
        .as(query)
        .containsExactlyElementsOf(List.of(rows).stream().map(old.fixture()::fill).toList());
  }
}
