package dev.starsmith.generator.plan;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlLexer;
import dev.starsmith.generator.sql.SqlLexer.Token;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every way in which Babelfish's T-SQL is spelled differently from SQL Server's. */
public record Dialect(boolean isBabelfish) {

  /** Babelfish must drop a procedure, view or function before it can create it again. */
  public boolean hasCreateOrAlter() {
    return !isBabelfish;
  }

  /** Babelfish has no clustered or columnstore index, compression, filegroup or partition. */
  public boolean hasStorageOptions() {
    return !isBabelfish;
  }

  /** Babelfish reports compatibility level 120, whatever it can do. */
  public boolean hasCompatibilityLevels() {
    return !isBabelfish;
  }

  /** Babelfish gives default constraints names of its own. */
  public boolean keepsDefaultNames() {
    return !isBabelfish;
  }

  /** Babelfish reaches another database with USE, not with a three-part sp_executesql. */
  public boolean hasQualifiedExecute() {
    return !isBabelfish;
  }

  /**
   * Whether a source on the same server must be read in a batch of its own. Once a procedure has
   * named another database, Babelfish takes each later statement for a cross-database one, and
   * refuses its SELECT INTO.
   */
  boolean readsApart(@Nullable SqlName database, Stream<UserSql> sql) {
    return isBabelfish && (database != null || sql.anyMatch(Dialect::hasThreePartName));
  }

