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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportTest {
  private static final Path SCRIPT = Path.of("src/test/resources/import/shop.sql");
  private static final Path DRAFT = SCRIPT.resolveSibling("shop.yaml");
  private static final Draft.Choices KEEP =
      new Draft.Choices("w", List.of(), List.of(), List.of(), Deletes.KEEP, false);

  @TempDir Path folder;

  private static String draft(String script) {
    return Draft.of(ScriptCatalog.parse("script.sql", script, note -> {}), KEEP).yaml();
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

  private static List<String> notes(String script) {
    List<String> notes = new ArrayList<>();
    List<SourceTable> tables =
        ScriptCatalog.parse("s.sql", "CREATE TABLE Dock (Id int)\n" + script, notes::add);
    assertThat(tables).extracting(table -> table.name.plain()).containsExactly("dbo.Dock");
    return notes;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      CREATE TABLE B WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT * FROM Dock | a query | dbo.B
      CREATE TABLE B (Id, Other) WITH (HEAP) AS SELECT 1, 2                  | a query | dbo.B
      CREATE EXTERNAL TABLE B WITH (LOCATION = 'b') AS SELECT 1 AS Id        | a query | dbo.B
      CREATE TABLE B AS FILETABLE                                            | a query | dbo.B
      SELECT Id INTO x.B FROM Dock                                           | a query | x.B
      CREATE OR ALTER VIEW B AS SELECT 1 AS Id                               | views   | dbo.B
      CREATE SYNONYM B FOR Dock                                              | views   | dbo.B
      EXEC (N'CREATE TABLE B (Id int)')                                      | dynamic | a string
      EXEC sp_rename 'Dock.Id', 'No'                                         | old     | sp_rename
      ALTER SCHEMA x TRANSFER dbo.Dock                                       | old     | ALTER SCHEMA
      :r tables.sql                                                          | include | :r
      CREATE TABLE B (Id int) DROP TABLE IF EXISTS C, B                      | drops   | dbo.B
      ALTER TABLE x.Dock ADD PRIMARY KEY (Id)                                | no table | x.Dock
      CREATE UNIQUE INDEX i ON x.Dock (Id)                                   | no table | x.Dock
      """)
  void whatIsLeftOutGetsANote(String statement, String cause, String what) {
    assertThat(notes(statement)).singleElement().asString().contains(cause, what + " (s.sql:2)");
  }

  @Test
  void whatLosesNothingGetsNoNote() {
    assertThat(
            notes(
                "DROP TABLE Dock CREATE TABLE Dock (Id int) SELECT Id INTO #t FROM Dock GRANT CREATE VIEW TO u"))
        .isEmpty();
  }

  @Test
  void readsExternalTablesOldAliasesAndDatabasesInNames() {
    assertThat(
            draft(
                """
        EXEC sp_addtype tag, 'varchar(8)', 'NOT NULL'
        EXEC sp_addtype @phystype = int, @typename = N'tally'
        CREATE EXTERNAL TABLE Lake..Gauge (Code tag, Level tally) WITH (LOCATION = '/g/')
        """))
        .contains("{database: Lake}", "table: dbo.Gauge", "Code: varchar(8)", "Level: int");
  }

  @Test
  void textKeepsItsLettersAndKeysTheirCollation() {
    String yaml =
        draft(
            """
        USE Port
        CREATE TABLE Dock (Code varchar(8) PRIMARY KEY, Own char(3) COLLATE DATABASE_DEFAULT, Long varchar(5000), Old text,
            West varchar(9) COLLATE SQL_Latin1_General_CP1_CS_AS, East varchar(9) COLLATE SQL_Latin1_General_CP1251_CI_AS)
        CREATE TABLE Pier (Tag varchar(4) COLLATE Latin1_General_100_BIN2_UTF8 PRIMARY KEY)
        GO
        CREATE DATABASE Port ON (NAME = p, FILENAME = 'p.mdf') COLLATE Turkish_CI_AS
        """);
    assertThat(yaml)
        .contains(
            "Code: {type: nvarchar(8), collation: Turkish_CI_AS}",
            "Own: nchar(3)",
            "Long: nvarchar(max)",
            "Old: {type: nvarchar(max), from: \"CAST([Old] AS varchar(max))\"}",
            "West: varchar(9)",
            "East: nvarchar(9)",
            "Tag: {type: nvarchar(4), collation: Latin1_General_100_BIN2}");
    assertThat(Models.compile(yaml).files()).containsKey("deploy.sql");
  }

  @Test
  void aCapturedTableComputesItsComputedColumnsAgain() throws IOException {
    String script =
        """
        CREATE TABLE dbo.Dock (Id int PRIMARY KEY, Feet int, Inches AS CAST(Feet * 12 AS int));
        CREATE TABLE dbo.Pier (Id int NOT NULL, No AS CAST(Id + 1 AS int) PERSISTED PRIMARY KEY);
        GO
        EXEC sys.sp_cdc_enable_db;
        EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'Dock', @role_name = NULL;
        EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'Pier', @role_name = NULL;
        INSERT INTO dbo.Dock (Id, Feet) VALUES (1, 2);
        """;
    Path sample =
        Files.writeString(folder.resolve("port.sql"), "\uFEFF" + script, StandardCharsets.UTF_16LE);
    Path model = folder.resolve("port.yaml");
    Call.of("import", sample, "--out", model);
    assertThat(model)
        .content()
        .containsOnlyOnce("changes: cdc")
        .contains("Inches: {type: int, from: \"CAST(Feet * 12 AS int)\"}", "CDC is not used");
    Call run = Call.of("run", model, "--sandbox", "--sample", sample);
    assertThat(run.exit()).as(run.err() + run.out()).isZero();
    assertThat(draft(script.replace("Feet * 12", "dbo.Inch(Feet)")))
        .contains("# Inches: {type: TYPE, from: ");
  }

  @Test
  void aBridgeThatLooksLikeAnEventTakesTheStatedDeletes() {
    String script =
        """
        CREATE TABLE src.Book (Id int PRIMARY KEY);
        CREATE TABLE src.Reader (Id int PRIMARY KEY);
        CREATE TABLE src.Purchase (BookId int REFERENCES src.Book, ReaderId int REFERENCES src.Reader,
            BoughtAt date, Amount money, PRIMARY KEY (BookId, ReaderId));
        """;
    assertThat(draft(script))
        .contains("grain: [Book, Reader]", "deletes: keep")
        .doesNotContain("deletes: remove");
  }

  @Test
  void aLinkTableIsABridgeAndLoads() throws SQLException {
    String script =
        """
        CREATE TABLE src.Book (Id int PRIMARY KEY, Title nvarchar(20));
        CREATE TABLE src.Author (Land char(2), No int, Name nvarchar(20), PRIMARY KEY (Land, No));
        CREATE TABLE src.Wrote (BookId int REFERENCES src.Book, Land char(2), No int,
            FOREIGN KEY (Land, No) REFERENCES src.Author, PRIMARY KEY (BookId, Land, No));
        CREATE TABLE src.Cites (FromId int REFERENCES src.Book, ToId int REFERENCES src.Book, Page int,
            ModifiedAt datetime2, PRIMARY KEY (FromId, ToId));
        CREATE TABLE src.Sale (Id int PRIMARY KEY, SoldAt date);
        CREATE TABLE src.SaleLine (SaleId int REFERENCES src.Sale, BookId int REFERENCES src.Book, Quantity int, PRIMARY KEY (SaleId, BookId));
        INSERT src.Book VALUES (1, N'Fjords');
        INSERT src.Author VALUES ('NO', 7, N'Ann');
        INSERT src.Wrote VALUES (1, 'NO', 7);
        """;
    String yaml = draft(script);
    assertThat(yaml)
        .containsSubsequence(
            "grain: [From, To]", "grain: [SaleId, BookId]", "grain: [Book, Author]")
        .contains("# changes: {watermark");
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", script);
      assertThat(
              database
                  .run(Models.compile(yaml, TestDatabases.sets().toArray(String[]::new)))
                  .exitCode())
          .isZero();
      String query =
          "SELECT b.Title, a.Name FROM dw.FactWrote AS w JOIN dw.DimBook AS b ON b.BookDurableKey = w.BookDurableKey"
              + " JOIN dw.DimAuthor AS a ON a.AuthorDurableKey = w.AuthorDurableKey;";
      assertThat(database.session().query(query).get(0).values()).containsExactly("Fjords", "Ann");
    }
  }

  @Test
  void anAdoptingDraftTakesOverItsTablesOnceItsDecisionsAreMade() throws SQLException {
    Draft.Choices adopt =
        new Draft.Choices("w", List.of("dbo.*"), List.of(), List.of(), Deletes.KEEP, true);
    String script = Models.text(SCRIPT.resolveSibling("warehouse.sql"));
    try (Workspace database = TestDatabases.sandbox().newWorkspace()) {
      database.script("warehouse", script);
      String yaml = Draft.of(LiveCatalog.read(database.session()), adopt).yaml();
      assertThat(yaml)
          .isEqualToIgnoringCase(
              Draft.of(ScriptCatalog.parse("s", script, note -> {}), adopt).yaml());
      for (String answer :
          List.of(
              "9999-12-31",
              "0",
              "Quarter",
              "src.Guest",
              "Code",
              "src.Room",
              "src.Stay",
              "GuestCode",
              "RoomNo",
              "Arrived",
              "Left_")) {
        yaml = yaml.replaceFirst("<decide>", answer);
      }
      assertThat(database.run(Models.compile(yaml))).matches(run -> run.exitCode() == 0);
      String query =
          "SELECT s.StayKey, g.Town, s.[Room Key], s.ArrivalDayKey, s.Nights FROM dbo.FactStay AS s"
              + " JOIN dbo.DimGuest AS g ON g.GuestKey = s.GuestKey ORDER BY 1;";
      assertThat(database.session().query(query).stream().map(row -> row.values().toString()))
          .containsExactly("[1, Oslo, 1, 20240301, 2]", "[2, Unknown, null, 20240302, 1]");
    }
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
          CREATE TABLE src.A (Id int PRIMARY KEY, Twice AS Id * 2);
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
          .contains("# Twice: {type: TYPE, from: EXPRESSION}")
          .doesNotContain("Since");
    }
  }
}
