package dev.starsmith.generator.upgrade;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.runner.jdbc.Literals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** A warehouse that the scripts of format version 1 have deployed, loaded and migrated. */
record ReleasedWarehouse(Fixture fixture, Workspace database, ChangeCapture capture) {

  /** A folder of released scripts, and the labels that {@code $a} and {@code $b} stand for. */
  enum Fixture {
    NUMBERS("numbers", "int", "10", "20"),
    TEXT("text", "nvarchar(max)", "Åse", "東京");

    private final Path folder;
    private final String type;
    private final String first;
    private final String second;

    Fixture(String folder, String type, String first, String second) {
      this.folder = Path.of("src/test/resources/released", folder);
      this.type = type;
      this.first = first;
      this.second = second;
    }

    String fill(String text) {
      return text.replace("$type", type).replace("$a", first).replace("$b", second);
    }

    boolean hasLogFeeds() {
      return this == NUMBERS;
    }
  }

  /** The sources with their first rows and their feeds, and no warehouse yet. */
  static ReleasedWarehouse sourcesOnly(Fixture fixture, Workspace database)
      throws SQLException, IOException {
    ReleasedWarehouse old = new ReleasedWarehouse(fixture, database, new ChangeCapture(database));
    old.sql(
        """
        CREATE TABLE src.Item (Id int PRIMARY KEY, Label $type, Price money, Weight int);
        CREATE TABLE src.Shop (Id int PRIMARY KEY, Rent money, Storey int, Stamp datetime2);
        CREATE TABLE src.Rate (Id int, Label $type, Since date, Stamp datetime2);
        CREATE TABLE src.Account (Id int PRIMARY KEY, Credit money);
        CREATE TABLE src.Sale (Id int PRIMARY KEY, ItemId int, Quantity int, Paid money, Note $type, Stamp datetime2);
        CREATE TABLE src.Part (Id int PRIMARY KEY, Label $type, Amount decimal(20,4), Stamp datetime2);
        GO
        INSERT INTO src.Item VALUES (1, N'$a', 1.2345, 5), (2, NULL, NULL, 6), (3, N'$b', 3.0001, 7);
        INSERT INTO src.Shop VALUES (1, 7.1234, 3, '2024-01-01'), (2, 8.5678, 4, '2024-01-05');
        INSERT INTO src.Rate VALUES (1, N'$a', '2023-01-01', '2024-01-01'), (1, N'$b', '2023-06-01', '2024-01-05');
        INSERT INTO src.Account VALUES (1, 1.1111), (2, 2.2222);
        INSERT INTO src.Sale VALUES (1, 1, 1, 1.2345, N'$a', '2024-01-01'), (2, 1, 999, 2.3456, NULL, '2024-01-01'),
            (3, 9, 3, 3.4567, N'$b', '2024-01-01'), (4, 2, 4, NULL, NULL, '2024-01-05');
        INSERT INTO src.Part VALUES (1, N'$a', 1.25, '2024-01-01'), (2, N'$a', 2.5, '2024-01-01'),
            (3, N'$b', 4, '2024-01-05');
        """);
    if (fixture.hasLogFeeds()) {
      old.runReleased("local.sql");
    } else {
      old.sql(
          "INSERT INTO src.Sale VALUES (8, 9, 8, 8, N'" + "x".repeat(3990) + "', '2024-01-01');");
    }
    return old;
  }

  /** Leaves history, open rejects, feed positions and a pending backfill of Shop. */
  static ReleasedWarehouse build(Fixture fixture, Workspace database)
      throws SQLException, IOException {
    ReleasedWarehouse old = sourcesOnly(fixture, database);
    old.runReleased("deploy.sql");
    old.loadAll("2024-02-01");
    old.sql(
        """
        UPDATE src.Item SET Price = 1.5678 WHERE Id = 1;
        DELETE FROM src.Item WHERE Id = 3;
        UPDATE src.Shop SET Rent = 8.9999, Stamp = '2024-01-06' WHERE Id = 2;
        UPDATE src.Account SET Credit = 1.2222 WHERE Id = 1;
        -- Only the warehouse remembers this part from now on.
        DELETE FROM src.Part WHERE Id = 1;
        """);
    old.loadAll("2024-02-02");
    old.runReleased("upgrade.sql");
    return old;
  }

  /** The deployed model as this build compiles it, with further changes. */
  Compilation compile(String... changes) {
    return Compiler.compile(
        ModelInput.ofFile(fixture.folder.resolve("model.yaml"))
            .with(List.of("dimensions.Shop.columns.Storey=int"))
            .with(List.of(changes)));
  }

  void runReleased(String script) throws SQLException, IOException {
    database.script(script, Files.readString(fixture.folder.resolve(script)));
  }

  void loadAll(String at) throws SQLException {
    sql("EXEC etl.LoadAll @At = '" + at + "';");
  }

  /** Runs a script, and waits until its changes have been captured. */
  void sql(String script) throws SQLException {
    database.script("test", fixture.fill(script));
    capture.catchUp();
  }

  /** Each row of a query, with a bar between its cells. */
  List<String> rows(String query) throws SQLException {
    return database.session().query(query).stream()
        .map(row -> row.values().stream().map(Literals::plain).collect(Collectors.joining("|")))
        .toList();
  }
}
