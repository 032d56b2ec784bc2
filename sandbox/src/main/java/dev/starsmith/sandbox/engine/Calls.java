package dev.starsmith.sandbox.engine;

import static java.util.stream.Collectors.joining;

import dev.starsmith.sandbox.admin.SystemProcedures;
import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Command;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Parser;
import dev.starsmith.sandbox.syntax.Stmt;
import dev.starsmith.sandbox.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs EXEC: procedures, system procedures and dynamic SQL. */
final class Calls {
  /** The error of a callee that changed the count of transactions. If caught, it dooms them. */
  static final int UNBALANCED = 266;

  private static final int DEEPEST = 32;

  private final Frame caller;
  private final Session session;

  Calls(Frame caller) {
    this.caller = caller;
    this.session = caller.session;
  }

  void run(Command command) {
    if (command instanceof Command.ExecText text) {
      dynamic(
          caller.database(),
          text.pieces().stream()
              .map(piece -> Objects.toString(caller.valueOf(piece, SqlType.LONG_TEXT), ""))
              .collect(joining()),
          List.of(),
          List.of());
      return;
    }
    Command.Exec exec = (Command.Exec) command;
    long status =
        call(
            exec.procedure().isVariable()
                ? Name.parse(
                    Objects.toString(caller.variable(exec.procedure().last()).constant(), ""))
                : exec.procedure(),
            exec.arguments());
    if (exec.status() != null) {
      caller.assign(exec.status(), binder -> Value.of(status));
    }
  }

  private long call(Name name, List<Command.Argument> arguments) {
    Catalog.Found found = caller.catalog().resolve(name, caller.database());
    if (found != null
        && found.entity() instanceof Entity.Routine procedure
        && procedure.type().equals("P")) {
      return procedure(procedure, found.database(), arguments);
    }
    Database home = caller.catalog().home(name, caller.database());
    if (home == null) {
      throw SqlError.of(
          911,
          "Database '%s' does not exist. Make sure that the name is entered correctly.",
          name.database());
    }
    String key = Name.key(name.last());
    if (!key.startsWith("sp_") || !Set.of("", "sys", "dbo").contains(Name.key(name.schema()))) {
      throw SqlError.of(2812, "Could not find stored procedure '%s'.", name);
    }
    if (key.equals("sp_executesql")) {
      return executeSql(home, arguments);
    }
    SystemProcedures.Procedure procedure = SystemProcedures.named(key);
    Map<String, Value> values = new HashMap<>();
    match(key, procedure.parameters(), arguments)
        .forEach(
            (parameter, argument) ->
                values.put(parameter, new Binder(caller).scalar(argument.value())));
    return procedure.body().apply(new SystemProcedures.Call(caller, home, key, values));
  }

