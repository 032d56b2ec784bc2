package dev.starsmith.generator.dialect;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlLexer;
import dev.starsmith.generator.sql.SqlLexer.Token;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Babelfish 4.3, which runs T-SQL on PostgreSQL. */
public record Babelfish() implements Dialect {
  @Override
  public String title() {
    return "Babelfish";
  }

  @Override
  public boolean hasCreateOrAlter() {
    return false;
  }

  @Override
  public boolean hasStorageOptions() {
    return false;
  }

  @Override
  public boolean hasCompatibilityLevels() {
    return false;
  }

  @Override
  public boolean keepsDefaultNames() {
    return false;
  }

  @Override
  public boolean hasQualifiedExecute() {
    return false;
  }

  @Override
  public String fromElsewhere(String temporaryTable) {
    return "tempdb.." + temporaryTable;
  }

  @Override
  public boolean altersNullability() {
    return false;
  }

  @Override
  public boolean hasRecoveryForks() {
    return false;
  }

  @Override
  public boolean hasNoExec() {
    return false;
  }

  @Override
  public boolean throwsFormats() {
    return false;
  }

  @Override
  public boolean chainsOwnership() {
    return false;
  }

  @Override
  public boolean leavesTransactionsOpen() {
    return true;
  }

  @Override
  public int secondDigits() {
    return 6;
  }

  @Override
  public boolean insertsInParallel() {
    return false;
  }

  @Override
  public boolean grantsMemory() {
    return false;
  }

  /**
   * Babelfish takes the offset that the zone has at that time in UTC, which is wrong for some hours
   * around a clock change. The offset at the instant that this gives is right.
   */
  @Override
  public String inZone(String local, String zone) {
    return "TODATETIMEOFFSET(%s, DATEPART(tzoffset, %<s AT TIME ZONE '%s' AT TIME ZONE '%<s'))"
        .formatted(local, zone);
  }

  /** In some subqueries Babelfish's LIKE takes only a binary collation. */
  @Override
  public String matchable(String text) {
    return "UPPER(" + text + ") COLLATE Latin1_General_100_BIN2";
  }

  @Override
  public boolean spendsSeed() {
    return true;
  }

  @Override
  public boolean guessesTemporarySizes() {
    return true;
  }

  @Override
  public String text(String value, SqlType type) {
    return Casts.plain(value, type);
  }

  @Override
  public String floatText(String value) {
    return "CAST(" + value + " AS nvarchar(50))";
  }

  @Override
  public String forJson(String value) {
    return "CAST(" + value + " AS nvarchar(max))";
  }

  @Override
  public String toHex(String value) {
    return "CAST(pg_catalog.encode(CAST(CAST("
        + value
        + " AS varbinary(max)) AS pg_catalog.bytea), 'hex') AS nvarchar(max))";
  }

  @Override
  public String fromHex(String text) {
    return "CAST(pg_catalog.decode(" + text + ", 'hex') AS varbinary(max))";
  }

  @Override
  public String shortestText(String value) {
    return "CAST(" + value + " AS nvarchar(50))";
  }

  @Override
  public boolean evaluatesEagerly() {
    return true;
  }

  @Override
  public boolean readsSnapshots() {
    return true;
  }

  @Override
  public String tried(String value, SqlType type) {
    return triedByText(value, type);
  }

  @Override
  public String cast(String value, SqlType type) {
    if (type.base() == SqlType.Base.TIME && type.size() < secondDigits()) {
      SqlType rounded = new SqlType(SqlType.Base.DATETIME2, type.size(), 0);
      return Casts.plain(Casts.plain(Casts.plain(value, SqlType.DATETIME2), rounded), type);
    }
    if (type.base() == SqlType.Base.BINARY) {
      return "CAST(CAST(SUBSTRING(CAST(%s AS varbinary(max)), 1, %s) AS varbinary(8000)) AS %s)"
          .formatted(value, type.size(), type);
    }
    return type.base() == SqlType.Base.DECIMAL
        ? "CAST(%s AS numeric(%s,%s))".formatted(value, type.size(), type.scale())
        : Casts.plain(value, type);
  }

  @Override
  public String castNumber(String value, @Nullable SqlType from, SqlType to) {
    if (to.equals(SqlType.BIT) && (from == null || from.family() == SqlType.Family.EXACT)) {
      return cast(cast(value, SqlType.INT), to);
    }
    boolean mayBeBit = from == null || from.equals(SqlType.BIT);
    return mayBeBit && to.family() == SqlType.Family.FLOAT
        ? cast(floatText(value), to)
        : cast(value, to);
  }

  @Override
  public boolean triesLongText() {
    return true;
  }

  @Override
  public String andIsOnClock(String text) {
    return "\n      AND ' ' + %s NOT LIKE '%% 24:%%' AND %<s NOT LIKE '%%:60%%'".formatted(text);
  }

  @Override
  public boolean readsApart(@Nullable SqlName database, Stream<UserSql> sql) {
    return database != null || sql.anyMatch(Babelfish::hasThreePartName);
  }

  @Override
  public @Nullable String identitySetting(ObjectName table) {
    return table.plain().matches("\\w+\\.\\w+")
        ? null
        : Stream.of(table.name(), table.schema())
            .map(part -> ".\"" + SqlName.fold(part.text()).replace("\"", "\"\"") + '"')
            .collect(Collectors.joining());
  }

  @Override
  public String openJson(String json, List<String> members) {
    return "(SELECT"
        + Casts.each(
            "CAST(pg_catalog.json_extract_path_text(CAST("
                + json
                + " AS pg_catalog.json), '%s') AS nvarchar(max)) AS [%<s]",
            members)
        + ")";
  }

  @Override
  public boolean hasSecurityPolicies() {
    return false;
  }

  @Override
  public boolean altersCollations() {
    return false;
  }

  @Override
  public boolean bindsAtCreation() {
    return false;
  }

  @Override
  public boolean hasPostgresCatalog() {
    return true;
  }

  @Override
  public String defaultCollation() {
    return "(SELECT collation_name FROM sys.databases WHERE database_id = DB_ID())";
  }

  @Override
  public String caughtMissingTable() {
    return "ERROR_MESSAGE() LIKE N'relation % does not exist'";
  }

  /**
   * Babelfish's TRY_CAST goes by way of text. It fails if a type of time has a precision, or if a
   * datetime is given more than three digits of a second as text. Otherwise it cuts them off.
   */
  private static String triedByText(String value, SqlType type) {
    return switch (type.base()) {
      case TIME, DATETIME2, DATETIMEOFFSET -> Casts.plain(Casts.attempt(value, type.base()), type);
      case DATETIME ->
          "COALESCE(%s, %s)"
              .formatted(
                  Casts.attempt(
                      "CAST(" + Casts.attempt(value, SqlType.DATETIME2) + " AS datetime2(3))",
                      type),
                  Casts.attempt(value, type));
      default -> Casts.attempt(value, type);
    };
  }

  private static boolean hasThreePartName(UserSql sql) {
    List<Token> tokens = SqlLexer.tokens(sql.text());
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).is('.'))
        .anyMatch(i -> tokens.get(i - 1).is('.') || (i > 1 && tokens.get(i - 2).is('.')));
  }

  @Override
  public String identical(String left, String right) {
    return "pg_catalog.bttext_pattern_cmp(" + left + ", " + right + ") = 0";
  }

  @Override
  public boolean hasOutputClause() {
    return false;
  }
}
