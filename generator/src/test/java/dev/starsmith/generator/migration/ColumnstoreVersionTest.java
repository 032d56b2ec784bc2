package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A columnstore holds a (max) column only from SQL Server 2017. */
class ColumnstoreVersionTest {
  private static final String WITH_NOTE = "Id: int, Note: nvarchar(max)";

  private static Compilation model(String storage, String columns) {
    return Models.forSqlServer(
        """
        warehouse: w
        dimensions:
          Part: {source: {table: src.Part}, key: Id, scd: 1, storage: %s, columns: {%s}}
        """
            .formatted(storage, columns));
  }

  private static Workspace database() throws SQLException {
    Workspace database = TestDatabases.sandbox().newWorkspace();
    database.script("source", "SELECT 1 AS Id, N'long' AS Note INTO src.Part;");
    return database;
  }

  private static void assertNeeds2017(Workspace database, Compilation model) throws SQLException {
    assertThat(database.run(model, "--migrate").failures())
        .contains("dw.DimPart has a (max) column", "2017");
    assertThat(Models.rows(database, "SELECT name FROM sys.indexes WHERE type = 5")).isEmpty();

    database.script("2017", "ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 140;");
    assertThat(database.run(model, "--migrate").failures()).isEmpty();
    assertThat(Models.rows(database, "SELECT name FROM sys.indexes WHERE type = 5"))
        .containsExactly("[CC_DimPart]");
    assertThat(Models.rows(database, "SELECT Note FROM dw.DimPart WHERE Id = 1"))
        .containsExactly("[long]");
  }

  @Test
  void aDeploymentStopsOn2016() throws SQLException {
    try (Workspace database = database()) {
      assertNeeds2017(database, model("columnstore", WITH_NOTE));
    }
  }

  @Test
  void anUpgradeAlsoSeesAColumnThatIsNotInTheModel() throws SQLException {
    try (Workspace database = database()) {
      Models.load(database, model("rowstore", WITH_NOTE));
      assertNeeds2017(database, model("columnstore", "Id: int"));
    }
  }
}
