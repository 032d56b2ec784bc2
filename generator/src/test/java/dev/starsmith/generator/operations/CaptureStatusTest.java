package dev.starsmith.generator.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Status follows CDC as time passes, which takes the sandbox's clock. */
class CaptureStatusTest {
  private static final String MODEL =
      """
      warehouse: w
      systems: {erp: {database: Erp}}
      dimensions:
        Item:
          source: {%s table: dbo.Item, changes: cdc}
          key: Id
          scd: 1
          columns: {Id: int, Name: nvarchar(9)}
      """;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void warnsOfStalledCaptureAndOfRetention(boolean isElsewhere, @TempDir Path folder)
      throws SQLException, IOException {
    Path model =
        Files.writeString(
            folder.resolve("w.yaml"), MODEL.formatted(isElsewhere ? "system: erp," : ""));
    Compilation compiled = Compiler.compile(ModelInput.ofFile(model));
    String use = isElsewhere ? "USE Erp;\nGO\n" : "";
    try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
      ChangeCapture capture = new ChangeCapture(database);
      database.script(
          "source",
          "CREATE DATABASE Erp;\nGO\n"
              + use
              + "CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name nvarchar(9));");
      database.script(
          "set-up",
          String.valueOf(
              compiled.files().get(isElsewhere ? "sources/erp.sql" : "sources/local.sql")));
      database.script("row", use + "INSERT INTO dbo.Item VALUES (1, N'a');");
      capture.catchUp();
      assertThat(database.run(compiled).failures()).isEmpty();
      assertThat(status(database, "Attention")).isEqualTo("null");
      assertThat(Integer.parseInt(status(database, "CdcMinutesLeft"))).isBetween(4300, 4320);

      database.sandbox().orElseThrow().shiftClock(Duration.ofHours(60));
      assertThat(status(database, "Attention"))
          .isEqualTo("CDC retention is running out; CDC capture is stalled");

      database.script(
          "rows", use + "INSERT INTO dbo.Item VALUES (2, N'b');\nGO\nDELETE FROM dbo.Item;");
      capture.cleanUp();
      assertThat(status(database, "Attention"))
          .isEqualTo("CDC cleanup has passed the position, so resync");

      database.script("off", use + "EXEC sys.sp_cdc_disable_table N'dbo', N'Item', N'dbo_Item';");
      assertThat(status(database, "Attention")).isEqualTo("CDC is not enabled");
    }
  }

  private static String status(Workspace database, String column) throws SQLException {
    Table status = database.session().tables("EXEC etl.Status;").get(0);
    Row item = status.rows().get(0);
    int index = status.columns().stream().map(Table.Column::name).toList().indexOf(column);
    return String.valueOf(item.values().get(index));
  }
}
