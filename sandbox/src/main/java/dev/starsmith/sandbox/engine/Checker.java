package dev.starsmith.sandbox.engine;

import dev.starsmith.sandbox.admin.TableBuilder;
import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.bind.Relation;
import dev.starsmith.sandbox.bind.WriteBinder;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Casts;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Command;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Dml;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Query;
import dev.starsmith.sandbox.syntax.Stmt;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Compiles a batch or procedure without running it: every branch is bound, and only a statement
 * that names a missing table is put off. It also follows the temporary tables that the text
 * creates, unless one of the same name exists already: the text is then bound against that one.
 */
public final class Checker {
  private static final int MISSING_OBJECT = 208;

  private final Frame frame;
  private final Set<String> created = new HashSet<>();

  private Checker(Frame frame) {
    this.frame = frame;
  }

  static void check(Frame real, List<Stmt> body) {
    Frame frame =
        new Frame(
            real.session,
            new Environment(real.environment, real.database()),
            real.procedure,
            real.level,
            true);
    real.variables.forEach(
        (name, value) ->
            frame.variables.put(name, value.isUntypedNull() ? value : Value.unknown(value.type())));
    walk(body, new Checker(frame)::statement);
  }

  /** Checks a procedure in its own database, against the caller's temporary tables. */
  public static void check(Frame caller, Entity.Routine procedure, Database database) {
    Frame frame =
        new Frame(
            caller.session, new Environment(caller.environment, database), procedure, 0, true);
    procedure
        .definition()
        .parameters()
        .forEach(parameter -> frame.declare(parameter.name(), frame.type(parameter), null));
    walk(procedure.definition().body(), new Checker(frame)::statement);
  }

  /** Visits statements and those inside them, in the order of the text. */
  static void walk(List<Stmt> body, Consumer<Stmt> visitor) {
    for (Stmt statement : body) {
      visitor.accept(statement);
      Command command = statement.command();
      if (command instanceof Command.Block block) {
        walk(block.body(), visitor);
      } else if (command instanceof Command.While loop) {
        walk(List.of(loop.body()), visitor);
      } else if (command instanceof Command.If branch) {
        walk(
            branch.otherwise() == null
                ? List.of(branch.then())
                : List.of(branch.then(), branch.otherwise()),
            visitor);
      } else if (command instanceof Command.Try attempt) {
        walk(attempt.body(), visitor);
        walk(attempt.handler(), visitor);
      }
    }
  }

  private void statement(Stmt statement) {
    frame.session.place = Interpreter.place(frame, statement);
    try {
      bind(statement.command(), new Binder(frame));
    } catch (SqlError error) {
      if (error.reach() == SqlError.Reach.SCOPE && error.number() != MISSING_OBJECT) {
        throw error.at(frame.procedureName(), statement.line());
      }
    } catch (StackOverflowError e) {
      throw SqlError.compile(
              8631,
              "Server stack limit has been reached. Look for potentially deep nesting in your query.")
          .at(frame.procedureName(), statement.line());
    }
  }

  private void bind(Command command, Binder binder) {
    if (command instanceof Command.If branch) {
      binder.scalar(branch.condition());
    } else if (command instanceof Command.While loop) {
      binder.scalar(loop.condition());
    } else if (command instanceof Command.Print print) {
      binder.scalar(print.value());
    } else if (command instanceof Command.Return exit && exit.code() != null) {
      if (frame.procedure == null) {
        throw SqlError.compile(
            178, "A RETURN statement with a return value cannot be used in this context.");
      }
      binder.scalar(exit.code());
    } else if (command instanceof Command.Assign assign) {
      Casts.implicit(binder.scalar(assign.value()), frame.variable(assign.variable()).type());
    } else if (command instanceof Command.Declare declare) {
      declare
          .variables()
          .forEach(variable -> frame.declare(variable.name(), frame.type(variable), null));
      for (Command.Parameter variable : declare.variables()) {
        if (variable.initial() != null) {
          Casts.implicit(binder.scalar(variable.initial()), frame.type(variable));
        }
      }
    } else if (command instanceof Command.DeclareTable table) {
      frame.store(TableBuilder.define(frame, Name.of(table.name()), table.elements()).table);
    } else if (command instanceof Command.Use use) {
      frame.environment.database = Settings.use(frame, use.database());
    } else if (command instanceof Command.SetOption option) {
      Settings.validate(option);
    } else if (command instanceof Command.Read read) {
      read(read.query(), binder);
    } else if (command instanceof Dml dml) {
      if (dml.exec() == null) {
        new WriteBinder(frame, dml).bind();
      }
    } else if (command instanceof Ddl.CreateTable create && create.name().isTemporary()) {
      create(
          create.name(), () -> TableBuilder.define(frame, create.name(), create.elements()).table);
    } else if (command instanceof Ddl.Add add && frame.ownsTemporary(add.table().last())) {
      frame.unknown.add(Name.key(add.table().last()));
    } else if (command instanceof Ddl.AlterColumn alter && alter.table().isTemporary()) {
      frame.unknown.add(Name.key(alter.table().last()));
    }
  }

  private void read(Query query, Binder binder) {
    Query.Select first = query.first();
    Name into = first == null ? null : first.into();
    if (into != null && into.isTemporary()) {
      create(into, () -> TableBuilder.shaped(frame, into, binder.query(query)).table);
      return;
    }
    Relation rows = binder.query(query);
    for (int i = 0; first != null && i < first.items().size(); i++) {
      String variable = first.items().get(i).variable();
      if (variable != null) {
        Casts.implicit(rows.outputs().get(i).value(), frame.variable(variable).type());
      }
    }
  }

  private void create(Name name, Supplier<Table> table) {
    String key = Name.key(name.last());
    if (!created.add(key)) {
      throw SqlError.compile(
          2714, "There is already an object named '%s' in the database.", name.last());
    }
    boolean isNew = frame.environment.owner(key) == null;
    if (isNew) {
      // It stays unknown if its definition names a missing table.
      frame.unknown.add(key);
    }
    Table defined = table.get();
    if (isNew) {
      frame.environment.temporaries.put(key, defined);
      frame.unknown.remove(key);
    }
  }
}
