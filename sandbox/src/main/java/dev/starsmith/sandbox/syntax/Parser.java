package dev.starsmith.sandbox.syntax;

import dev.starsmith.sandbox.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Parses a batch into statements. Only {@link SqlError} and {@link Refusal} report bad input. */
public final class Parser {
  private static final long DEFAULT_RECURSION = 100;

  private final Tokens in;
  private final QueryParser queries;
  private final ExpressionParser expressions;
  private final DmlParser changes;
  private final TableParser tables;
  private int loops;
  private int handlers;

  private Parser(String text, boolean quotedIdentifier) {
    in = new Tokens(text, quotedIdentifier);
    queries = new QueryParser(in);
    expressions = queries.expressions;
    changes = new DmlParser(in, queries);
    tables = new TableParser(in, expressions);
  }

  /** Parses a batch in which the given parameters, in lower case, are already declared. */
  public static List<Stmt> batch(String text, boolean quotedIdentifier, Set<String> parameters) {
    Parser parser = new Parser(text, quotedIdentifier);
    parameters.forEach(parser.in::declare);
    return parser.rest();
  }

  /** Parses the parameter list of sp_executesql. */
  public static List<Command.Parameter> parameters(String text) {
    Parser parser = new Parser(text, true);
    List<Command.Parameter> parameters = parser.parameters();
    if (!parser.in.atEnd()) {
      throw parser.in.unexpected();
    }
    return parameters;
  }

  List<Command.Parameter> parameters() {
    List<Command.Parameter> parameters =
        in.at(Token.Type.VARIABLE) ? in.list(this::parameter) : List.of();
    if (parameters.size() > 2100) {
      throw in.error(
          180, "There are too many parameters in this statement. The maximum number is 2100.");
    }
    return parameters;
  }

  private Command.Parameter parameter() {
    String name = in.expect(Token.Type.VARIABLE).text();
    in.accept("AS");
    Expr.TypeName type = expressions.type();
    Expr initial = in.accept("=") ? expressions.scalar() : null;
    return new Command.Parameter(in.declare(name), type, initial, in.acceptAny("OUTPUT", "OUT"));
  }

  List<Stmt> rest() {
    List<Stmt> body = statements();
    if (!in.atEnd()) {
      throw in.unexpected();
    }
    return body;
  }

  private List<Stmt> statements() {
    List<Stmt> body = new ArrayList<>();
    while (!in.atEnd() && !in.at("END")) {
      if (!in.accept(";")) {
        body.add(statement());
      }
    }
    return body;
  }

  private List<Stmt> block(String... end) {
    List<Stmt> body = statements();
    if (body.isEmpty()) {
      throw in.unexpected();
    }
    in.expect(end);
    return body;
  }

  private Stmt statement() {
    Token first = in.peek();
    Command command = in.nested(this::command);
    long maxRecursion = in.accept("OPTION") ? queryHints() : DEFAULT_RECURSION;
    boolean compound =
        command instanceof Command.Block
            || command instanceof Command.If
            || command instanceof Command.While
            || command instanceof Command.Try;
    Stmt statement = new Stmt(command, first.line(), compound ? "" : in.since(first), maxRecursion);
    in.accept(";");
    return statement;
  }

  /** Skips an OPTION clause, and returns the only hint that changes a result. */
  private long queryHints() {
    int start = in.position();
    in.skipGroup();
    for (int back = start - in.position(); back < 0; back++) {
      if (in.peek(back).is("MAXRECURSION") && in.peek(back + 1).text().matches("\\d{1,5}")) {
        return Long.parseLong(in.peek(back + 1).text());
      }
    }
    return DEFAULT_RECURSION;
  }

  private Command command() {
    boolean first = in.position() == 0;
    if (in.accept("UPDATE", "STATISTICS")) {
      Name table = in.name();
      in.accept("WITH", "FULLSCAN");
      return new Ddl.Maintain(table);
    }
    if (in.at("WITH") && !afterTerminator()) {
      throw in.error(
          319,
          "Incorrect syntax near the keyword 'with'. If this statement is a common table expression, the previous statement must be terminated with a semicolon.");
    }
    if (in.atAny("WITH", "SELECT", "(", "INSERT", "UPDATE", "DELETE", "MERGE")) {
      List<Query.Cte> with = queries.with();
      return in.atAny("SELECT", "(")
          ? new Command.Read(queries.query(with))
          : changes.statement(with);
    }
    if (in.atAny("CREATE", "ALTER", "DROP")) {
      return new DdlParser(in, this, queries, tables).statement(first);
    }
    if (in.atAny("GRANT", "DENY", "REVOKE")) {
      return new DdlParser(in, this, queries, tables).permission();
    }
    if (in.at("THROW")) {
      return throwStatement();
    }
    in.refuse(
        "GOTO",
        "SAVE",
        "OPEN",
        "FETCH",
        "CLOSE",
        "DEALLOCATE",
        "DBCC",
        "BACKUP",
        "RESTORE",
        "BULK",
        "KILL",
        "CHECKPOINT",
        "REVERT");
    if (in.atIdentifier() && in.peek(1).is(":")) {
      throw new Refusal("labels");
    }
    if (first && in.atIdentifier()) {
      return changes.exec();
    }
    int start = in.position();
    switch (in.expect(Token.Type.WORD).upper()) {
      case "BEGIN":
        return begin();
      case "IF":
        return new Command.If(
            expressions.condition(), statement(), in.accept("ELSE") ? statement() : null);
      case "WHILE":
        {
          loops++;
          Command loop = new Command.While(expressions.condition(), statement());
          loops--;
          return loop;
        }
      case "BREAK":
        return jump(Command.Jump.BREAK, 135);
      case "CONTINUE":
        return jump(Command.Jump.CONTINUE, 136);
      case "RETURN":
        return new Command.Return(
            in.at(Token.Type.NUMBER)
                    || in.at(Token.Type.VARIABLE)
                    || in.atAny("-", "(", "CASE", "COALESCE")
                    || (in.atIdentifier() && in.peek(1).is("("))
                ? expressions.scalar()
                : null);
      case "COMMIT":
        return transaction(Command.Transaction.COMMIT);
      case "ROLLBACK":
        return transaction(Command.Transaction.ROLLBACK);
      case "DECLARE":
        return declare();
      case "SET":
        return set();
      case "USE":
        return new Command.Use(in.identifier());
      case "PRINT":
        return new Command.Print(expressions.scalar());
      case "EXEC", "EXECUTE":
        return changes.exec();
      case "TRUNCATE":
        in.expect("TABLE");
        return new Ddl.Truncate(in.name());
      case "RECONFIGURE":
        in.accept("WITH", "OVERRIDE");
        return new Ddl.Reconfigure();
      case "WAITFOR":
        in.refuse("TIME");
        in.expect("DELAY");
        return new Command.Wait(expressions.simple());
      case "RAISERROR":
        return raise();
      default:
        in.rewind(start);
        throw in.unexpected();
    }
  }

