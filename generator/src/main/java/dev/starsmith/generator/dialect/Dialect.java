package dev.starsmith.generator.dialect;

import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every way in which the engines differ: what each can do, and how it is spelled. */
public sealed interface Dialect permits SqlServer, Babelfish {
  static Dialect of(Model.Engine engine) {
    return switch (engine) {
      case SQLSERVER -> new SqlServer();
      case BABELFISH -> new Babelfish();
    };
  }

  /** The engine, for a person to read. */
  String title();

  /** Babelfish must drop a procedure, view or function before it can create it again. */
  boolean hasCreateOrAlter();

  /** Babelfish has no clustered or columnstore index, compression, filegroup or partition. */
  boolean hasStorageOptions();

  /** Babelfish reports compatibility level 120, whatever it can do. */
  boolean hasCompatibilityLevels();

  /** Babelfish gives default constraints names of its own. */
  boolean keepsDefaultNames();

  /** Babelfish reaches another database with USE, not with a three-part sp_executesql. */
  boolean hasQualifiedExecute();

  /**
   * How a batch in another database names the load's temporary table. On Babelfish that database's
   * user has no right to it, but a name in tempdb makes the statement run as the login.
   */
  String fromElsewhere(String temporaryTable);

  /** Babelfish takes neither NULL nor NOT NULL in ALTER COLUMN, and keeps what the column had. */
  boolean altersNullability();

  /** Babelfish has no recovery forks by which to notice a restored source. */
  boolean hasRecoveryForks();

  /** Babelfish ignores SET NOEXEC, so there only the client can stop a script after an error. */
  boolean hasNoExec();

  /** Babelfish prints THROW's message as it is, where SQL Server needs each % doubled. */
  boolean throwsFormats();

  /** Babelfish runs a procedure's statements with the rights of its caller. */
  boolean chainsOwnership();

  /** On Babelfish a TRY_CAST that fails in an INSERT can leave a transaction open. */
  boolean leavesTransactionsOpen();

  /** Babelfish keeps six digits of a second. */
  int secondDigits();

  /**
   * Babelfish keeps no statistics on temporary tables, takes large ones for small, and would then
   * join them row by row.
   */
  boolean guessesTemporarySizes();

  /** Whether the query of an INSERT may run on several cores, as that of a SELECT INTO may. */
  boolean insertsInParallel();

  /** Whether the engine gives each query the memory that its joins and sorts need. */
  boolean grantsMemory();

  /** A datetime2 that is local to a zone, as a datetimeoffset. */
  String inZone(String local, String zone);

  /** Text for LIKE to match against a pattern of digits, signs and capitals. */
  String matchable(String text);

  /** Whether inserting a key below an identity's seed uses up the seed. */
  boolean spendsSeed();

  /** A value of any type as text. Style 126 keeps the digits and seconds that CAST would drop. */
  String text(String value, SqlType type);

  /** A number of any type as text. Style 126 keeps all of a money only in varchar. */
  default String numberText(String value) {
    return text(value, SqlType.parse("varchar(max)"));
  }

  /** A float as text that no other float shares. Some builds fail on zero in style 3. */
  String floatText(String value);

  /** A NULL of type money in FOR JSON brings a Babelfish 4.3 server down. Text is safe. */
  String forJson(String value);

  String toHex(String value);

  String fromHex(String text);

  /** A float as the shortest text that no other float shares. */
  String shortestText(String value);

  /**
   * That two texts have the same characters, where the engine has a test of its own for that.
   * Babelfish's is three times as fast as a binary collation with a comparison of lengths.
   */
  @Nullable String identical(String left, String right);

  /** Every read on Babelfish sees one moment, as under READ_COMMITTED_SNAPSHOT. */
  boolean readsSnapshots();

  /** Babelfish computes an APPLY that holds a TRY_CAST for every row, needed or not. */
  boolean evaluatesEagerly();

  /** A conversion that gives NULL where it fails. */
  String tried(String value, SqlType type);

  /**
   * Babelfish ignores the scale when it casts or assigns a decimal to a decimal, and can round a
   * time up to 24:00. It misreads stored bytes when it pads them.
   */
  String cast(String value, SqlType type);

  /**
   * Babelfish has no cast from a bit to a float, nor from money to a bit.
   *
   * @param from the value's type, or null if it may be any
   */
  String castNumber(String value, @Nullable SqlType from, SqlType to);

  /**
   * What must follow a test of a time's form. Babelfish would take the hour 24 and the second 60.
   */
  String andIsOnClock(String text);

  /** Babelfish's TRY_CAST takes text of any length, and can read text that was first cut as 0. */
  boolean triesLongText();

  /**
   * Whether a source on the same server must be read in a batch of its own. Once a procedure has
   * named another database, Babelfish takes each later statement for a cross-database one, and
   * refuses its SELECT INTO.
   */
  boolean readsApart(@Nullable SqlName database, Stream<UserSql> sql);

  /**
   * Babelfish's SET IDENTITY_INSERT misreads a name that needs quoting. For such a table, this is
   * how the setting behind that statement names it.
   */
  @Nullable String identitySetting(ObjectName table);

  /** The relation of some text members of a JSON object. Babelfish's OPENJSON leaves escapes in. */
  String openJson(String json, List<String> members);

  /** Babelfish has no security policies that could hide a source's rows. */
  boolean hasSecurityPolicies();

  /** Babelfish cannot give a stored column another collation. */
  boolean altersCollations();

  /** Whether a procedure is compiled, as it is created, against those of its tables that exist. */
  boolean bindsAtCreation();

  /** Whether the types of a query's columns must be asked of PostgreSQL's catalog. */
  boolean hasPostgresCatalog();

  /**
   * The database's collation. After DATABASEPROPERTYEX, Babelfish can read the rest of a batch as
   * PostgreSQL's own SQL.
   */
  String defaultCollation();

  /** The condition, in a CATCH block, that the error is about a table that does not exist. */
  String caughtMissingTable();

  /** Whether an UPDATE or DELETE with a join is trusted to OUTPUT the rows that it changes. */
  boolean hasOutputClause();
}
