package dev.starsmith.generator.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.emit.Inspection;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.plan.TypePairs;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.runner.jdbc.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockTest {
  private static final String COLUMNS =
      "Id int NOT NULL PRIMARY KEY, Name varchar(9) NOT NULL, Price decimal(9,2), Seen datetime2(3)";
  private static final String MODEL =
      """
      warehouse: w
      systems: {erp: {}}
      dimensions:
        Part:
          source: {system: erp, table: src.Part}
          key: Id
          scd: 1
          columns:
            Id: int
            Name: {type: varchar(9), required: true}
            Price: decimal(9,2)
            Seen: datetime2(3)
      """;

  @SuppressWarnings("NullAway.Init") // Set before all tests.
  private static Engine engine;

  @BeforeAll
  static void start() {
    engine = Engine.sandbox();
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  private static String table(String columns) {
    return "DROP TABLE IF EXISTS src.Part;\nGO\nCREATE TABLE src.Part (" + columns + ");";
  }

  private static ModelInput input(String yaml) {
    return ModelInput.ofNode(Yaml.parse("m.yaml", yaml, new Diagnostics()).orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Id int | Id smallint |
          varchar(9) | varchar(5) |
          decimal(9,2) | decimal(7,2) |
          Id int | Id bigint | is now bigint in the source, and was locked as int
          varchar(9) | varchar(max) | is now varchar(max)
          varchar(9) | char(9) | is now char(9)
          decimal(9,2) | decimal(8,1) | is now decimal(8,1)
          datetime2(3) | datetime2(0) | is now datetime2(0)
          varchar(9) NOT NULL | varchar(9) NULL | was locked as varchar(9) NOT NULL
          varchar(9) | varchar(9) COLLATE Latin1_General_BIN2 | with the collation
          PRIMARY KEY | '' | unique index on Id
          """)
  void aSourceIsHeldToItsLock(String was, String is, @Nullable String problem) throws SQLException {
    for (String remote : List.of("false", "true")) {
      try (Workspace workspace = engine.newWorkspace()) {
        workspace.script("before", table(COLUMNS));
        ModelInput model = input(MODEL).with(List.of("systems.erp.remote=" + remote));
        Compilation locked = Compiler.compile(workspace.locked(model, Map.of()));
        assertThat(workspace.run(locked).failures()).isEmpty();
        workspace.script("after", table(COLUMNS.replace(was, is)));
        String failures = workspace.run(locked).failures();
        if (problem == null) {
          assertThat(failures).isEmpty();
        } else {
          assertThat(failures).contains(problem, "starsmith lock");
        }
      }
    }
  }

  /** Each change lets in rows that the locked load would cut, merge or duplicate. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ALTER TABLE src.Bin ALTER COLUMN Size decimal(5,1) | ('a', 1.5, 'x') | is now decimal(5,1)
          ALTER TABLE src.Bin ALTER COLUMN Size varchar(5) | ('a', '1,5', 'x') | is now varchar(5)
          ALTER TABLE src.Bin ALTER COLUMN Note varchar(9) NOT NULL | ('a', 1, 'too long') | is now varchar(9)
          ALTER TABLE src.Bin ALTER COLUMN Note nvarchar(3) NOT NULL | ('a', 1, N'日本') | is now nvarchar(3)
          ALTER TABLE src.Bin ALTER COLUMN Note varchar(3) NULL | ('a', 1, NULL) | NULL in the source
          DROP INDEX UX ON src.Bin | ('a', 1, 'x'), ('a', 2, 'y') | unique index on Code
          DROP INDEX UX ON src.Bin; CREATE UNIQUE INDEX UX ON src.Bin (Code, Size) \
              | ('a', 1, 'x'), ('a', 2, 'y') | unique index on Code
          DROP INDEX UX ON src.Bin; CREATE UNIQUE INDEX UX ON src.Bin (Code) WHERE Size > 1 \
              | ('a', 1, 'x'), ('a', 2, 'y') | unique index on Code
          DROP INDEX UX ON src.Bin; \
              ALTER TABLE src.Bin ALTER COLUMN Code nvarchar(5) COLLATE Latin1_General_BIN2 NOT NULL; \
              CREATE UNIQUE INDEX UX ON src.Bin (Code) | ('a', 1, 'x'), ('A', 2, 'y') | with the collation
          """)
  void noRowGetsPastAStaleLock(String change, String rows, String problem) throws SQLException {
    String yaml =
        """
        warehouse: w
        facts:
          Bin:
            kind: transaction
            source: {table: src.Bin}
            grain: Code
            deletes: remove
            bad_rows: quarantine
            columns: {Code: nvarchar(5), Size: int, Note: {type: varchar(3), required: true}}
        """;
    try (Workspace workspace = engine.newWorkspace()) {
      workspace.script(
          "before",
          """
          CREATE TABLE src.Bin (Code nvarchar(5) NOT NULL, Size int, Note varchar(3) NOT NULL);
          CREATE UNIQUE INDEX UX ON src.Bin (Code);
          INSERT src.Bin VALUES ('old', 1, 'x');
          """);
      Compilation locked = Compiler.compile(workspace.locked(input(yaml), Map.of()));
      assertThat(workspace.run(locked).failures()).isEmpty();
      workspace.script("after", change + ";\nGO\nINSERT src.Bin VALUES " + rows);

      assertThat(workspace.run(locked).failures()).contains(problem, "starsmith lock");
      assertThatThrownBy(() -> workspace.session().execute("EXEC etl.LoadFactBin;"))
          .isInstanceOf(SQLException.class);
      assertThat(workspace.session().query("SELECT Code FROM dw.FactBin;")).hasSize(1);
    }
  }

  @Test
  void theCheckAndTheCompilerAgreeOnEveryPair() throws SQLException {
    try (Workspace workspace = engine.newWorkspace()) {
      workspace.script("source", table(COLUMNS));
      assertThat(workspace.run(Compiler.compile(input(MODEL))).failures()).isEmpty();
      Session session = workspace.session();
      session.execute(
          """
          CREATE TABLE #Described (Ordinal int, TypeName nvarchar(128) COLLATE DATABASE_DEFAULT, Size int,
              Scale int, IsNullable bit, CollationName nvarchar(128) COLLATE DATABASE_DEFAULT);
          SELECT Ordinal, TypeName AS Label, TypeName AS Expression, TypeName AS Kind, TypeName, Size, Scale,
              CollationName, IsNullable AS IsKey, IsNullable AS IsInstant, TypeName AS LockedName,
              Size AS LockedSize, Size AS LockedScale, IsNullable AS NeverNull, IsNullable AS SharesCollation
          INTO #Wanted FROM #Described;
          INSERT #Described (Ordinal, Size, Scale) VALUES (1, 0, 0);
          INSERT #Wanted (Ordinal, Label, Expression, TypeName) VALUES (1, N'C', N'[C]', N'T');
          """);
      Map<String, String> kinds = new TreeMap<>();
      TypePairs.TYPES.forEach(type -> kinds.putIfAbsent(type.kind(), type.name()));
      for (Map.Entry<String, String> from : kinds.entrySet()) {
        for (String to : kinds.keySet()) {
          TypePairs.Rule rule = TypePairs.rule(from.getKey(), to);
          String said = "";
          try {
            session.execute(
                "UPDATE #Described SET TypeName = '%s'; UPDATE #Wanted SET Kind = '%s'; EXEC etl.CheckSource N'T';"
                    .formatted(from.getValue(), to));
          } catch (SQLException e) {
            said = String.valueOf(e.getMessage());
          }
          assertThat(said.isEmpty())
              .as("%s to %s", from, to)
              .isEqualTo(rule.verdict() == TypePairs.Verdict.ALLOWED);
          assertThat(said).contains(rule.cureFor("[C]"));
          assertThat(said.contains("starsmith lock"))
              .isEqualTo(rule.verdict() == TypePairs.Verdict.LOCKED);
        }
      }
    }
  }

  @Test
  void theCommandWritesAndChecksALockThatTheCompilerUses(@TempDir Path folder) throws IOException {
    Path model = Files.writeString(folder.resolve("m.yaml"), MODEL);
    Path sample = Files.writeString(folder.resolve("s.sql"), table(COLUMNS));
    String hash = Compiler.compile(ModelInput.ofFile(model)).plan().modelHash();
    assertThat(Call.of("lock", model, "--sample", sample).exit()).isZero();
    assertThat(Compiler.compile(ModelInput.ofFile(model)).plan().modelHash()).isEqualTo(hash);
    assertThat(
            Call.of(
                    "validate",
                    model,
                    "--set",
                    "systems.erp.database=Erp",
                    "--set",
                    "target=babelfish")
                .err())
        .isEmpty();

    Files.writeString(sample, table(COLUMNS.replace("Id int", "Id bigint")));
    Call check = Call.of("lock", model, "--sample", sample, "--check");
    assertThat(check.exit()).isEqualTo(1);
    assertThat(check.err()).contains("+ Part: {from: \"[Id]\", type: bigint}");

    Map.of(
            MODEL + "      Extra: int\n",
            "does not know [Extra]",
            MODEL.replace("src.Part", "src.Other"),
            "was locked to src.Part in erp",
            MODEL.replace("Seen: datetime2(3)", "Seen: int"),
            "from: CONVERT(char(8), [Seen], 112)",
            MODEL.replace("src.Part", "src.Part, changes: {watermark: Id}"),
            "{sequence: Column}")
        .forEach((yaml, message) -> assertThat(validate(model, yaml)).contains(message));

    Path lock = ModelInput.lockOf(model);
    Files.writeString(lock, Files.readString(lock).replace("type: int", "type: int(4)"));
    assertThat(validate(model, MODEL))
        .contains("m.lock.yaml:8:", "int takes no size", "starsmith lock");
  }

  private static String validate(Path model, String yaml) {
    try {
      return Call.of("validate", Files.writeString(model, yaml)).err();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void anImportedDraftIsLocked(@TempDir Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("s.sql"), "CREATE TABLE src.Part (" + COLUMNS + ", Notes xml);");
    Path model = folder.resolve("m.yaml");
    assertThat(Call.of("import", script, "--out", model, "--dimension", "Part").exit()).isZero();
    Compilation draft =
        Compiler.compile(ModelInput.ofFile(model).with(List.of("dimensions.Part.scd=1")));
    assertThat(Inspection.of(draft.warehouse().loads().get(0)).uniqueKey()).containsExactly("Id");
  }
}
