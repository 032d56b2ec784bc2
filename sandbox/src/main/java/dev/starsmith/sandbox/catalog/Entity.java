package dev.starsmith.sandbox.catalog;

import dev.starsmith.sandbox.syntax.Ddl;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.SqlType;

/** Something with a name in a schema. */
public sealed interface Entity
    permits Table,
        Entity.Routine,
        Entity.Synonym,
        Entity.Sequence,
        Entity.Part,
        Entity.ChangeFunction {
  int id();

  String schema();

  String name();

  /** The type code of sys.objects, such as U or P. */
  String type();

  /** A procedure, view or inline function, with the setting that it froze at creation. */
  record Routine(
      int id, String schema, String name, Ddl.Routine definition, boolean quotedIdentifier)
      implements Entity {
    @Override
    public String type() {
      return definition.type();
    }
  }

  record Synonym(int id, String schema, String name, Name target) implements Entity {
    @Override
    public String type() {
      return "SN";
    }
  }

  record Sequence(int id, String schema, String name, SqlType valueType) implements Entity {
    @Override
    public String type() {
      return "SO";
    }

    /** Its name in PostgreSQL. */
    public String storage(Database database) {
      return database.storage() + ".q" + id;
    }
  }

  /** The name of a constraint, which shares the namespace of its table's schema. */
  record Part(int id, String schema, String name, String type, int parent) implements Entity {}

  /** One of the two functions that read a capture instance. */
  record ChangeFunction(int id, String schema, String name, String instance, boolean net)
      implements Entity {
    @Override
    public String type() {
      return "IF";
    }
  }
}
