package dev.starsmith.generator.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.copy.InsertSink;
import dev.starsmith.runner.copy.RowSink;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type survives a copy. The server itself compares the two sides. */
class CopyTest {

  /** Each skips an hour, a midnight or a whole day that the values below fall in. */
  private static final List<String> ZONES =
      List.of("America/New_York", "America/Sao_Paulo", "Pacific/Apia");

  private static Workspace database;
  private static Session target;

  @BeforeAll
  static void create() throws SQLException {
    database = TestDatabases.fresh();
    target = database.open(database.name());
  }

  @AfterAll
  static void drop() throws SQLException {
    database.close();
  }

  static Stream<Arguments> types() {
    return Stream.of(
        values("bit", "0", "1"),
        values("tinyint", "0", "255"),
        values("smallint", "-32768", "32767"),
        values("int", "-2147483648", "2147483647"),
        values("bigint", "-9223372036854775807", "9223372036854775807"),
        values("decimal(38,10)", "0", "-9999999999999999999999999999.9999999999", "0.0000000001"),
        values("numeric(5,5)", "0", "0.99999", "-0.00001"),
        values("money", "-922337203685477.5807", "922337203685477.5807", "0.0001"),
        values("smallmoney", "-214748.3648", "214748.3647"),
        values(
            "float", "0.1E0", "1.7976931348623157E308", "-2.2250738585072014E-308", "1234567.1E0"),
        values("real", "0.1E0", "3.4E38", "-1.18E-38"),
        values(
            "date", "'0001-01-01'", "'1582-10-10'", "'2011-12-30'", "'2017-10-15'", "'9999-12-31'"),
        values("time(7)", "'00:00:00'", "'02:30:00.0000001'", "'23:59:59.9999989'"),
        values("time(0)", "'23:59:59'"),
        values(
            "smalldatetime",
            "'1900-01-01T00:00:00'",
            "'2024-03-10T02:30:00'",
            "'2079-06-06T23:59:00'"),
        values(
            "datetime",
            "'1753-01-01T00:00:00'",
            "'2024-03-10T02:30:00.003'",
            "'2024-06-01T10:00:00.007'",
            "'9999-12-31T23:59:59.997'"),
        values("datetime2(3)", "'2024-06-01T10:00:00.001'", "'2024-03-10T02:30:00.999'"),
        values(
            "datetime2(7)",
            "'0001-01-01T00:00:00'",
            "'1500-03-01T12:00:00'",
            "'1582-10-10T12:00:00.1234567'",
            "'1883-11-18T12:01:00'",
            "'2011-12-30T12:00:00'",
            "'2017-10-15T00:30:00'",
            "'2024-03-10T02:30:00.0123456'",
            "'2024-11-03T01:30:00.0000011'",
            "'9999-12-31T23:59:59.9999989'"),
        values(
            "datetimeoffset(7)",
            "'0001-01-01T00:00:00+00:00'",
            "'1500-03-01T01:00:00+05:45'",
            "'1582-10-04T12:00:00-03:00'",
            "'1969-12-31T23:59:59.5000001+00:00'",
            "'2024-03-10T02:30:00.0123456-05:00'",
            "'2024-06-01T10:00:00-00:30'",
            "'9999-12-31T23:59:59.9999989+14:00'"),
        values("uniqueidentifier", "'6F9619FF-8B86-D011-B42D-00C04FC964FF'"),
        values("nchar(4)", "N'é'", "N''"),
        values("nvarchar(20)", "N''", "N'it''s 大 😀 '", "N'a\\' + NCHAR(10) + N'GO'"),
        values("nvarchar(max)", "N''", "REPLICATE(CAST(N'大x' AS nvarchar(max)), 40000)"),
        values("binary(4)", "0x00FF0001"),
        values("varbinary(8)", "0x00", "0xFF00"),
        values("varbinary(max)", "0x00", "0x" + "00AB".repeat(6000)));
  }

  private static Arguments values(String type, String... literals) {
    return Arguments.of(type, List.of(literals));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("types")
  void keepsEveryValueInAnyTimeZone(String type, List<String> literals) throws SQLException {
    Session source = database.session();
    String sent = "src.Sent" + type.replaceAll("\\W", "");
    source.execute("CREATE TABLE %s (Id int, V %s NULL);".formatted(sent, type));
    source.execute("INSERT INTO " + sent + " VALUES (-1, NULL);");
    for (int i = 0; i < literals.size(); i++) {
      source.execute("INSERT INTO %s VALUES (%s, %s);".formatted(sent, i, literals.get(i)));
    }
    String same =
        """
        SELECT s.Id FROM %s AS s JOIN #Arrived AS a ON a.Id = s.Id
        WHERE (s.V IS NULL AND a.V IS NULL) OR (s.V = a.V%s AND DATALENGTH(s.V) = DATALENGTH(a.V)%s)
        ORDER BY s.Id;
        """
            .formatted(
                sent,
                type.contains("char") ? " COLLATE Latin1_General_100_BIN2" : "",
                type.startsWith("datetimeoffset")
                    ? " AND DATEPART(TZOFFSET, s.V) = DATEPART(TZOFFSET, a.V)"
                    : "");
    List<Row> all = source.query("SELECT Id FROM " + sent + " ORDER BY Id;");
    assertThat(all).hasSize(literals.size() + 1);

    TimeZone original = TimeZone.getDefault();
    try {
      for (String zone : ZONES) {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        for (Function<Session, RowSink> sink :
            List.<Function<Session, RowSink>>of(RowSink::into, InsertSink::new)) {
          arrive(type);
          copy(source, "SELECT Id, V FROM " + sent, sink.apply(target));
          assertThat(target.query(same)).as(zone + ", " + sink.apply(target)).isEqualTo(all);
        }
      }
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void carriesOnAfterManyRowsThatTheBulkProtocolCannotTake() throws SQLException {
    Session source = database.session();
    source.execute(
        "CREATE TABLE src.Many (Id int, V date); INSERT INTO src.Many VALUES (0, '1582-10-10'), (1, '2024-01-01');");
    for (int rows = 2; rows < 4096; rows *= 2) {
      source.execute("INSERT INTO src.Many SELECT Id + " + rows + ", V FROM src.Many;");
    }
    arrive("date");

    assertThat(copy(source, "SELECT Id, V FROM src.Many ORDER BY Id", RowSink.into(target)))
        .isEqualTo(4096);

    Row found =
        target
            .query(
                "SELECT COUNT(*), COUNT(DISTINCT a.Id) FROM #Arrived AS a JOIN src.Many AS m ON m.Id = a.Id AND m.V = a.V;")
            .get(0);
    assertThat(List.of(found.number(0), found.number(1))).containsOnly(4096L);
  }

  @Test
  void refusesAnOffsetThatTheDriverCannotTellFromAnother() throws SQLException {
    TestDatabases.assumeServer("a datetimeoffset in October 1582");
    assertThatThrownBy(
            () ->
                database
                    .session()
                    .query("SELECT CAST('1582-10-10T12:00:00+00:00' AS datetimeoffset);"))
        .hasMessageContaining("October 1582");
  }

  private static void arrive(String type) throws SQLException {
    target.execute("DROP TABLE IF EXISTS #Arrived;");
    target.execute("CREATE TABLE #Arrived (Id int, V " + type + " NULL);");
  }

  private static long copy(Session source, String select, RowSink sink) throws SQLException {
    List<Long> counts = new ArrayList<>();
    source.execute(select, (index, rows) -> counts.add(sink.copy(rows, "#Arrived", count -> {})));
    return counts.get(0);
  }
}
