package dev.starsmith.generator.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.model.LoadRules.Deletes;
import dev.starsmith.generator.read.Models;
import dev.starsmith.generator.scenario.TestDatabases;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  private static final Path SCRIPT = Path.of("src/test/resources/import/shop.sql");
  private static final Path DRAFT = SCRIPT.resolveSibling("shop.yaml");
  private static final Draft.Choices KEEP =
      new Draft.Choices("w", List.of(), List.of(), List.of(), Deletes.KEEP);

  @TempDir Path folder;

  private static String draft(String script) {
    return Draft.of(ScriptCatalog.parse("script.sql", script), KEEP).yaml();
  }

  @Test
  void draftsExactlyThis() throws IOException {
    Call call = Call.of("import", SCRIPT);
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(DRAFT, call.out());
    }
    String summary = "Drafted 4 dimension(s) and 2 fact(s), with 3 value(s) to decide.\n";
    assertThat(call).isEqualTo(new Call(0, Models.text(DRAFT), summary));
  }

  @Test
  void theDraftIsValidOnceItsDecisionsAreMade() {
    assertThat(Call.of("validate", DRAFT).err().lines().filter(line -> line.contains("error[")))
        .hasSize(3)
        .allMatch(line -> line.contains("error[undecided]"));
    String decided =
        Models.text(DRAFT)
            .replace("deletes: <decide>", "deletes: remove")
            .replace("key: <decide>", "key: Phone")
            .replace("<decide>", "varchar(20)");
    assertThat(Models.compile(decided).files()).containsKey("deploy.sql");
  }

  @Test
  void readsAFolderOfUtf16FilesInAnyOrder() throws IOException {
    String script = Models.text(SCRIPT).replace("\n", "\r\n");
    int cut = script.indexOf("CREATE OR ALTER");
    Path deep = Files.createDirectory(folder.resolve("deep"));
    Files.writeString(folder.resolve("a.sql"), "\uFEFF" + script.substring(cut));
    Files.writeString(
        deep.resolve("b.SQL"), "\uFEFF" + script.substring(0, cut), StandardCharsets.UTF_16LE);
    Files.writeString(folder.resolve("notes.txt"), "CREATE TABLE Other (Id int)");

    assertThat(Call.of("import", folder).out()).isEqualTo(Models.text(DRAFT));
  }

  @Test
  void optionsSettleTablesRolesAndDeletes() {
    Path out = folder.resolve("new/sales.yaml");
    Call.of(
        "import",
        SCRIPT,
        "--out",
        out,
        "--table=dbo.order*",
        "--dimension=Orders",
        "--deletes=keep");

    assertThat(Call.of("validate", out).out()).contains("1 dimension(s), 1 fact(s)");
    assertThat(out).content().contains("warehouse: sales", "deletes: keep", "not in this draft");
  }

  @Test
  void refusesBadCallsAndNeverOverwrites() throws IOException {
    Path own = Files.writeString(folder.resolve("own.yaml"), "mine");
    for (Call call :
        List.of(
            Call.of("import", SCRIPT, "--out", own),
            Call.of("import", SCRIPT, "--table", "Nothing"),
            Call.of("import", SCRIPT, "--fact", "Note", "--dimension", "*"),
            Call.of("import", folder),
            Call.of("import", folder.resolve("gone.sql")),
            Call.of("import", "jdbc:none;password=hush"))) {
      assertThat(call.exit()).as(call.err()).isEqualTo(2);
      assertThat(call.out()).isEmpty();
      assertThat(call.err()).isNotBlank().doesNotContain("hush");
    }
    assertThat(own).hasContent("mine");
  }

  @Test
  void namesTheLineOfABrokenScript() {
    assertThatThrownBy(() -> draft("SELECT 1\nGO\n\nCREATE TABLE A (Id int"))
        .hasMessage("script.sql:4: this ( is never closed");
  }

  @Test
  void awkwardNamesAndKeysStillCompile() {
    String yaml =
        draft(
            """
            CREATE TABLE a.Date (Node hierarchyid PRIMARY KEY, _row int, [null] int, [ pad ] int, [%s] int)
            CREATE TABLE b.Date (Id int PRIMARY KEY, Node hierarchyid REFERENCES a.Date, NodeKey int)
            CREATE TABLE DimDate (DateKey int PRIMARY KEY, [<decide>] int, ValidTo date, SourceValidTo date)
            CREATE TABLE [Fact_x.y] (DateKey int PRIMARY KEY REFERENCES DimDate, [Date] date, Revision int)
            """
                .formatted("n".repeat(128)));
    assertThat(Models.compile(yaml).warehouse().load("x.y")).isPresent();
  }

  @Test
  void aLiveCatalogGivesTheDraftOfItsScriptAndTheDraftLoads() throws SQLException {
    String script =
        """
        CREATE TABLE src.Customer (
            Company tinyint NOT NULL, Code varchar(10) NOT NULL, Name nvarchar(40), Notes nvarchar(max),
            IsDeleted bit, CONSTRAINT PK_Customer PRIMARY KEY (Code, Company));
        CREATE TABLE src.Sale (
            Id bigint NOT NULL PRIMARY KEY, Company tinyint, Code varchar(10), SoldAt datetime2(3) NOT NULL,
            Amount decimal(12,2), FOREIGN KEY (Code, Company) REFERENCES src.Customer (Code, Company));
        GO
        EXEC sp_addextendedproperty N'MS_Description', N'Net', N'SCHEMA', N'src', N'TABLE', N'Sale', N'COLUMN', N'Amount';
        INSERT INTO src.Customer VALUES (1, 'A', N'Ann', NULL, 0);
        INSERT INTO src.Sale VALUES (7, 1, 'A', '2024-03-01T10:00:00', 2.5);
        """;
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", script);
      String live = Draft.of(LiveCatalog.read(database.session()), KEEP).yaml();
      assertThat(live).isEqualToIgnoringCase(draft("USE " + database.name() + "\n" + script));

      String[] sets = TestDatabases.sets().toArray(String[]::new);
      assertThat(database.run(Models.compile(live, sets)).exitCode()).isZero();
      String sale =
          "SELECT c.Name, s.SoldAtKey FROM dw.FactSale AS s"
              + " JOIN dw.DimCustomer AS c ON c.CustomerKey = s.CustomerKey;";
      assertThat(database.session().query(sale).get(0).values()).containsExactly("Ann", 20240301);
    }
  }

  @Test
  void findsTheChangeFeedsOfALiveCatalog() throws SQLException {
    try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
      database.script(
          "source",
          """
          CREATE TABLE src.A (Id int PRIMARY KEY);
          CREATE TABLE src.B (Id int PRIMARY KEY);
          CREATE TABLE src.C (
              Id int PRIMARY KEY, Since datetime2 GENERATED ALWAYS AS ROW START,
              Until datetime2 GENERATED ALWAYS AS ROW END, PERIOD FOR SYSTEM_TIME (Since, Until))
          WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));
          GO
          ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON;
          GO
          ALTER TABLE src.B ENABLE CHANGE_TRACKING;
          EXEC sys.sp_cdc_enable_db;
          EXEC sys.sp_cdc_enable_table @source_schema = N'src', @source_name = N'A', @role_name = NULL;
          """);
      Draft draft = Draft.of(LiveCatalog.read(database.session()), KEEP);

      assertThat(draft.dimensions()).isEqualTo(3);
      assertThat(draft.yaml())
          .containsSubsequence("src.A", "cdc", "src.B", "change_tracking", "src.C", "temporal")
          .doesNotContain("Since");
    }
  }
}
