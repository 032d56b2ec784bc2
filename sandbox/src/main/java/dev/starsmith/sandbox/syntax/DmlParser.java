package dev.starsmith.sandbox.syntax;

import dev.starsmith.sandbox.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses INSERT, UPDATE, DELETE, MERGE and EXEC. */
final class DmlParser {
  private static final int MOST_ROWS = 1000;

  private final Tokens in;
  private final QueryParser queries;
  private final ExpressionParser expressions;

  DmlParser(Tokens in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
    this.expressions = queries.expressions;
  }

  Dml statement(List<Query.Cte> with) {
    Dml.Verb verb = Dml.Verb.valueOf(in.expectAny("INSERT", "UPDATE", "DELETE", "MERGE"));
    Expr top = queries.top();
    if (verb != Dml.Verb.UPDATE) {
      in.accept(verb == Dml.Verb.DELETE ? "FROM" : "INTO");
    }
    Name name = in.nameOrVariable();
    Hints.read(in, true);
    Source.Named target =
        new Source.Named(name, verb == Dml.Verb.MERGE ? queries.alias() : "", "", List.of());
    if (verb == Dml.Verb.MERGE) {
      return merge(with, top, target);
    }
    if (verb == Dml.Verb.INSERT) {
      return insert(with, top, target);
    }
    Dml.Action action =
        verb == Dml.Verb.UPDATE
            ? set(Dml.When.MATCHED, null)
            : new Dml.Action(verb, Dml.When.MATCHED, null, List.of(), List.of());
    Dml.Output output = output();
    return new Dml(
        verb,
        with,
        top,
        target,
        queries.from(),
        queries.where(),
        List.of(action),
        null,
        null,
        output);
  }

  private Dml insert(List<Query.Cte> with, @Nullable Expr top, Source.Named target) {
    List<String> columns = queries.atSubquery() ? List.of() : in.columns();
    Dml.Output output = output();
    Command exec = null;
    Query rows = null;
    if (in.acceptAny("EXEC", "EXECUTE")) {
      exec = exec();
    } else if (!in.accept("DEFAULT", "VALUES")) {
      rows = in.at("VALUES") ? queries.constructor() : queries.query(List.of());
    }
    if (rows != null
        && rows.body() instanceof Query.Constructor values
        && values.rows().size() > MOST_ROWS) {
      throw in.error(
          10738,
          "The number of row value expressions in the INSERT statement exceeds the maximum allowed number of 1000 row values.");
    }
    Dml.Action action =
        new Dml.Action(Dml.Verb.INSERT, Dml.When.NOT_MATCHED, null, columns, List.of());
    return new Dml(
        Dml.Verb.INSERT, with, top, target, null, null, List.of(action), rows, exec, output);
  }

  private Dml.Action set(Dml.When when, @Nullable Expr condition) {
    in.expect("SET");
    List<String> columns = new ArrayList<>();
    List<Expr> values =
        in.list(
            () -> {
              if (in.at(Token.Type.VARIABLE)) {
                throw new Refusal("assigning to a variable in UPDATE");
              }
              Name column = in.name();
              columns.add(column.last());
              return expressions.assigned(new Expr.ColumnRef(column));
            });
    return new Dml.Action(Dml.Verb.UPDATE, when, condition, columns, values);
  }

  private Dml merge(List<Query.Cte> with, @Nullable Expr top, Source.Named target) {
    in.expect("USING");
    Source source = queries.joined();
    in.expect("ON");
    Expr on = expressions.condition();
    List<Dml.Action> actions = new ArrayList<>();
    do {
      Dml.Action action = mergeAction();
      String clause = "WHEN " + action.when().name().replace('_', ' ');
      for (Dml.Action earlier : actions) {
        if (earlier.when() == action.when() && earlier.verb() == action.verb()) {
          throw in.error(
              10714,
              "An action of type '%s' cannot appear more than once in a '%s' clause of a MERGE statement.",
              clause,
              action.verb());
        }
        if (earlier.when() == action.when() && earlier.condition() == null) {
          throw in.error(
              5324,
              "In a MERGE statement, a '%s' clause with a search condition cannot appear after a '%1$s' clause with no search condition.",
              clause);
        }
      }
      actions.add(action);
    } while (in.at("WHEN"));
    Dml.Output output = output();
    if (in.accept("OPTION")) {
      in.skipGroup();
    }
    if (!in.at(";")) {
      throw in.error(10713, "A MERGE statement must be terminated by a semi-colon (;).");
    }
    return new Dml(Dml.Verb.MERGE, with, top, target, source, on, actions, null, null, output);
  }

