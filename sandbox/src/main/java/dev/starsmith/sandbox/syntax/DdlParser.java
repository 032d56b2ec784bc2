package dev.starsmith.sandbox.syntax;

import dev.starsmith.sandbox.error.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses CREATE, ALTER, DROP and GRANT. */
final class DdlParser {
  private final Tokens in;
  private final Parser statements;
  private final QueryParser queries;
  private final TableParser tables;

  DdlParser(Tokens in, Parser statements, QueryParser queries, TableParser tables) {
    this.in = in;
    this.statements = statements;
    this.queries = queries;
    this.tables = tables;
  }

  Ddl statement(boolean first) {
    String verb = in.next().upper();
    if (verb.equals("DROP")) {
      return drop();
    }
    boolean create = verb.equals("CREATE");
    boolean alter = !create || in.accept("OR", "ALTER");
    if (in.atAny("PROC", "PROCEDURE", "VIEW", "FUNCTION")) {
      requireFirst(first, "CREATE/ALTER " + in.peek().upper());
      return routine(create, alter);
    }
    if (create && alter) {
      in.refuse("TRIGGER");
      throw in.unexpected();
    }
    if (in.accept("SECURITY", "POLICY")) {
      return new PolicyParser(in, queries.expressions).policy(create);
    }
    if (in.accept("TABLE")) {
      return create ? tables.createTable() : tables.alterTable();
    }
    return create ? create(first) : alter();
  }

  private void requireFirst(boolean first, String what) {
    if (!first) {
      throw in.error(111, "'%s' must be the first statement in a query batch.", what);
    }
  }

  private void requireLast() {
    while (in.at(";")) {
      in.next();
    }
    if (!in.atEnd()) {
      throw in.unexpected();
    }
  }

  private Ddl create(boolean first) {
    if (in.atAny("UNIQUE", "CLUSTERED", "NONCLUSTERED", "COLUMNSTORE", "INDEX")) {
      return tables.createIndex();
    }
    String what = in.next().upper();
    switch (what) {
      case "DATABASE":
        return new Ddl.CreateDatabase(
            in.identifier(), in.accept("COLLATE") ? in.identifier() : null);
      case "PARTITION":
        return in.expectAny("FUNCTION", "SCHEME").equals("FUNCTION")
            ? tables.createPartitionFunction()
            : tables.createPartitionScheme();
      case "SEQUENCE":
        return sequence();
      case "SYNONYM":
        {
          Name name = in.name();
          in.expect("FOR");
          return new Ddl.CreateSynonym(name, in.name());
        }
      case "SCHEMA", "ROLE", "USER":
        {
          String name = in.identifier();
          String owner = in.accept("AUTHORIZATION") ? in.identifier() : "dbo";
          in.accept("WITHOUT", "LOGIN");
          if (!what.equals("SCHEMA")) {
            return new Ddl.CreatePrincipal(name);
          }
          requireFirst(first, "CREATE SCHEMA");
          if (in.atAny("CREATE", "GRANT")) {
            throw new Refusal("CREATE SCHEMA with elements");
          }
          requireLast();
          return new Ddl.CreateSchema(name, owner);
        }
      default:
        throw new Refusal("CREATE " + what);
    }
  }

  private Ddl sequence() {
    Name name = in.name();
    Expr.TypeName type =
        in.accept("AS") ? queries.expressions.type() : new Expr.TypeName("bigint", List.of());
    Long start = null;
    long step = 1;
    while (in.atAny("START", "INCREMENT")) {
      if (in.accept("START", "WITH")) {
        start = in.integer();
      } else {
        in.expect("INCREMENT");
        in.expect("BY");
        step = in.integer();
      }
    }
    in.refuse("MINVALUE", "MAXVALUE", "CYCLE", "CACHE", "NO");
    if (start == null) {
      throw new Refusal("a sequence without START WITH");
    }
    return new Ddl.CreateSequence(name, type, start, step);
  }

