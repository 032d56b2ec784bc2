package dev.starsmith.generator.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.sandbox.SandboxServer;
import dev.starsmith.sandbox.StatementHook;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each feed by each way that its rows can travel, and what can go wrong at the source. */
class FeedTest {
  private static final String QUERY =
      "query: \"WITH j AS (SELECT a.*, r.Name FROM src.A AS a LEFT JOIN src.R AS r ON r.Rid = a.Rid)"
          + " SELECT Id, Code, COALESCE(Name, V) AS V, Rv, Stamp FROM j WHERE Shown = 1\"";
  private static final String TABLE = "table: src.A, where: Shown = 1";
  private static final String TRACKS =
      ", tracks: {src.A: Id, src.R: {keys: \"SELECT a.Id FROM src.A AS a WHERE a.Rid = changed.Rid\"}}";
  private static final String CDC = TABLE + ", changes: cdc";
  private static final String VERSIONS =
      "SELECT Id, V, IsDeleted FROM dw.DimA WHERE Id > 0 ORDER BY Id, ValidFrom";

  enum Place {
    LOCAL,
    DATABASE,
    REMOTE
  }

  private static String database(Bench bench, Place place) {
    return place == Place.LOCAL ? bench.workspace.name() : "Erp";
  }

  private static void atSource(Bench bench, Place place, String sql) throws SQLException {
    bench.sql("USE " + database(bench, place) + ";\nGO\n" + sql);
  }

  private static void setUp(Bench bench, Place place) throws SQLException {
    bench.setUpFeeds(place == Place.LOCAL ? "local" : "erp", database(bench, place));
  }

  /** A warehouse over three source rows, whose feed is still off. */
  private static Bench bench(Place place, String source) throws SQLException, IOException {
    Bench bench =
        Bench.inSandbox(
            """
            warehouse: w
            systems: {erp: {%s}}
            dimensions:
              A: {source: {%s%s}, key: Id, scd: 2, columns: {Id: int, Code: varchar(5), V: nvarchar(9)}}
            """
                .formatted(
                    place == Place.REMOTE ? "remote: true" : "database: Erp",
                    place == Place.LOCAL ? "" : "system: erp, ",
                    source));
    if (place != Place.LOCAL) {
      bench.sql("CREATE DATABASE Erp COLLATE Latin1_General_100_BIN2;");
      atSource(bench, place, "CREATE SCHEMA src;");
    }
    String period =
        ", S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END,"
            + " PERIOD FOR SYSTEM_TIME (S, E)) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past)";
    atSource(
        bench,
        place,
        """
        CREATE TABLE src.R (Rid int PRIMARY KEY, Name nvarchar(9));
        CREATE TABLE src.A (Id int PRIMARY KEY, Code varchar(5) DEFAULT 'é', V nvarchar(9), Rid int,
                            Shown bit DEFAULT 1, Stamp datetime2 DEFAULT '2024-01-01', Rv rowversion%s);
        GO
        INSERT INTO src.R VALUES (1, NULL);
        INSERT INTO src.A (Id, V, Rid) VALUES (1, N'a', NULL), (2, N'a', 1), (3, N'a', NULL);
        """
            .formatted(source.contains("temporal") ? period : ""));
    return bench;
  }

  private static Bench loaded(Place place, String source) throws SQLException, IOException {
    Bench bench = bench(place, source);
    setUp(bench, place);
    catchUpAndLoad(bench);
    return bench;
  }

  private static void catchUpAndLoad(Bench bench, String... options) throws SQLException {
    bench.capture.catchUp();
    bench.load(options);
  }

  static List<Arguments> feeds() {
    List<Arguments> feeds = new ArrayList<>();
    for (Place place : Place.values()) {
      for (String changes : List.of("snapshot", "{watermark: Stamp}", "{rowversion: Rv}")) {
        feeds.add(Arguments.of(place, TABLE + ", changes: " + changes));
        feeds.add(Arguments.of(place, QUERY + ", changes: " + changes));
      }
      for (String changes : List.of("cdc", "change_tracking")) {
        feeds.add(Arguments.of(place, TABLE + ", changes: " + changes));
        feeds.add(Arguments.of(place, QUERY + ", changes: " + changes + TRACKS));
      }
      feeds.add(Arguments.of(place, TABLE + ", changes: temporal"));
    }
    return feeds;
  }

