package dev.starsmith.sandbox.bind;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.scalar.Functions;
import dev.starsmith.sandbox.scalar.Json;
import dev.starsmith.sandbox.scalar.Strings;
import dev.starsmith.sandbox.scalar.TimeZones;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.Moments;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in functions that read the session, the clock or the catalog. */
final class SystemFunctions {
  /** Separates the parts of a question; {@code ABSENT} stands for a NULL argument. */
  private static final String SEPARATOR = "\u001f";

  private static final String ABSENT = "\u001e";
  private static final Set<String> COUNTERS =
      Set.of(
          "@@ROWCOUNT",
          "@@TRANCOUNT",
          "@@ERROR",
          "@@SPID",
          "@@PROCID",
          "@@NESTLEVEL",
          "@@LOCK_TIMEOUT",
          "@@DATEFIRST",
          "XACT_STATE",
          "ERROR_NUMBER",
          "ERROR_SEVERITY",
          "ERROR_STATE",
          "ERROR_LINE");

  private final Binder binder;
  private final Context context;
  private final Database database;
  private final SqlType name;

  SystemFunctions(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.database = binder.database;
    this.name = SqlType.SYSNAME.collate(database.collation);
  }

  Value require(String function) {
    Value value = call(function, List.of());
    if (value == null) {
      throw new Refusal(function);
    }
    return value;
  }

  /** Binds a call, or returns null if the function is not one of these. */
  @Nullable Value call(String function, List<Value> arguments) {
    Value value = arguments.isEmpty() ? niladic(function) : lookup(function, arguments);
    return value == null
        ? null
        : context.dry() ? Value.unknown(value.type()) : value.nullable(true);
  }

  private Value state(String function, SqlType type) {
    return Value.of(context.state(function), type);
  }

  private @Nullable Value niladic(String function) {
    if (COUNTERS.contains(function)) {
      return state(function, SqlType.INT);
    }
    return switch (function) {
      case "ROWCOUNT_BIG" -> state("@@ROWCOUNT", SqlType.BIGINT);
      case "SCOPE_IDENTITY", "@@IDENTITY" -> state(function, SqlType.decimal(38, 0));
      case "ERROR_MESSAGE" -> state(function, name.resize(4000));
      case "ERROR_PROCEDURE" -> state(function, name);
      case "SYSUTCDATETIME" -> clock(ZoneOffset.UTC, SqlType.DATETIME2);
      case "GETUTCDATE" -> clock(ZoneOffset.UTC, SqlType.DATETIME);
      case "SYSDATETIME" -> clock(Context.LOCAL_ZONE, SqlType.DATETIME2);
      case "GETDATE", "CURRENT_TIMESTAMP" -> clock(Context.LOCAL_ZONE, SqlType.DATETIME);
      case "SYSDATETIMEOFFSET" ->
          Value.of(context.now().atOffset(Context.LOCAL_ZONE), SqlType.of(Kind.DATETIMEOFFSET));
      case "DB_NAME" -> Value.of(context.database().name, name);
      case "DB_ID" -> Value.of(context.database().id);
      case "SCHEMA_NAME", "USER_NAME", "USER", "CURRENT_USER", "SESSION_USER" ->
          Value.of("dbo", name);
      case "SCHEMA_ID" -> Value.of(1);
      case "SUSER_SNAME", "SUSER_NAME", "SYSTEM_USER", "ORIGINAL_LOGIN" -> Value.of("sa", name);
      case "@@SERVERNAME", "HOST_NAME", "APP_NAME" -> Value.of("sandbox", name);
      case "@@VERSION" -> Value.of("Starsmith sandbox: T-SQL on PostgreSQL", name);
      case "MIN_ACTIVE_ROWVERSION" ->
          Value.of(
              context.dry()
                  ? null
                  : ByteBuffer.allocate(8).putLong(context.minActiveRowVersion(database)).array(),
              SqlType.sized(Kind.BINARY, 8));
      case "@@DBTS" ->
          Value.computed(
              "SELECT int8send(last_value) FROM " + database.rowVersions(),
              SqlType.sized(Kind.VARBINARY, 8));
      case "CHANGE_TRACKING_CURRENT_VERSION" ->
          database.isOn("CHANGE_TRACKING")
              ? Value.computed(
                  "SELECT COALESCE(max(version), 0) FROM " + database.commits(), SqlType.BIGINT)
              : Value.of(null, SqlType.BIGINT);
      default -> null;
    };
  }

