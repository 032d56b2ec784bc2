package dev.starsmith.generator.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What a DBA does with the generated files alone. */
class EnvironmentsTest {
  private static final String MODEL =
      """
      warehouse: w
      systems: {erp: , crm: {remote: true}}
      environments: {test: {erp: %1$s_test}, prod: {erp: %1$s_prod}}
      staging:
        Contact: {source: {system: crm, table: dbo.Contact}, key: Id, columns: {Id: int}}
      dimensions:
        Item:
          source: {system: erp, table: dbo.Item, changes: {watermark: At}}
          key: Id
          scd: 1
          columns: {Id: int, Name: varchar(4)}
      """;

  private static Map<String, String> files(String prefix) throws SQLException {
    return Models.compile(MODEL.formatted(prefix), TestDatabases.sets().toArray(String[]::new))
        .files();
  }

  @Test
  void oneFileIsDeployedToTwoEnvironments() throws Exception {
    String prefix = "erp" + UUID.randomUUID().toString().substring(0, 8);
    Map<String, String> files = files(prefix);
    String deploy = files.get("deploy.sql");
    assertThat(deploy).doesNotContain(prefix).isEqualTo(files("other").get("deploy.sql"));
    for (String name : List.of("test", "prod")) {
      try (Workspace database = TestDatabases.fresh()) {
        database.script(
            "source",
            """
            CREATE DATABASE %1$s_%2$s;
            GO
            USE %1$s_%2$s;
            CREATE TABLE dbo.Item (Id int, Name varchar(4), At datetime2);
            INSERT dbo.Item VALUES (1, '%2$s', '20240101');
            """
                .formatted(prefix, name));
        database.script("environment", files.get("environments/" + name + ".sql"));
        database.script("deploy", deploy);
        assertThatThrownBy(() -> database.script("load", "EXEC etl.LoadAll;"))
            .hasMessageContainingAll("remote source", "StgContact");
        database.script("load", "EXEC etl.LoadAll @SkipRemote = 1;");
        assertThat(database.session().query("SELECT Name FROM dw.DimItemCurrent").get(0).text(0))
            .isEqualTo(name);
      }
    }
  }

  @Test
  void readersHaveNoRightsOnAStagingTable() throws Exception {
    assertThat(
            files("erp").get("grants.sql").lines().filter(line -> line.contains("TO [w_reader]")))
        .anyMatch(line -> line.contains("DimItem"))
        .noneMatch(line -> line.contains("StgContact"));
  }
}
