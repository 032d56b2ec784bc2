package dev.starsmith.sandbox.admin;

import dev.starsmith.sandbox.bind.Binder;
import dev.starsmith.sandbox.catalog.Column;
import dev.starsmith.sandbox.catalog.Database;
import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.engine.AppLocks;
import dev.starsmith.sandbox.engine.Frame;
import dev.starsmith.sandbox.engine.Session;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Query;
import dev.starsmith.sandbox.syntax.Source;
import dev.starsmith.sandbox.types.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The system procedures, apart from sp_executesql. */
public final class SystemProcedures {
  private static final String LEVELS =
      " @level0type @level0name @level1type @level1name @level2type @level2name";
  private static final Map<String, Procedure> ALL = new HashMap<>();

  /** A procedure, whose body returns its status. */
  public record Procedure(List<String> parameters, Function<Call, Integer> body) {}

  /** One call, with the arguments that were given, by their names in lower case. */
  public record Call(Frame frame, Database database, String procedure, Map<String, Value> values) {
    Value require(String name) {
      Value value = values.get(name);
      if (value == null) {
        throw SqlError.of(
            201,
            "Procedure or function '%s' expects parameter '%s', which was not supplied.",
            procedure,
            name);
      }
      return value;
    }

    String required(String name) {
      require(name);
      return text(name, "");
    }

    String text(String name, String otherwise) {
      return Objects.toString(
          frame.valueOf(values.getOrDefault(name, Value.NULL), SqlType.LONG_TEXT), otherwise);
    }

    long number(String name, long otherwise) {
      return frame.valueOf(values.getOrDefault(name, Value.NULL), SqlType.BIGINT)
              instanceof Long number
          ? number
          : otherwise;
    }

    Cdc cdc() {
      return new Cdc(frame, database);
    }
  }

  static {
    define(
        "sp_getapplock",
        "@resource @lockmode @lockowner @locktimeout @dbprincipal",
        SystemProcedures::lock);
    define("sp_releaseapplock", "@resource @lockowner @dbprincipal", SystemProcedures::unlock);
    define(
        "sp_cdc_scan",
        "@maxtrans @maxscans @continuous @pollinginterval",
        call -> {
          call.cdc().scan(call);
          return 0;
        });
    change("sp_cdc_enable_db", "", call -> call.cdc().enableDatabase());
    change("sp_cdc_disable_db", "", call -> call.cdc().disableDatabase());
    change(
        "sp_cdc_enable_table",
        "@source_schema @source_name @capture_instance @supports_net_changes @role_name @index_name @captured_column_list @filegroup_name @allow_partition_switch",
        call -> call.cdc().enableTable(call));
    change(
        "sp_cdc_disable_table",
        "@source_schema @source_name @capture_instance",
        call -> call.cdc().disableTable(call));
    change(
        "sp_cdc_cleanup_change_table",
        "@capture_instance @low_water_mark @threshold",
        call -> call.cdc().cleanUp(call));
    define("sp_configure", "@configname @configvalue", SystemProcedures::configure);
    change("sp_rename", "@objname @newname @objtype", SystemProcedures::rename);
    change(
        "sp_addextendedproperty",
        "@name @value" + LEVELS,
        call -> setProperty(call, false, call.text("@value", "")));
    change(
        "sp_updateextendedproperty",
        "@name @value" + LEVELS,
        call -> setProperty(call, true, call.text("@value", "")));
    change("sp_dropextendedproperty", "@name" + LEVELS, call -> setProperty(call, true, null));
    change(
        "sp_refreshview",
        "@viewname",
        call ->
            new Binder(call.frame())
                .query(
                    Query.of(
                        new Query.Select(
                            false,
                            null,
                            List.of(new Query.Item(Expr.NULL, "", null)),
                            null,
                            new Source.Named(
                                Name.parse(call.required("@viewname")), "", "", List.of()),
                            null,
                            List.of(),
                            null))));
  }

  private SystemProcedures() {}

  private static void define(String name, String parameters, Function<Call, Integer> body) {
    ALL.put(
        name,
        new Procedure(parameters.isEmpty() ? List.of() : List.of(parameters.split(" ")), body));
  }

  private static void change(String name, String parameters, Consumer<Call> body) {
    define(
        name,
        parameters,
        call -> {
          call.frame().session.transaction.requireWritable();
          call.frame().change(() -> body.accept(call));
          return 0;
        });
  }

  public static Procedure named(String name) {
    Procedure procedure = ALL.get(name);
    if (procedure == null) {
      throw new Refusal("the system procedure " + name);
    }
    return procedure;
  }

  private static int configure(Call call) {
    String option = call.required("@configname");
    if (!Name.key(option).startsWith("max text repl size")
        || !call.values().containsKey("@configvalue")) {
      throw new Refusal("sp_configure " + option);
    }
    call.frame().catalog().textLimit = call.number("@configvalue", 0);
    return 0;
  }

  private static AppLocks.Hold hold(Call call, boolean exclusive) {
    String resource = call.required("@resource");
    return new AppLocks.Hold(
        call.frame().session.id,
        call.database().id,
        resource.substring(0, Math.min(255, resource.length())),
        !call.text("@lockowner", "").equalsIgnoreCase("Session"),
        exclusive);
  }

  private static int lock(Call call) {
    Session session = call.frame().session;
    String mode = Name.key(call.required("@lockmode"));
    if (mode.equals("update") || mode.startsWith("intent")) {
      throw new Refusal("the application lock mode " + mode);
    }
    AppLocks.Hold wanted = hold(call, mode.equals("exclusive"));
    if (!Set.of("shared", "exclusive").contains(mode)
        || wanted.resource().isEmpty()
        || (wanted.byTransaction() && !session.transaction.isOpen())) {
      return AppLocks.BAD_CALL;
    }
    return session.server.locks.acquire(
        wanted, call.number("@locktimeout", call.frame().lockTimeout()), session::isCancelled);
  }