  private Dml.Action mergeAction() {
    in.expect("WHEN");
    boolean not = in.accept("NOT");
    in.expect("MATCHED");
    Dml.When when =
        !not
            ? Dml.When.MATCHED
            : in.accept("BY") && in.expectAny("SOURCE", "TARGET").equals("SOURCE")
                ? Dml.When.NOT_MATCHED_BY_SOURCE
                : Dml.When.NOT_MATCHED;
    Expr condition = in.accept("AND") ? expressions.condition() : null;
    in.expect("THEN");
    Dml.Verb verb = Dml.Verb.valueOf(in.expectAny("INSERT", "UPDATE", "DELETE"));
    if ((verb == Dml.Verb.INSERT) != (when == Dml.When.NOT_MATCHED)) {
      throw in.error(
          10711,
          "An action of type '%s' is not allowed in the 'WHEN %s' clause of a MERGE statement.",
          verb,
          when.name().replace('_', ' '));
    }
    if (verb == Dml.Verb.UPDATE) {
      return set(when, condition);
    }
    if (verb == Dml.Verb.DELETE || in.accept("DEFAULT", "VALUES")) {
      return new Dml.Action(verb, when, condition, List.of(), List.of());
    }
    List<String> columns = in.columns();
    in.expect("VALUES");
    return new Dml.Action(verb, when, condition, columns, in.tuple(expressions::scalarOrDefault));
  }

  private Dml.@Nullable Output output() {
    if (!in.accept("OUTPUT")) {
      return null;
    }
    List<Query.Item> items = in.list(queries::item);
    if (!in.accept("INTO")) {
      return new Dml.Output(items, null, List.of());
    }
    Dml.Output output = new Dml.Output(items, in.nameOrVariable(), in.columns());
    if (in.at("OUTPUT")) {
      throw new Refusal("two OUTPUT clauses in one statement");
    }
    return output;
  }

  /** What follows the keyword EXEC. */
  Command exec() {
    if (in.at("AS")) {
      throw new Refusal("EXECUTE AS");
    }
    if (in.accept("(")) {
      List<Expr> pieces = new ArrayList<>();
      do {
        pieces.add(expressions.simple());
      } while (in.accept("+"));
      in.expect(")");
      return new Command.ExecText(pieces);
    }
    String status = assignedName();
    Name procedure = in.nameOrVariable();
    boolean none =
        !in.atAny("NULL", "DEFAULT", "-")
            && !in.atIdentifier()
            && (in.atEnd() || in.at(Token.Type.WORD) || in.at(Token.Type.SYMBOL));
    List<Command.Argument> arguments = none ? List.of() : in.list(this::argument);
    for (int i = 1; i < arguments.size(); i++) {
      if (arguments.get(i).name().isEmpty() && !arguments.get(i - 1).name().isEmpty()) {
        throw in.error(
            119,
            "Must pass parameter number %d and subsequent parameters as '@name = value'.",
            i + 1);
      }
    }
    in.accept("WITH", "RECOMPILE");
    return new Command.Exec(status, procedure, arguments);
  }

  private @Nullable String assignedName() {
    if (!in.at(Token.Type.VARIABLE) || !in.peek(1).is("=")) {
      return null;
    }
    String name = in.next().text();
    in.next();
    return name;
  }

  private Command.Argument argument() {
    String name = assignedName();
    Expr value =
        in.accept("DEFAULT")
            ? new Expr.Default()
            : in.atIdentifier()
                ? new Expr.Literal(Expr.Form.NSTRING, in.identifier())
                : expressions.simple();
    boolean output = in.acceptAny("OUTPUT", "OUT");
    if (output && !(value instanceof Expr.Var)) {
      throw in.error(
          179, "Cannot use the OUTPUT option when passing a constant to a stored procedure.");
    }
    return new Command.Argument(name == null ? "" : name, value, output);
  }
}
