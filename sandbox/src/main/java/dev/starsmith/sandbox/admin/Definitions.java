package dev.starsmith.sandbox.admin;

import static java.util.Objects.requireNonNull;

import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Journal;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.Checker;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Collation;
import dev.starsmith.sandbox.types.SqlType;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Runs the statements that create and drop things. */
public final class Definitions {
  private static final Set<String> DATABASE_OPTIONS =
      Set.of(
          "CHANGE_TRACKING",
          "ALLOW_SNAPSHOT_ISOLATION",
          "READ_COMMITTED_SNAPSHOT",
          "RECOVERY",
          "SINGLE_USER",
          "MULTI_USER",
          "COMPATIBILITY_LEVEL",
          "AUTO_CLOSE",
          "AUTO_SHRINK");
  private static final Map<String, String> TYPES =
      Map.of("TABLE", "U", "VIEW", "V", "PROCEDURE", "P", "FUNCTION", "IF", "SYNONYM", "SN");

  private final Frame frame;
  private final Journal journal;

  public Definitions(Frame frame) {
    this.frame = frame;
    this.journal = frame.journal();
  }

  static Database home(Frame frame, Name name) {
    Database database = frame.catalog().home(name, frame.database());
    if (database == null) {
      throw SqlError.of(2702, "Database '%s' does not exist.", name.database());
    }
    return database;
  }

  /** The schema of a new object, as the catalog spells it. */
  static String schema(Database database, Name name) {
    Database.Principal schema =
        database.schemas.get(name.schema().isEmpty() ? "dbo" : Name.key(name.schema()));
    if (schema == null) {
      throw SqlError.of(
          2760,
          "The specified schema name \"%s\" either does not exist or you do not have permission to use it.",
          name.schema());
    }
    return schema.name();
  }

  public void run(Ddl ddl) {
    frame.session.transaction.requireWritable();
    frame.change(() -> dispatch(ddl));
  }

  private void dispatch(Ddl ddl) {
    if (ddl instanceof Ddl.CreateDatabase create) {
      createDatabase(create);
    } else if (ddl instanceof Ddl.AlterDatabase alter) {
      alterDatabase(alter);
    } else if (ddl instanceof Ddl.CreateSchema create) {
      new Security(frame).createSchema(create);
    } else if (ddl instanceof Ddl.SecurityPolicy policy) {
      new Security(frame).define(policy);
    } else if (ddl instanceof Ddl.Reconfigure) {
      frame.catalog().textLimitInUse = frame.catalog().textLimit;
    } else if (ddl instanceof Ddl.CreatePrincipal create) {
      addPrincipal(frame.database().principals, create.name(), 15023);
    } else if (ddl instanceof Ddl.CreateTable create) {
      Table table =
          TableBuilder.creating(frame, create.name())
              .on(create.place())
              .add(create.elements(), true)
              .apply();
      if (create.versioning() != null) {
        new Tracking(frame).version(table, create.versioning());
      }
    } else if (ddl instanceof Ddl.CreatePartitionFunction create) {
      new Spaces(frame, frame.database()).addFunction(create);
    } else if (ddl instanceof Ddl.CreatePartitionScheme create) {
      new Spaces(frame, frame.database()).addScheme(create);
    } else if (ddl instanceof Ddl.CreateSequence create) {
      createSequence(create);
    } else if (ddl instanceof Ddl.CreateSynonym create) {
      frame
          .database()
          .put(
              journal,
              new Entity.Synonym(
                  Catalog.nextId(),
                  schema(frame.database(), create.name()),
                  create.name().last(),
                  create.target()));
    } else if (ddl instanceof Ddl.Routine routine) {
      routine(routine);
    } else if (ddl instanceof Ddl.Drop drop) {
      drop.names().forEach(name -> drop(drop.what(), name, drop.ifExists()));
    } else if (!(ddl instanceof Ddl.Permission)) {
      new Alterations(frame).run(ddl);
    }
  }

  private void createSequence(Ddl.CreateSequence create) {
    Database database = frame.database();
    SqlType type = SqlType.named(create.type(), 1, database.collation);
    if (!type.kind().isInteger()) {
      throw new Refusal("a sequence of " + type.kind());
    }
    Entity.Sequence sequence =
        new Entity.Sequence(
            Catalog.nextId(), schema(database, create.name()), create.name().last(), type);
    database.put(journal, sequence);
    frame
        .backend()
        .run(
            "CREATE SEQUENCE %s INCREMENT %s MINVALUE %s MAXVALUE %s START %s"
                .formatted(
                    sequence.storage(database),
                    create.step(),
                    type.kind().least(),
                    type.kind().greatest(),
                    create.start()));
  }

  void addPrincipal(Map<String, Database.Principal> existing, String name, int error) {
    if (existing.containsKey(Name.key(name))) {
      throw SqlError.of(error, "There is already an object named '%s' in the database.", name);
    }
    journal.set(existing, Name.key(name), new Database.Principal(Catalog.nextId(), name));
  }

  private void outsideTransaction(String statement) {
    if (frame.session.transaction.isOpen()) {
      throw SqlError.of(
          226, "%s statement not allowed within multi-statement transaction.", statement);
    }
  }

  private void createDatabase(Ddl.CreateDatabase create) {
    outsideTransaction("CREATE DATABASE");
    if (frame.catalog().database(create.name()) != null) {
      throw SqlError.of(
          1801, "Database '%s' already exists. Choose a different database name.", create.name());
    }
    Database database =
        Catalog.newDatabase(
            create.name(),
            create.collation() == null ? Collation.DEFAULT : Collation.named(create.collation()));
    frame.backend().run(frame.session.server.createStorage(database));
    journal.set(frame.catalog().databases, Name.key(create.name()), database);
  }

