package dev.starsmith.generator.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.jdbc.Literals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the blocks of the recovery page in order. A text block has lines that the one before it
 * printed.
 */
class RecoveryManualTest {
  private static final Path PAGE = Path.of("../docs/recovery.md");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```");

  @TempDir Path folder;
  private List<String> sets = List.of();

  @Test
  void itsExamplesMendTheWarehouse() throws IOException, SQLException {
    sets = TestDatabases.sets();
    try (Workspace database = TestDatabases.fresh()) {
      String printed = "";
      Matcher block = BLOCK.matcher(Files.readString(PAGE));
      while (block.find()) {
        String code = block.group(2);
        switch (block.group(1)) {
          case "yaml" -> Files.writeString(model(), code);
          case "sql" -> printed = rows(database, code);
          case "sh" ->
              printed =
                  code.lines().map(line -> command(database, line)).collect(Collectors.joining());
          default -> assertThat(squeezed(printed)).contains(squeezed(code).lines().toList());
        }
      }
      assertThat(printed).isNotEmpty();
      jsonHasTheSampleAndTheRuns(database);
    }
  }

  @Test
  void aLoaderMayNotRecover() throws IOException, SQLException {
    TestDatabases.assumeServer("the recovery role");
    sets = TestDatabases.sets();
    List<String> blocks =
        BLOCK.matcher(Files.readString(PAGE)).results().map(block -> block.group(2)).toList();
    Files.writeString(model(), blocks.get(0));
    try (Workspace database = TestDatabases.fresh()) {
      database.script("source", blocks.get(1));
      command(database, "./starsmith run shop.yaml");
      onlyTheRecoveryRoleRecovers(database);
    }
  }

  private void jsonHasTheSampleAndTheRuns(Workspace database) throws SQLException {
    database.script("test", "UPDATE src.Customer SET Town = 'Bern' WHERE Id = 2;");
    JsonObject customer =
        json(database, "run shop.yaml --preview").getAsJsonArray("tables").get(0).getAsJsonObject();
    assertThat(customer.get("sample").toString())
        .isEqualTo(
            "[{'key':'2','change':'changed','column':'Town','old':'ROME','new':'Bern'}]"
                .replace('\'', '"'));
    assertThat(json(database, "history shop.yaml --top 3").getAsJsonArray("rows"))
        .map(
            row ->
                row.getAsJsonObject().get("kind").getAsString()
                    + " "
                    + row.getAsJsonObject().get("status").getAsString())
        .containsExactly("erase succeeded", "undo succeeded", "rebuild undone");
    command(
        database, "./starsmith run shop.yaml --resync --only Sales --range Nothing:1..2 # exits 2");
  }

  private void onlyTheRecoveryRoleRecovers(Workspace database) throws SQLException {
    Map<String, String> files = Compiler.compile(ModelInput.ofFile(model()).with(sets)).files();
    database.script("grants.sql", Objects.requireNonNull(files.get("grants.sql")));
    database.script(
        "test",
        "GRANT SELECT ON src.Customer TO shop_loader; GRANT SELECT ON src.Sale TO shop_loader;");
    List<String> calls =
        List.of(
            "EXEC etl.Rebuild N'DimCustomer';",
            "EXEC etl.Undo;",
            "EXEC etl.Erase N'DimCustomer', N'2';");
    asMemberOf(
        database,
        "shop_loader",
        loader -> {
          loader.execute("EXEC etl.RunLoad N'FactSales', @Resync = 1, @Range = N'SaleId:1..2';");
          for (String call : calls) {
            assertThatThrownBy(() -> loader.execute(call)).hasMessageContaining("shop_recovery");
          }
        });
    asMemberOf(
        database,
        "shop_recovery",
        member -> {
          for (String call : calls) {
            member.execute(call);
          }
        });
  }

  private interface Work {
    void with(Statement statement) throws SQLException;
  }

  private static void asMemberOf(Workspace database, String role, Work work) throws SQLException {
    String login = role + "_in_" + database.name();
    String password = "Aa1" + UUID.randomUUID();
    database.script(
        "test",
        "CREATE LOGIN %1$s WITH PASSWORD = '%2$s';\nGO\nCREATE USER %3$s_user FOR LOGIN %1$s;\nGO\nALTER ROLE %3$s ADD MEMBER %3$s_user;"
            .formatted(login, password, role));
    String url = database.endpoint().environment("X").get("X_URL");
    try (Connection connection = DriverManager.getConnection(url, login, password);
        Statement statement = connection.createStatement()) {
      work.with(statement);
    } finally {
      database.script("test", "DROP USER " + role + "_user;");
      dropLogin(database, login, 30);
    }
  }

  /** The server ends a session some time after its connection has closed. */
  private static void dropLogin(Workspace database, String login, int tries) throws SQLException {
    try {
      database.script("test", "DROP LOGIN " + login + ";");
    } catch (SQLException e) {
      if (tries == 0) {
        throw e;
      }
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      dropLogin(database, login, tries - 1);
    }
  }

  private Path model() {
    return folder.resolve("shop.yaml");
  }

  private JsonObject json(Workspace database, String line) {
    return JsonParser.parseString(command(database, "./starsmith " + line + " --json"))
        .getAsJsonObject();
  }

  private String command(Workspace database, String line) {
    List<String> words = new ArrayList<>(List.of(line.replaceFirst(" +#.*", "").split(" ")));
    words.remove(0);
    words.replaceAll(word -> word.equals("shop.yaml") ? model().toString() : word);
    database
        .endpoint()
        .environment("X")
        .forEach(
            (name, value) ->
                words.add("--" + name.substring(2).toLowerCase(Locale.ROOT) + "=" + value));
    sets.forEach(set -> words.add("--set=" + set));
    Call call = Call.of(words.toArray());
    String exit = line.contains("# exits ") ? line.substring(line.length() - 1) : "0";
    assertThat(call.exit()).as("%s%n%s%s", line, call.out(), call.err()).hasToString(exit);
    return call.out();
  }

  private static String rows(Workspace database, String sql) throws SQLException {
    return database.session().query(sql).stream()
        .map(row -> row.values().stream().map(Literals::plain).collect(Collectors.joining(" ")))
        .collect(Collectors.joining("\n"));
  }

  private static String squeezed(String text) {
    return text.replaceAll(" +", " ");
  }
}