  private static int unlock(Call call) {
    if (call.frame().session.server.locks.release(hold(call, false))) {
      return 0;
    }
    throw SqlError.of(
            1223,
            "Cannot release the application lock (Database Principal: 'public', Resource: '%s') because it is not currently held.",
            call.required("@resource"))
        .reaching(SqlError.Reach.NOTHING);
  }

  private static void setProperty(Call call, boolean exists, @Nullable String value) {
    Database database = call.database();
    String name = call.required("@name");
    String schema = call.text("@level0name", "");
    String object = call.text("@level1name", "");
    String part = call.text("@level2name", "");
    if (!part.isEmpty() && !call.text("@level2type", "").equalsIgnoreCase("COLUMN")) {
      throw new Refusal("extended properties on a " + call.text("@level2type", ""));
    }
    Entity entity = database.find(schema, object);
    Column column = entity instanceof Table table ? table.find(part) : null;
    if ((!schema.isEmpty() && !database.schemas.containsKey(Name.key(schema)))
        || (!object.isEmpty() && entity == null)
        || (!part.isEmpty() && column == null)) {
      throw SqlError.of(
          15135,
          "Object is invalid. Extended properties are not permitted on '%s.%s.%s', or the object does not exist.",
          schema,
          object,
          part);
    }
    if (value != null
        && (call.values().getOrDefault("@value", Value.NULL).type().isMax()
            || value.length() > 7500)) {
      throw SqlError.of(
          15097, "The size associated with an extended property cannot be more than 7,500 bytes.");
    }
    Database.Property key =
        entity != null
            ? new Database.Property(1, entity.id(), column == null ? 0 : column.id(), name)
            : schema.isEmpty()
                ? new Database.Property(0, 0, 0, name)
                : new Database.Property(3, database.schemaId(schema), 0, name);
    if (database.properties.containsKey(key) != exists) {
      throw exists
          ? SqlError.of(
              15217, "Property cannot be updated or deleted. Property '%s' does not exist.", name)
          : SqlError.of(15233, "Property cannot be added. Property '%s' already exists.", name);
    }
    call.frame().journal().set(database.properties, key, value);
  }

  private static void rename(Call call) {
    Name name = Name.parse(call.required("@objname"));
    String target = call.required("@newname");
    String type = Name.key(call.text("@objtype", ""));
    Entity entity =
        type.isEmpty() || type.equals("object")
            ? call.database().find(name.schema(), name.last())
            : null;
    Table owner =
        entity instanceof Entity.Part part
            ? call.database().table(part.parent())
            : call.database().find(name.database(), name.schema()) instanceof Table table
                ? table
                : null;
    Column column =
        owner == null || entity != null || type.equals("index") ? null : owner.find(name.last());
    if (entity instanceof Table table) {
      call.frame().store(table.rename(target));
    } else if (entity instanceof Entity.Routine routine) {
      call.database()
          .put(
              call.frame().journal(),
              new Entity.Routine(
                  routine.id(),
                  routine.schema(),
                  target,
                  routine.definition(),
                  routine.quotedIdentifier()));
    } else if (owner != null && column != null) {
      renameColumn(call.frame(), owner, column, target);
    } else if (owner != null
        && (entity != null
            || (!type.equals("column")
                && owner.index(index -> index.name().equalsIgnoreCase(name.last())) != null))) {
      Table changed = owner.copy();
      changed.indexes.replaceAll(
          index -> index.name().equalsIgnoreCase(name.last()) ? index.rename(target) : index);
      changed.constraints.replaceAll(
          rule ->
              rule.name().equalsIgnoreCase(name.last()) ? rule.with(target, rule.enabled()) : rule);
      call.frame().store(changed);
      if (call.database().find(owner.schema(), name.last()) instanceof Entity.Part part
          && part.parent() == owner.id()) {
        call.database()
            .put(
                call.frame().journal(),
                new Entity.Part(part.id(), part.schema(), target, part.type(), part.parent()));
      }
    } else {
      throw SqlError.of(
          15248,
          "Either the parameter @objname is ambiguous or the claimed @objtype (%s) is wrong.",
          type);
    }
  }

  private static void renameColumn(Frame frame, Table table, Column column, String target) {
    if (table.find(target) != null && !column.equals(table.find(target))) {
      throw SqlError.of(
          15335,
          "The new name '%s' is already in use as a COLUMN name and would cause a duplicate that is not permitted.",
          target);
    }
    if (table.database.capturesOf(table).stream()
        .anyMatch(capture -> capture.columns().contains(column.id()))) {
      throw SqlError.of(
          4928, "Cannot alter column '%s' because it is 'REPLICATED'.", column.name());
    }
    if (new Alterations(frame).computedFrom(table, column) != null
        || table.index(index -> index.filtered().contains(column.id())) != null
        || table.constraints.stream()
            .anyMatch(rule -> rule.type().equals("C") && rule.columns().contains(column.id()))) {
      throw SqlError.of(
          15336,
          "Object '%s.%s' cannot be renamed because the object participates in enforced dependencies.",
          table,
          column.name());
    }
    Table changed = table.copy();
    changed.columns.set(
        table.columns.indexOf(column), column.with(target, column.type(), column.nullable()));
    frame.store(changed);
    if (table.history != 0) {
      renameColumn(
          frame,
          table.database.table(table.history),
          table.database.table(table.history).column(column.name()),
          target);
    }
  }
}
