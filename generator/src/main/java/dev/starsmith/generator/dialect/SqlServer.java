package dev.starsmith.generator.dialect;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL Server 2016 SP1 or later, and Azure SQL. */
public record SqlServer() implements Dialect {
  @Override
  public String title() {
    return "SQL Server 2016 SP1 or later";
  }

  @Override
  public boolean hasCreateOrAlter() {
    return true;
  }

  @Override
  public boolean hasStorageOptions() {
    return true;
  }

  @Override
  public boolean hasCompatibilityLevels() {
    return true;
  }

  @Override
  public boolean keepsDefaultNames() {
    return true;
  }

  @Override
  public boolean hasQualifiedExecute() {
    return true;
  }

  @Override
  public String fromElsewhere(String temporaryTable) {
    return temporaryTable;
  }

  @Override
  public boolean altersNullability() {
    return true;
  }

  @Override
  public boolean hasRecoveryForks() {
    return true;
  }

  @Override
  public boolean hasNoExec() {
    return true;
  }

  @Override
  public boolean throwsFormats() {
    return true;
  }

  @Override
  public boolean chainsOwnership() {
    return true;
  }

  @Override
  public boolean leavesTransactionsOpen() {
    return false;
  }

  @Override
  public int secondDigits() {
    return 7;
  }

  @Override
  public boolean insertsInParallel() {
    return true;
  }

  @Override
  public boolean grantsMemory() {
    return true;
  }

  @Override
  public String inZone(String local, String zone) {
    return local + " AT TIME ZONE '" + zone + "'";
  }

  @Override
  public String matchable(String text) {
    return text;
  }

  @Override
  public boolean spendsSeed() {
    return false;
  }

  @Override
  public boolean guessesTemporarySizes() {
    return false;
  }

  @Override
  public String text(String value, SqlType type) {
    return "CONVERT(" + type + ", " + value + ", 126)";
  }

  @Override
  public String floatText(String value) {
    return "CASE WHEN " + value + " = 0 THEN N'0' ELSE CONVERT(nvarchar(50), " + value + ", 3) END";
  }

  @Override
  public String forJson(String value) {
    return value;
  }

  @Override
  public String toHex(String value) {
    return "CONVERT(nvarchar(max), " + value + ", 2)";
  }

  @Override
  public String fromHex(String text) {
    return "CONVERT(varbinary(max), " + text + ", 2)";
  }

  @Override
  public String shortestText(String value) {
    return "FORMAT(" + value + ", 'R', 'en-US')";
  }

  @Override
  public boolean evaluatesEagerly() {
    return false;
  }

  @Override
  public boolean readsSnapshots() {
    return false;
  }

  @Override
  public String tried(String value, SqlType type) {
    return Casts.attempt(value, type);
  }

  @Override
  public String cast(String value, SqlType type) {
    return Casts.plain(value, type);
  }

  @Override
  public String castNumber(String value, @Nullable SqlType from, SqlType to) {
    return cast(value, to);
  }

  @Override
  public boolean triesLongText() {
    return false;
  }

  @Override
  public String andIsOnClock(String text) {
    return "";
  }

  @Override
  public boolean readsApart(@Nullable SqlName database, Stream<UserSql> sql) {
    return false;
  }

  @Override
  public @Nullable String identitySetting(ObjectName table) {
    return null;
  }

  @Override
  public String openJson(String json, List<String> members) {
    return "OPENJSON("
        + json
        + ") WITH ("
        + Casts.each("[%s] nvarchar(max) '$.%<s'", members)
        + ")";
  }

  @Override
  public boolean hasSecurityPolicies() {
    return true;
  }

  @Override
  public boolean altersCollations() {
    return true;
  }

  @Override
  public boolean bindsAtCreation() {
    return true;
  }

  @Override
  public boolean hasPostgresCatalog() {
    return false;
  }

  @Override
  public String defaultCollation() {
    return "CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128))";
  }

  @Override
  public String caughtMissingTable() {
    return "ERROR_NUMBER() = 208";
  }

  @Override
  public @Nullable String identical(String left, String right) {
    return null;
  }

  @Override
  public boolean hasOutputClause() {
    return true;
  }
}