  @ParameterizedTest
  @MethodSource("feeds")
  void aFeedBringsEachChangeOnce(Place place, String source) throws Exception {
    try (Bench bench = loaded(place, source)) {
      setUp(bench, place);
      atSource(
          bench,
          place,
          """
          UPDATE src.A SET V = N'A' WHERE Id = 1;
          UPDATE src.A SET Shown = 0 WHERE Id = 3;
          INSERT INTO src.A (Id, V) VALUES (4, N'日本 ');
          """);
      catchUpAndLoad(bench);
      catchUpAndLoad(bench);
      boolean isStamped = source.contains("watermark") || source.contains("rowversion");
      List<String> versions =
          new ArrayList<>(List.of("1|a|0", "1|A|0", "2|a|0", "3|a|0", "3|a|1", "4|日本 |0"));
      if (isStamped && source.startsWith("query")) {
        versions.remove("3|a|1");
      }
      assertThat(bench.rows(VERSIONS)).as(place + source).isEqualTo(versions);

      atSource(bench, place, "DELETE FROM src.A WHERE Id = 4; UPDATE src.R SET Name = N'r';");
      catchUpAndLoad(bench, isStamped ? new String[] {"--resync"} : new String[0]);
      assertThat(
              bench.rows(
                  "SELECT Id, Code, V FROM dw.DimA WHERE Id > 0 AND IsCurrent = 1 AND IsDeleted = 0 ORDER BY Id"))
          .containsExactly("1|é|A", source.startsWith("query") ? "2|é|r" : "2|é|a");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DATABASE", "REMOTE"})
  void aRestoredSourceNeedsAResync(Place place) throws Exception {
    for (String changes : List.of("cdc", "change_tracking", "{rowversion: Rv}")) {
      try (Bench bench = loaded(place, TABLE + ", changes: " + changes)) {
        SandboxServer.Backup backup = bench.server().backUp("Erp");
        atSource(bench, place, "UPDATE src.A SET V = N'lost' WHERE Id = 1;");
        catchUpAndLoad(bench);
        backup.restore();
        atSource(bench, place, "UPDATE src.A SET V = N'b' WHERE Id = 2;\nGO 5");
        bench.capture.catchUp();
        assertThat(bench.run().failures()).as(changes).contains("resync");
        bench.load("--resync");
        assertThat(bench.rows(VERSIONS))
            .containsExactly("1|a|0", "1|lost|0", "1|a|0", "2|a|0", "2|b|0", "3|a|0");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFeedThatIsOffOrLacksAColumnNamesTheScript(Place place) throws Exception {
    try (Bench bench = bench(place, TABLE + ", changes: change_tracking")) {
      assertThat(bench.run().failures()).contains("Change Tracking is off", "sources/");
    }
    try (Bench bench = bench(place, CDC)) {
      assertThat(bench.run().failures()).contains("CDC is not enabled", "sources/");
      atSource(
          bench,
          place,
          "EXEC sys.sp_cdc_enable_db; EXEC sys.sp_cdc_enable_table N'src', N'A', @role_name = NULL,"
              + " @captured_column_list = N'Id, Code, Shown';");
      assertThat(bench.run().failures()).contains("column V", "not captured", "sources/");
      setUp(bench, place);
      catchUpAndLoad(bench);
      atSource(bench, place, "UPDATE src.A SET V = N'b' WHERE Id = 3;");
      catchUpAndLoad(bench);
      assertThat(bench.rows(VERSIONS)).containsExactly("1|a|0", "2|a|0", "3|a|0", "3|b|0");
    }
    try (Bench bench = bench(place, "table: src.A, where: Twice > 0, changes: cdc")) {
      atSource(
          bench,
          place,
          "ALTER TABLE src.A ADD Twice AS Id * 2;\nGO\nEXEC sys.sp_cdc_enable_db;"
              + " EXEC sys.sp_cdc_enable_table N'src', N'A', @role_name = NULL;");
      assertThat(bench.run().failures()).contains("Twice", "computed");
    }
  }

  @ParameterizedTest
  @EnumSource
  void expiredChangeTrackingNeedsAResync(Place place) throws Exception {
    try (Bench bench = loaded(place, TABLE + ", changes: change_tracking")) {
      atSource(bench, place, "DELETE FROM src.A WHERE Id = 1;");
      bench.server().cleanUpChangeTracking(database(bench, place));
      assertThat(bench.run().failures()).contains("resync");
      bench.load("--resync");
      assertThat(bench.rows(VERSIONS)).containsExactly("1|a|0", "1|a|1", "2|a|0", "3|a|0");
    }
  }

  @Test
  void aRowVersionWaitsForAnOpenTransaction() throws Exception {
    try (Bench bench = loaded(Place.LOCAL, TABLE + ", changes: {rowversion: Rv}")) {
      Session slow = bench.workspace.open(bench.workspace.name());
      slow.execute("BEGIN TRANSACTION; UPDATE src.A SET V = N'slow' WHERE Id = 1;");
      bench.sql("UPDATE src.A SET V = N'fast' WHERE Id = 2;");
      bench.load();
      slow.execute("COMMIT;");
      bench.load();
      assertThat(bench.rows(VERSIONS))
          .containsExactly("1|a|0", "1|slow|0", "2|a|0", "2|fast|0", "3|a|0");
    }
  }

  @ParameterizedTest
  @EnumSource
  void cleanupDuringAReadNeedsAResync(Place place) throws Exception {
    try (Bench bench = loaded(place, CDC)) {
      atSource(
          bench,
          place,
          "UPDATE src.A SET V = N'b' WHERE Id = 1; UPDATE src.A SET V = N'b' WHERE Id = 2;");
      bench.capture.catchUp();
      AtomicBoolean armed = new AtomicBoolean(true);
      bench
          .server()
          .onStatement(
              statement -> {
                if (statement.text().startsWith("SET @FromLsn") && armed.getAndSet(false)) {
                  bench.capture.cleanUp();
                }
                return StatementHook.Outcome.CONTINUE;
              });
      assertThat(bench.run().failures()).contains("resync");
      assertThat(bench.rows(VERSIONS)).containsExactly("1|a|0", "2|a|0", "3|a|0");
    }
  }

  @ParameterizedTest
  @EnumSource
  void commitTimesBecomeUtcAndKeepTheFeedsOrder(Place place) throws Exception {
    try (Bench bench = loaded(place, CDC)) {
      bench.server().shiftClock(Duration.ofHours(2));
      bench.server().freezeClock(true);
      atSource(
          bench,
          place,
          "UPDATE src.A SET V = N'b' WHERE Id = 1; UPDATE src.A SET V = N'c' WHERE Id = 1;");
      bench.server().shiftClock(Duration.ofHours(-1));
      atSource(bench, place, "UPDATE src.A SET V = N'd' WHERE Id = 1;");
      bench.server().shiftClock(Duration.ofHours(1));
      catchUpAndLoad(bench);
      assertThat(
              bench.rows(
                  "SELECT V FROM dw.DimA WHERE Id = 1 AND ValidFrom < ValidTo AND ValidFrom BETWEEN"
                      + " DATEADD(second, -1, SYSUTCDATETIME()) AND DATEADD(second, 1, SYSUTCDATETIME())"
                      + " ORDER BY ValidFrom"))
          .containsExactly("b", "c", "d");
    }
  }

  /** The sandbox's wall clock is set as a Pacific server's would be on the night it goes back. */
  @ParameterizedTest
  @EnumSource
  void commitTimesOfTheRepeatedHourKeepTheirInstant(Place place) throws Exception {
    try (Bench bench = loaded(place, CDC + ", server_time_zone: Pacific Standard Time")) {
      bench.server().freezeClock(true);
      LocalDateTime now = LocalDateTime.parse(bench.rows("SELECT SYSDATETIME()").get(0));
      bench.server().shiftClock(Duration.between(now, LocalDateTime.parse("2094-11-07T01:40")));
      atSource(bench, place, "UPDATE src.A SET V = N'b' WHERE Id = 1;");
      bench.server().shiftClock(Duration.ofMinutes(-30));
      atSource(bench, place, "UPDATE src.A SET V = N'c' WHERE Id = 1;");
      bench.server().shiftClock(Duration.ofHours(3));
      catchUpAndLoad(bench);
      assertThat(
              bench.rows(
                  "SELECT V, CAST(ValidFrom AS datetime2(0)) FROM dw.DimA WHERE V > N'a' ORDER BY V"))
          .containsExactly("b|2094-11-07T08:40", "c|2094-11-07T09:10");
    }
  }

  /** A commit time is rounded to 1/300 s, so it can be later than the copy that holds its row. */
  @Test
  void commitsInTheLastTickOfTheCopyAreNotReplayed() throws Exception {
    try (Bench bench = bench(Place.LOCAL, CDC)) {
      bench.server().freezeClock(true);
      while (bench
          .rows("SELECT 1 WHERE CAST(SYSDATETIME() AS datetime) > SYSDATETIME()")
          .isEmpty()) {
        bench.server().shiftClock(Duration.ofMillis(1));
      }
      setUp(bench, Place.LOCAL);
      bench.sql("UPDATE src.A SET V = N'b' WHERE Id = 1; UPDATE src.A SET V = N'c' WHERE Id = 1;");
      bench.load();
      bench.server().shiftClock(Duration.ofSeconds(1));
      bench.sql("UPDATE src.A SET V = N'd' WHERE Id = 1;");
      catchUpAndLoad(bench);
      assertThat(bench.rows(VERSIONS)).containsExactly("1|c|0", "1|d|0", "2|a|0", "3|a|0");
    }
  }

  @Test
  void aRemoteSourceGetsAWrapperOfItsOwn() throws Exception {
    try (Bench bench = loaded(Place.REMOTE, CDC)) {
      atSource(bench, Place.REMOTE, "UPDATE src.A SET Id = 9 WHERE Id = 1;");
      bench.capture.catchUp();
      assertThat(
              bench.rows(
                  "SELECT _Operation, Id FROM Erp.etl.ChangesDimA(Erp.sys.fn_cdc_get_min_lsn(N'src_A'),"
                      + " Erp.sys.fn_cdc_get_max_lsn()) ORDER BY Id"))
          .containsExactly("D|1", "U|9");
    }
  }
}