  /** Pairs arguments with the parameters that they are for, leaving out DEFAULT. */
  private static Map<String, Command.Argument> match(
      String procedure, List<String> parameters, List<Command.Argument> arguments) {
    if (arguments.size() > parameters.size()) {
      throw SqlError.of(
          8144, "Procedure or function %s has too many arguments specified.", procedure);
    }
    Map<String, Command.Argument> matched = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      Command.Argument argument = arguments.get(i);
      String parameter = argument.name().isEmpty() ? parameters.get(i) : Name.key(argument.name());
      if (!parameters.contains(parameter)) {
        throw SqlError.of(
            8145, "%s is not a parameter for procedure %s.", argument.name(), procedure);
      }
      if (matched.put(parameter, argument) != null) {
        throw SqlError.of(8143, "Parameter '%s' was supplied multiple times.", argument.name());
      }
    }
    matched.values().removeIf(argument -> argument.value() instanceof Expr.Default);
    return matched;
  }

  private long executeSql(Database database, List<Command.Argument> arguments) {
    List<String> texts = new ArrayList<>(List.of("", ""));
    for (int i = 0; i < Math.min(2, arguments.size()); i++) {
      Value text = new Binder(caller).scalar(arguments.get(i).value());
      if (!text.kind().isUnicode() && !text.isUntypedNull()) {
        throw SqlError.of(
            214,
            "Procedure expects parameter '%s' of type 'ntext/nchar/nvarchar'.",
            i == 0 ? "@statement" : "@params");
      }
      texts.set(i, Objects.toString(text.constant(), ""));
    }
    return dynamic(
        database,
        texts.get(0),
        compiled(() -> Parser.parameters(texts.get(1))),
        arguments.subList(Math.min(2, arguments.size()), arguments.size()));
  }

  /** An error in compiling the callee is, for the caller, an error of the EXEC statement. */
  private static <T> T compiled(Supplier<T> compile) {
    try {
      return compile.get();
    } catch (SqlError error) {
      throw error.reaching(SqlError.Reach.STATEMENT);
    }
  }

  private Frame frame(Database database, Entity.@Nullable Routine procedure) {
    if (caller.level >= DEEPEST) {
      throw SqlError.of(
              217,
              "Maximum stored procedure, function, trigger, or view nesting level exceeded (limit 32).")
          .reaching(SqlError.Reach.TRANSACTION);
    }
    return new Frame(
        session, new Environment(caller.environment, database), procedure, caller.level + 1, false);
  }

  private long dynamic(
      Database database,
      String sql,
      List<Command.Parameter> parameters,
      List<Command.Argument> arguments) {
    Frame callee = frame(database, null);
    return invoke(
        callee,
        "sp_executesql",
        parameters,
        arguments,
        () -> {
          List<Stmt> body =
              Parser.batch(sql, caller.isOn("QUOTED_IDENTIFIER"), callee.variables.keySet());
          Checker.check(callee, body);
          return body;
        });
  }

  private long procedure(
      Entity.Routine procedure, Database database, List<Command.Argument> arguments) {
    Frame callee = frame(database, procedure);
    callee.environment.options.put(
        "QUOTED_IDENTIFIER", procedure.quotedIdentifier() ? "ON" : "OFF");
    return invoke(
        callee,
        procedure.name(),
        procedure.definition().parameters(),
        arguments,
        () -> {
          Server.Compiled version =
              new Server.Compiled(
                  caller.catalog().version.get(),
                  caller.temporaryTables().stream().map(Table::id).toList());
          if (!version.equals(session.server.compiled.get(procedure.id()))) {
            Checker.check(caller, procedure, database);
            session.server.compiled.put(procedure.id(), version);
          }
          return procedure.definition().body();
        });
  }

  private long invoke(
      Frame callee,
      String name,
      List<Command.Parameter> parameters,
      List<Command.Argument> arguments,
      Supplier<List<Stmt>> compile) {
    Map<String, Command.Argument> given =
        match(
            name,
            parameters.stream().map(parameter -> Name.key(parameter.name())).toList(),
            arguments);
    for (Command.Parameter parameter : parameters) {
      Command.Argument argument = given.get(Name.key(parameter.name()));
      Expr value = argument == null ? parameter.initial() : argument.value();
      if (value == null) {
        throw SqlError.of(
            201,
            "Procedure or function '%s' expects parameter '%s', which was not supplied.",
            name,
            parameter.name());
      }
      if (argument != null && argument.output() && !parameter.output()) {
        throw SqlError.of(
            8162,
            "The formal parameter \"%s\" was not declared as an OUTPUT parameter, but the actual parameter passed in requested output.",
            parameter.name());
      }
      SqlType type = callee.type(parameter);
      callee.declare(
          parameter.name(),
          type,
          compiled(() -> caller.evaluate(binder -> Casts.implicit(binder.scalar(value), type)))
              .constant());
    }
    int depth = session.transaction.depth;
    long status = new Interpreter(callee).run(compiled(compile), true);
    given.forEach(
        (parameter, argument) -> {
          if (argument.output() && argument.value() instanceof Expr.Var variable) {
            caller.assign(variable.name(), binder -> callee.variable(parameter));
          }
        });
    if (depth != session.transaction.depth) {
      throw SqlError.of(
              UNBALANCED,
              "Transaction count after EXECUTE indicates a mismatching number of BEGIN and COMMIT statements. Previous count = %d, current count = %d.",
              depth,
              session.transaction.depth)
          .reaching(SqlError.Reach.NOTHING);
    }
    return status;
  }
}