  private void alterDatabase(Ddl.AlterDatabase alter) {
    outsideTransaction("ALTER DATABASE");
    Database database =
        alter.name().isEmpty() ? frame.database() : frame.catalog().database(alter.name());
    if (database == null) {
      throw SqlError.of(
          5011,
          "User does not have permission to alter database '%s', or the database does not exist.",
          alter.name());
    }
    alter
        .options()
        .forEach(
            (option, value) -> {
              if (option.equals("COLLATE")) {
                database.collation = Collation.named(value);
              } else if (option.equals("FILEGROUP")) {
                new Spaces(frame, database).addFilegroup(value);
              } else if (option.equals("DEFAULT_FILEGROUP")) {
                new Spaces(frame, database).named(value, false);
              } else if (option.equals("COMPATIBILITY_LEVEL") && !value.matches("1[0-7]0")) {
                throw SqlError.of(
                    15048, "'%s' is not a valid database compatibility level.", value);
              } else if (!DATABASE_OPTIONS.contains(option)) {
                throw new Refusal("ALTER DATABASE SET " + option);
              } else if (option.equals("CHANGE_TRACKING") && !value.isEmpty()) {
                new Tracking(frame).trackDatabase(database, value.equals("ON"));
              }
              if (!value.isEmpty()) {
                journal.set(database.options, option, value);
              }
            });
  }

  private void routine(Ddl.Routine definition) {
    Database database = frame.database();
    Name name = definition.name();
    if (name.isTemporary()) {
      throw new Refusal("temporary procedures");
    }
    Entity old = database.find(name.schema(), name.last());
    if (old == null && !definition.create()) {
      throw SqlError.of(208, "Invalid object name '%s'.", name);
    }
    if (old != null && definition.alter() && !old.type().equals(definition.type())) {
      throw SqlError.of(
          2010, "Cannot perform alter on '%s' because it is an incompatible object type.", name);
    }
    Entity.Routine routine =
        new Entity.Routine(
            old != null && definition.alter() ? old.id() : Catalog.nextId(),
            schema(database, name),
            name.last(),
            definition,
            frame.isOn("QUOTED_IDENTIFIER"));
    if (definition.query() == null) {
      Checker.check(frame, routine, database);
    } else {
      new Binder(frame)
          .routine(
              definition,
              database,
              definition.parameters().stream()
                  .map(
                      parameter ->
                          Value.unknown(SqlType.named(parameter.type(), 1, database.collation)))
                  .toList());
    }
    database.put(journal, routine);
  }

  private void drop(String what, Name name, boolean ifExists) {
    Database database = frame.database();
    String key = Name.key(name.last());
    Catalog.Found found = TYPES.containsKey(what) ? frame.catalog().find(name, database) : null;
    Entity entity =
        name.isTemporary()
            ? frame.privateTable(name.last())
            : found == null ? null : found.entity();
    if (entity != null && !entity.type().equals(TYPES.get(what))) {
      throw SqlError.of(
          3705, "Cannot use DROP %s with '%s' because it is another type of object.", what, name);
    }
    if (entity instanceof Table table) {
      dropTable(table);
    } else if (found != null) {
      found.database().remove(journal, found.entity().id());
    } else if (what.equals("DATABASE") && frame.catalog().databases.containsKey(key)) {
      dropDatabase(requireNonNull(frame.catalog().databases.get(key)));
    } else if (what.equals("SCHEMA") && database.schemas.containsKey(key)) {
      if (database.objects.values().stream()
          .anyMatch(object -> object.schema().equalsIgnoreCase(key))) {
        throw SqlError.of(
            3729, "Cannot drop schema '%s' because it is being referenced by an object.", name);
      }
      journal.set(database.schemas, key, null);
    } else if ((what.equals("ROLE") || what.equals("USER"))
        && database.principals.containsKey(key)) {
      journal.set(database.principals, key, null);
    } else if (!ifExists) {
      throw SqlError.of(
          3701,
          "Cannot drop the %s '%s', because it does not exist or you do not have permission.",
          what.toLowerCase(Locale.ROOT),
          name);
    }
  }

  private void dropDatabase(Database database) {
    outsideTransaction("DROP DATABASE");
    if (database == frame.database() || database.name.equals("master")) {
      throw SqlError.of(
          3702, "Cannot drop database \"%s\" because it is currently in use.", database.name);
    }
    frame.backend().run("DROP SCHEMA " + database.storage() + " CASCADE");
    journal.set(frame.catalog().databases, Name.key(database.name), null);
  }

  void dropTable(Table table) {
    Database database = table.database;
    if (!table.constraints.containsAll(database.referencesTo(table))) {
      throw SqlError.of(
          3726,
          "Could not drop object '%s' because it is referenced by a FOREIGN KEY constraint.",
          table);
    }
    if (!table.isPrivate()
        && (table.history != 0
            || database.tables().stream().anyMatch(other -> other.history == table.id()))) {
      throw SqlError.of(
          13552,
          "Drop table operation failed on table '%s' because it is not a supported operation on system-versioned temporal tables.",
          table);
    }
    database.capturesOf(table).forEach(capture -> new Cdc(frame, database).disable(capture));
    frame
        .backend()
        .run(
            "DROP TABLE "
                + table.storage()
                + (table.trackedFrom >= 0 ? ", " + table.changeLog() : ""));
    Layout.parts(table).forEach(part -> database.remove(journal, part));
    frame.discard(table);
  }
}
