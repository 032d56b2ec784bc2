package dev.starsmith.sandbox.admin;

import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.catalog.Catalog;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Policy;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Source;
import java.util.HashMap;
import java.util.Map;

/** Keeps the owners of schemas, and row-level security policies. */
final class Security {
  private final Frame frame;
  private final Database database;

  Security(Frame frame) {
    this.frame = frame;
    this.database = frame.database();
  }

  void createSchema(Ddl.CreateSchema create) {
    Database.Principal owner = database.principals.get(Name.key(create.owner()));
    if (owner == null) {
      throw SqlError.of(
          15151,
          "Cannot find the user '%s', because it does not exist or you do not have permission.",
          create.owner());
    }
    new Definitions(frame).addPrincipal(database.schemas, create.name(), 2714);
    frame.journal().set(database.schemaOwners, database.schemaId(create.name()), owner.id());
  }

  void define(Ddl.SecurityPolicy ddl) {
    String name = ddl.name().last();
    String key = Name.key(Definitions.schema(database, ddl.name()) + "." + name);
    Policy old = database.policies.get(key);
    if (ddl.create() == (old != null)) {
      throw ddl.create()
          ? SqlError.of(2714, "There is already an object named '%s' in the database.", name)
          : SqlError.of(33268, "Cannot find the object \"%s\".", ddl.name());
    }
    Map<Integer, Source.Invocation> filters = new HashMap<>(old == null ? Map.of() : old.filters());
    ddl.filters()
        .forEach(each -> filters.put(new Binder(frame).table(each.table()).id(), each.predicate()));
    int id = old == null ? Catalog.nextId() : old.id();
    frame.journal().set(database.policies, key, new Policy(id, name, ddl.on(), filters));
  }
}