  private boolean afterTerminator() {
    Token before = in.peek(-1);
    return in.position() == 0
        || Stream.of(";", "BEGIN", "TRY", "CATCH", "AS", "ELSE").anyMatch(before::is)
        || inBranch();
  }

  /** Whether the statement at hand is the whole body of an IF or a WHILE. */
  private boolean inBranch() {
    for (int back = -1; in.position() + back >= 0 && !in.peek(back).is(";"); back--) {
      if (in.peek(back).is("IF") || in.peek(back).is("WHILE")) {
        return true;
      }
    }
    return false;
  }

  private Command jump(Command.Jump jump, int error) {
    if (loops == 0) {
      throw in.error(
          error, "Cannot use a %s statement outside the scope of a WHILE statement.", jump);
    }
    return jump;
  }

  private Command begin() {
    if (in.atAny("TRAN", "TRANSACTION")) {
      return transaction(Command.Transaction.BEGIN);
    }
    if (!in.accept("TRY")) {
      return new Command.Block(block("END"));
    }
    List<Stmt> body = block("END", "TRY", "BEGIN", "CATCH");
    handlers++;
    List<Stmt> handler = statements();
    handlers--;
    in.expect("END", "CATCH");
    return new Command.Try(body, handler);
  }

  private Command transaction(Command.Transaction action) {
    if (!in.accept("WORK") && in.acceptAny("TRAN", "TRANSACTION") && in.atIdentifier()) {
      if (in.at("THROW")) {
        throw in.error(
            102, "Incorrect syntax near 'THROW', which is read as the name of a transaction.");
      }
      in.next();
    }
    return action;
  }

  private Command throwStatement() {
    if (!afterTerminator() && !in.peek(-1).is("END")) {
      throw in.unexpected();
    }
    in.next();
    if (!in.at(Token.Type.NUMBER) && !in.at(Token.Type.VARIABLE)) {
      if (handlers == 0) {
        throw in.error(
            10704, "To rethrow an error, a THROW statement must be used inside a CATCH block.");
      }
      return new Command.Throw(List.of());
    }
    List<Expr> arguments = in.list(expressions::simple);
    if (arguments.size() != 3) {
      throw in.unexpected();
    }
    return new Command.Throw(arguments);
  }

  private Command raise() {
    List<Expr> arguments = in.tuple(expressions::simple);
    if (arguments.size() < 3) {
      throw in.unexpected();
    }
    if (in.accept("WITH")) {
      in.list(() -> in.expectAny("NOWAIT", "LOG", "SETERROR"));
    }
    return new Command.Raise(arguments);
  }

  private Command declare() {
    if (in.atIdentifier()) {
      throw new Refusal("cursors");
    }
    if (!in.peek(1).is("TABLE") && !(in.peek(1).is("AS") && in.peek(2).is("TABLE"))) {
      return new Command.Declare(in.list(this::parameter));
    }
    String name = in.expect(Token.Type.VARIABLE).text();
    in.accept("AS");
    in.expect("TABLE");
    return new Command.DeclareTable(in.declare(name), in.parenthesized(tables::elements));
  }

  private Command set() {
    if (in.at(Token.Type.VARIABLE)) {
      String variable = in.variable();
      return new Command.Assign(variable, expressions.assigned(new Expr.Var(variable)));
    }
    if (in.accept("IDENTITY_INSERT")) {
      return new Command.IdentityInsert(in.name(), in.expectAny("ON", "OFF").equals("ON"));
    }
    if (in.accept("TRANSACTION", "ISOLATION", "LEVEL")) {
      String level = in.expectAny("READ", "REPEATABLE", "SNAPSHOT", "SERIALIZABLE");
      return new Command.SetOption(
          List.of("ISOLATION"),
          level.startsWith("RE")
              ? level + " " + in.expectAny("COMMITTED", "UNCOMMITTED", "READ")
              : level);
    }
    List<String> options = in.list(() -> in.expect(Token.Type.WORD).upper());
    return new Command.SetOption(
        options,
        in.at("-") || in.at(Token.Type.NUMBER) ? String.valueOf(in.integer()) : in.next().upper());
  }
}