  private Value clock(ZoneOffset zone, SqlType type) {
    return Value.of(Moments.round(LocalDateTime.ofInstant(context.now(), zone), type), type);
  }

  private @Nullable Value lookup(String function, List<Value> arguments) {
    Call call = new Call(function, arguments);
    return switch (function) {
      case "OBJECT_ID" ->
          call.answer(
              1,
              2,
              SqlType.INT,
              in ->
                  read(
                      object(in.get(0)),
                      found ->
                          in.size() > 1 && !found.type().equalsIgnoreCase(in.get(1).strip())
                              ? null
                              : found.id()));
      case "OBJECT_NAME" -> call.answer(1, 1, name, in -> read(byId(in.get(0)), Entity::name));
      case "OBJECT_SCHEMA_NAME" ->
          call.answer(1, 1, name, in -> read(byId(in.get(0)), Entity::schema));
      case "OBJECT_DEFINITION" ->
          call.answer(
              1,
              1,
              name.resize(SqlType.MAX),
              in ->
                  byId(in.get(0)) instanceof Entity.Routine routine
                      ? routine.definition().text()
                      : null);
      case "OBJECTPROPERTY" ->
          call.answer(
              2,
              2,
              SqlType.INT,
              in -> read(byId(in.get(0)), found -> objectProperty(found, in.get(1))));
      case "SCHEMA_ID" ->
          call.answer(
              1,
              1,
              SqlType.INT,
              in -> read(database.schemas.get(Name.key(in.get(0))), Database.Principal::id));
      case "SCHEMA_NAME" ->
          call.answer(
              1,
              1,
              name,
              in ->
                  database.schemas.values().stream()
                      .filter(schema -> is(schema.id(), in.get(0)))
                      .map(Database.Principal::name)
                      .findFirst()
                      .orElse(null));
      case "DB_ID" ->
          call.answer(
              1,
              1,
              SqlType.INT,
              in -> read(context.catalog().database(in.get(0)), found -> found.id));
      case "DB_NAME" ->
          call.answer(
              1,
              1,
              name,
              in ->
                  context.catalog().databases.values().stream()
                      .filter(other -> is(other.id, in.get(0)))
                      .map(other -> other.name)
                      .findFirst()
                      .orElse(null));
      case "SERVERPROPERTY" -> call.answer(1, 1, name, in -> serverProperty(in.get(0)));
      case "DATABASEPROPERTYEX" ->
          call.answer(
              2,
              2,
              name,
              in ->
                  read(
                      context.catalog().database(in.get(0)),
                      found -> databaseProperty(found, in.get(1))));
      default -> detail(function, call);
    };
  }