  private static boolean hasThreePartName(UserSql sql) {
    List<Token> tokens = SqlLexer.tokens(sql.text());
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).is('.'))
        .anyMatch(i -> tokens.get(i - 1).is('.') || (i > 1 && tokens.get(i - 2).is('.')));
  }

  /**
   * The start of such a batch, as an expression: it enters the database and copies the feed's
   * variables. They cannot be parameters, because Babelfish undoes a USE after EXEC (), even on an
   * error, but not after sp_executesql.
   */
  public String startApart(Extract extract) {
    List<String> lines = new ArrayList<>();
    SqlName database = extract.database();
    String use = SqlText.literal(database == null ? "" : "USE " + database + ";");
    lines.add("CAST(" + use + " AS nvarchar(max))");
    extract.shared().forEach(variable -> lines.add(copy(variable.name(), variable.type())));
    return String.join("\n+ ", lines);
  }

  private static String copy(String variable, String type) {
    String text = "REPLACE(CAST(@" + variable + " AS nvarchar(max)), N'''', N'''''')";
    return "N' DECLARE @%s %s = '\n+ COALESCE(N'N''' + %s + N''';', N'NULL;')"
        .formatted(variable, type, text);
  }

  /**
   * How a batch in another database names the load's temporary table. On Babelfish that database's
   * user has no right to it, but a name in tempdb makes the statement run as the login.
   */
  public String fromElsewhere(String temporaryTable) {
    return isBabelfish ? "tempdb.." + temporaryTable : temporaryTable;
  }

  /** Babelfish takes neither NULL nor NOT NULL in ALTER COLUMN, and keeps what the column had. */
  public boolean altersNullability() {
    return !isBabelfish;
  }

  /** Babelfish has no recovery forks by which to notice a restored source. */
  public boolean hasRecoveryForks() {
    return !isBabelfish;
  }

  /** Babelfish ignores SET NOEXEC, so there only the client can stop a script after an error. */
  public boolean hasNoExec() {
    return !isBabelfish;
  }

  /** Babelfish prints THROW's message as it is, where SQL Server needs each % doubled. */
  public boolean throwsFormats() {
    return !isBabelfish;
  }

  /** Babelfish runs a procedure's statements with the rights of its caller. */
  public boolean chainsOwnership() {
    return !isBabelfish;
  }

  /** On Babelfish a TRY_CAST that fails in an INSERT can leave a transaction open. */
  public boolean leavesTransactionsOpen() {
    return isBabelfish;
  }

  /** Babelfish keeps six digits of a second. */
  public int secondDigits() {
    return isBabelfish ? 6 : 7;
  }

  /**
   * Babelfish keeps no statistics on temporary tables, takes large ones for small, and would then
   * join them row by row.
   */
  public boolean guessesTemporarySizes() {
    return isBabelfish;
  }

  /**
   * Babelfish's SET IDENTITY_INSERT misreads a name that needs quoting. For such a table, this is
   * how the setting behind that statement names it.
   */
  public @Nullable String identitySetting(ObjectName table) {
    if (!isBabelfish || table.plain().matches("\\w+\\.\\w+")) {
      return null;
    }
    return Stream.of(table.name(), table.schema())
        .map(part -> ".\"" + SqlName.fold(part.text()).replace("\"", "\"\"") + '"')
        .collect(Collectors.joining());
  }

  /** A value of any type as text. Style 126 keeps the digits and seconds that CAST would drop. */
  String text(String value, SqlType type) {
    return isBabelfish
        ? Expressions.cast(value, type)
        : "CONVERT(" + type + ", " + value + ", 126)";
  }

  /** A float as text that no other float shares. Some builds fail on zero in style 3. */
  String floatText(String value) {
    return isBabelfish
        ? "CAST(" + value + " AS nvarchar(50))"
        : "CASE WHEN " + value + " = 0 THEN N'0' ELSE CONVERT(nvarchar(50), " + value + ", 3) END";
  }

  /** A NULL of type money in FOR JSON brings a Babelfish 4.3 server down. Text is safe. */
  String forJson(String value) {
    return isBabelfish ? "CAST(" + value + " AS nvarchar(max))" : value;
  }

  /** The relation of some text members of a JSON object. Babelfish's OPENJSON leaves escapes in. */
  String openJson(String json, List<String> members) {
    String form =
        isBabelfish
            ? "CAST(pg_catalog.json_extract_path_text(CAST("
                + json
                + " AS pg_catalog.json), '%s') AS nvarchar(max)) AS [%<s]"
            : "[%s] nvarchar(max) '$.%<s'";
    String columns = members.stream().map(form::formatted).collect(Collectors.joining(",\n    "));
    return (isBabelfish ? "(SELECT" : "OPENJSON(" + json + ") WITH (") + "\n    " + columns + ")";
  }

  String toHex(String value) {
    return isBabelfish
        ? "CAST(pg_catalog.encode(CAST(CAST("
            + value
            + " AS varbinary(max)) AS pg_catalog.bytea), 'hex') AS nvarchar(max))"
        : "CONVERT(nvarchar(max), " + value + ", 2)";
  }

  String fromHex(String text) {
    return isBabelfish
        ? "CAST(pg_catalog.decode(" + text + ", 'hex') AS varbinary(max))"
        : "CONVERT(varbinary(max), " + text + ", 2)";
  }

  /** Babelfish ignores the scale when it casts or assigns a decimal to a decimal. */
  String cast(String value, SqlType type) {
    return isBabelfish && type.base() == SqlType.Base.DECIMAL
        ? "CAST(%s AS numeric(%s,%s))".formatted(value, type.size(), type.scale())
        : Expressions.cast(value, type);
  }

  /** A float as the shortest text that no other float shares. */
  String shortestText(String value) {
    return isBabelfish
        ? "CAST(" + value + " AS nvarchar(50))"
        : "FORMAT(" + value + ", 'R', 'en-US')";
  }

  /** Every read on Babelfish sees one moment, as under READ_COMMITTED_SNAPSHOT. */
  public boolean readsSnapshots() {
    return isBabelfish;
  }

  /** A conversion that gives NULL where it fails. */
  String tried(String value, SqlType type) {
    return isBabelfish ? triedOnBabelfish(value, type) : attempt(value, type);
  }

  /**
   * Babelfish's TRY_CAST goes by way of text. It fails if a type of time has a precision, or if a
   * datetime is given more than three digits of a second.
   */
  private static String triedOnBabelfish(String value, SqlType type) {
    return switch (type.base()) {
      case TIME, DATETIME2, DATETIMEOFFSET -> Expressions.cast(attempt(value, type.base()), type);
      case DATETIME ->
          "COALESCE(%s, %s)"
              .formatted(
                  attempt(value, type),
                  attempt("CAST(" + attempt(value, SqlType.DATETIME2) + " AS datetime2(3))", type));
      default -> attempt(value, type);
    };
  }

  private static String attempt(String value, Object type) {
    return "TRY_CAST(" + value + " AS " + type + ")";
  }
}