  private Ddl alter() {
    if (in.accept("INDEX")) {
      return tables.alterIndex();
    }
    if (in.accept("ROLE")) {
      in.identifier();
      in.expectAny("ADD", "DROP");
      in.expect("MEMBER");
      in.identifier();
      return new Ddl.Permission();
    }
    if (!in.accept("DATABASE")) {
      throw new Refusal("ALTER " + in.next().upper());
    }
    String name = in.accept("CURRENT") ? "" : in.identifier();
    if (in.accept("COLLATE")) {
      return new Ddl.AlterDatabase(name, Map.of("COLLATE", in.identifier()));
    }
    if (in.accept("ADD", "FILEGROUP")) {
      return new Ddl.AlterDatabase(name, Map.of("FILEGROUP", in.identifier()));
    }
    if (in.accept("ADD", "FILE")) {
      in.skipGroup();
      in.expect("TO", "FILEGROUP");
      in.identifier();
      return new Ddl.AlterDatabase(name, Map.of());
    }
    if (in.accept("MODIFY", "FILEGROUP")) {
      String filegroup = in.identifier();
      in.expect("DEFAULT");
      return new Ddl.AlterDatabase(name, Map.of("DEFAULT_FILEGROUP", filegroup));
    }
    if (!in.accept("SET")) {
      throw new Refusal("ALTER DATABASE " + in.next().upper());
    }
    Map<String, String> options = new LinkedHashMap<>();
    do {
      String option = in.next().upper();
      boolean valued = in.accept("=") || in.atAny("ON", "OFF", "SIMPLE", "FULL");
      options.put(option, valued ? in.next().upper() : "");
      if (in.at("(")) {
        in.skipGroup();
      }
    } while (in.accept(","));
    in.accept("WITH", "ROLLBACK", "IMMEDIATE");
    return new Ddl.AlterDatabase(name, options);
  }

  private Ddl routine(boolean create, boolean alter) {
    String what = in.next().upper();
    Name name = in.name();
    if (name.parts().size() > 2) {
      throw in.error(
          166,
          "'CREATE/ALTER %s' does not allow specifying the database name as a prefix to the object name.",
          what);
    }
    List<String> columns = what.equals("VIEW") ? in.columns() : List.of();
    boolean open = in.accept("(");
    List<Command.Parameter> parameters = statements.parameters();
    if (open) {
      in.expect(")");
    }
    if (what.equals("FUNCTION") && !in.accept("RETURNS", "TABLE")) {
      throw new Refusal("scalar and multi-statement functions, such as " + name);
    }
    if (in.accept("WITH")) {
      in.list(
          () ->
              in.accept("EXECUTE", "AS")
                  ? in.next().text()
                  : in.expectAny("RECOMPILE", "SCHEMABINDING", "ENCRYPTION"));
    }
    if (what.startsWith("PROC")) {
      in.expect("AS");
      return new Ddl.Routine(
          "P", create, alter, name, parameters, columns, statements.rest(), null, in.text);
    }
    in.accept("AS");
    if (what.equals("FUNCTION")) {
      in.expect("RETURN");
    }
    boolean wrapped = in.at("(", "WITH") && in.accept("(");
    Query query = queries.unordered(queries.query(queries.with()));
    if (wrapped) {
      in.expect(")");
    }
    requireLast();
    return new Ddl.Routine(
        what.equals("VIEW") ? "V" : "IF",
        create,
        alter,
        name,
        parameters,
        columns,
        List.of(),
        query,
        in.text);
  }

  private Ddl drop() {
    if (!in.atAny(
        "TABLE",
        "VIEW",
        "PROC",
        "PROCEDURE",
        "FUNCTION",
        "SYNONYM",
        "SCHEMA",
        "DATABASE",
        "ROLE",
        "USER",
        "INDEX")) {
      throw new Refusal("DROP " + in.next().upper());
    }
    String what = in.next().upper();
    boolean ifExists = in.accept("IF", "EXISTS");
    if (!what.equals("INDEX")) {
      return new Ddl.Drop(what.equals("PROC") ? "PROCEDURE" : what, in.list(in::name), ifExists);
    }
    Name index = in.name();
    return new Ddl.DropIndex(
        in.accept("ON") ? in.name() : index.qualifier(), index.last(), ifExists);
  }

  Ddl permission() {
    while (!in.acceptAny("TO", "FROM")) {
      in.next();
    }
    in.list(() -> in.accept("PUBLIC") ? "public" : in.identifier());
    in.accept("WITH", "GRANT", "OPTION");
    return new Ddl.Permission();
  }
}