  private @Nullable Value detail(String function, Call call) {
    return switch (function) {
      case "COL_LENGTH" ->
          call.answer(
              2,
              2,
              SqlType.INT,
              in -> read(column(object(in.get(0)), in.get(1)), column -> column.type().bytes()));
      case "COL_NAME" ->
          call.answer(
              2,
              2,
              name,
              in ->
                  byId(in.get(0)) instanceof Table table
                      ? read(table.first(column -> is(column.id(), in.get(1))), Column::name)
                      : null);
      case "COLUMNPROPERTY" ->
          call.answer(
              3,
              3,
              SqlType.INT,
              in ->
                  read(
                      column(byId(in.get(0)), in.get(1)),
                      column -> columnProperty(column, in.get(2))));
      case "TYPE_NAME" ->
          call.answer(
              1,
              1,
              name,
              in ->
                  Stream.of(Kind.values())
                      .filter(kind -> is(kind.id, in.get(0)))
                      .findFirst()
                      .orElse(null));
      case "TYPE_ID" ->
          call.answer(
              1,
              1,
              SqlType.INT,
              in ->
                  Stream.of(Kind.values())
                      .filter(kind -> kind.name().equalsIgnoreCase(in.get(0)))
                      .map(kind -> kind.id)
                      .findFirst()
                      .orElse(null));
      case "PARSENAME" ->
          call.answer(
              2,
              2,
              name,
              in ->
                  Optional.of(in.get(1))
                      .filter(List.of("1", "2", "3", "4")::contains)
                      .map(at -> Name.parse(in.get(0)).part(Integer.parseInt(at)))
                      .filter(part -> !part.isEmpty())
                      .orElse(null));
      case "DATABASE_PRINCIPAL_ID", "USER_ID" ->
          call.answer(
              1,
              1,
              SqlType.INT,
              in -> read(database.principals.get(Name.key(in.get(0))), Database.Principal::id));
      case "IS_ROLEMEMBER", "IS_MEMBER" ->
          call.answer(
              1,
              2,
              SqlType.INT,
              in ->
                  read(
                      database.principals.get(Name.key(in.get(0))),
                      role ->
                          bit(
                              in.size() == 1
                                  && Set.of("public", "db_owner").contains(role.name()))));
      case "IS_SRVROLEMEMBER" -> call.answer(1, 1, SqlType.INT, in -> 1);
      case "HAS_PERMS_BY_NAME" -> call.answer(3, 3, SqlType.INT, in -> 1);
      case "APPLOCK_MODE" ->
          call.answer(3, 3, name, in -> context.lockMode(database, in.get(1), in.get(2)));
      case "CHANGE_TRACKING_MIN_VALID_VERSION" ->
          call.answer(
              1,
              1,
              SqlType.BIGINT,
              in ->
                  byId(in.get(0)) instanceof Table table && table.trackedFrom >= 0
                      ? table.trackedFrom
                      : null);
      case "FORMATMESSAGE" ->
          call.answer(
              1, 21, name.resize(2048), in -> Messages.format(in.get(0), in.subList(1, in.size())));
      default -> null;
    };
  }

  /** The IANA name of a Windows time zone. */
  Value zone(Value windows) {
    return new Call("AT TIME ZONE", List.of(windows))
        .answer(1, 1, name, in -> TimeZones.iana(in.get(0)));
  }

  /** Calls a function of one argument that Java computes. Its answers are PostgreSQL's text. */
  Value ask(
      String function,
      Value argument,
      SqlType type,
      Function<List<String>, @Nullable Object> body) {
    return new Call(function, List.of(argument)).answer(1, 1, type, body);
  }

  private static <T> @Nullable Object read(
      @Nullable T found, Function<T, @Nullable Object> property) {
    return found == null ? null : property.apply(found);
  }

  private static boolean is(int id, String text) {
    return String.valueOf(id).equals(text);
  }

  private static int bit(boolean truth) {
    return truth ? 1 : 0;
  }

  private @Nullable Entity object(String text) {
    Name parsed = Name.parse(text);
    if (parsed.isTemporary()) {
      return parsed.database().equalsIgnoreCase("tempdb")
          ? context.privateTable(parsed.last())
          : null;
    }
    Catalog.Found found =
        parsed.parts().size() > 3 ? null : context.catalog().find(parsed, database);
    if (found != null || parsed.parts().size() > 3) {
      return found == null ? null : found.entity();
    }
    Database home = context.catalog().home(parsed, database);
    return home == null ? null : SystemViews.describe(parsed, home);
  }

  private @Nullable Entity byId(String id) {
    return id.matches("\\d{1,9}") ? database.objects.get(Integer.valueOf(id)) : null;
  }

  private @Nullable Column column(@Nullable Entity entity, String column) {
    return entity == null
        ? null
        : SystemViews.columns(entity, database, context).stream()
            .filter(candidate -> candidate.name().equalsIgnoreCase(column))
            .findFirst()
            .orElse(null);
  }

