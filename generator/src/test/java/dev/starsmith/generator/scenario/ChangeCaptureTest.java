package dev.starsmith.generator.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ChangeCaptureTest {

  private static final String CHANGES = "SELECT Id FROM cdc.dbo_T_CT ORDER BY Id;";

  @Test
  void capturesAndCleansUpInADatabaseThatAScriptCreated() throws SQLException {
    boolean babelfish = TestDatabases.engine().kind() == Engine.Kind.BABELFISH;
    Engine engine = babelfish ? TestDatabases.sandbox() : TestDatabases.engine();
    try (Workspace workspace = engine.newWorkspace()) {
      String source = workspace.name() + "_source";
      workspace.script(
          "sources",
          """
          CREATE DATABASE %1$s;
          GO
          USE %1$s;
          GO
          CREATE TABLE dbo.T (Id int NOT NULL PRIMARY KEY);
          EXEC sys.sp_cdc_enable_db;
          EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'T', @role_name = NULL;
          GO
          INSERT INTO dbo.T VALUES (1);
          INSERT INTO dbo.T VALUES (2);
          """
              .formatted(source));
      Session session = workspace.open(source);
      ChangeCapture capture = new ChangeCapture(workspace);

      capture.catchUp();
      assertThat(session.query(CHANGES)).extracting(row -> row.number(0)).containsExactly(1L, 2L);

      session.execute("INSERT INTO dbo.T VALUES (3);");
      capture.cleanUp();
      assertThat(session.query(CHANGES)).extracting(row -> row.number(0)).containsExactly(3L);
    }
  }
}