  private static Object columnProperty(Column column, String property) {
    return switch (Name.key(property)) {
      case "allowsnull" -> bit(column.nullable());
      case "columnid" -> column.id();
      case "iscomputed" -> bit(!column.isStored());
      case "isidentity" -> bit(column.identity() != null);
      case "ishidden" -> bit(column.hidden());
      case "generatedalwaystype" -> column.generated();
      case "precision", "charmaxlen" ->
          column.type().kind().isTemporal() ? column.type().precision() : column.type().size();
      case "scale" -> column.type().scale();
      default -> throw new Refusal("COLUMNPROPERTY " + property);
    };
  }

  private Object objectProperty(Entity entity, String property) {
    return switch (Name.key(property)) {
      case "istable", "isusertable" -> bit(entity instanceof Table);
      case "isview" -> bit(entity.type().equals("V"));
      case "isprocedure" -> bit(entity.type().equals("P"));
      case "tablehasidentity" ->
          bit(
              entity instanceof Table table
                  && table.first(column -> column.identity() != null) != null);
      case "tablehasprimarykey" ->
          bit(entity instanceof Table table && !table.primaryKey().isEmpty());
      case "tabletemporaltype" ->
          entity instanceof Table table ? SystemViews.temporalType(table) : 0;
      default -> throw new Refusal("OBJECTPROPERTY " + property);
    };
  }

  private @Nullable Object serverProperty(String property) {
    return switch (Name.key(property)) {
      case "babelfish" -> null; // as for any property that SQL Server does not have
      case "productmajorversion" -> database.serverVersion();
      case "productversion" -> database.serverVersion() + ".0.9999.0";
      case "edition" -> "the Starsmith sandbox";
      case "engineedition" -> 3;
      default -> throw new Refusal("SERVERPROPERTY " + property);
    };
  }

  private static Object databaseProperty(Database found, String property) {
    return switch (Name.key(property)) {
      case "collation" -> found.collation.name();
      case "updateability" -> found.isSecondary ? "READ_ONLY" : "READ_WRITE";
      default -> throw new Refusal("DATABASEPROPERTYEX " + property);
    };
  }

  /**
   * A call that Java computes. Where its arguments vary by row, the SQL carries the answers known
   * so far and reports the questions that it lacks, and the statement is then bound again.
   */
  private final class Call {
    private final String function;
    private final List<Value> arguments;

    Call(String function, List<Value> arguments) {
      this.function = function;
      this.arguments = arguments;
    }

    Value answer(int least, int most, SqlType type, Function<List<String>, @Nullable Object> body) {
      Functions.checkCount(function, arguments.size(), least, most);
      Function<List<String>, @Nullable Object> strict =
          in ->
              in.contains(ABSENT) && !function.equals("FORMATMESSAGE")
                  ? null
                  : body.apply(
                      in.stream().map(text -> text.equals(ABSENT) ? "(null)" : text).toList());
      List<Value> texts =
          arguments.stream().map(argument -> Strings.text(argument, database.collation)).toList();
      if (texts.stream().allMatch(Value::known)) {
        Object answer =
            strict.apply(
                texts.stream().map(text -> Objects.toString(text.constant(), ABSENT)).toList());
        return Value.of(answer == null ? null : Wire.read(answer.toString(), type.kind()), type);
      }
      String prefix = function + binder.database.id + "/" + texts.size() + SEPARATOR;
      StringJoiner answers = new StringJoiner(",", "{", "}");
      for (String question : context.questions()) {
        if (question.startsWith(prefix)) {
          Object answer =
              strict.apply(List.of(question.substring(prefix.length()).split(SEPARATOR, -1)));
          answers.add(
              Json.quote(question)
                  + ":"
                  + (answer == null ? "null" : Json.quote(answer.toString())));
        }
      }
      String key =
          texts.stream()
              .map(text -> "COALESCE(" + text.text() + ", '" + ABSENT + "')")
              .collect(joining(" || '" + SEPARATOR + "' || "));
      return Value.computed(
          "tsql.ask("
              + Wire.quote(prefix)
              + " || "
              + key
              + ", "
              + Wire.quote(answers.toString())
              + ")",
          type);
    }
  }
}
