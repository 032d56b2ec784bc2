package dev.starsmith.sandbox.bind;

import dev.starsmith.sandbox.catalog.Entity;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.syntax.Source;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The catalog views of row-level security, and of what views and functions read. */
final class SecurityViews {
  private SecurityViews() {}

  static void register() {
    SystemViews.define(
        "sys.security_policies",
        "name object_id:int is_enabled:bit",
        v ->
            v.database.policies.values().forEach(each -> v.add(each.name(), each.id(), each.on())));
    SystemViews.define(
        "sys.security_predicates",
        "target_object_id:int object_id:int predicate_type:int predicate_type_desc",
        v ->
            v.database
                .policies
                .values()
                .forEach(
                    each ->
                        each.filters().keySet().forEach(id -> v.add(id, each.id(), 0, "FILTER"))));
    SystemViews.define(
        "sys.sql_expression_dependencies",
        "referencing_id:int referenced_id:int",
        v -> v.each(Entity.Routine.class, routine -> addDependencies(v, routine)));
  }

  /** An object of another database has no id here. */
  private static void addDependencies(SystemViews v, Entity.Routine routine) {
    Set<Name> names = new LinkedHashSet<>();
    collect(routine.definition().query(), names);
    for (Name name : names) {
      Entity entity =
          name.database().isEmpty() ? v.database.find(name.schema(), name.last()) : null;
      v.add(routine.id(), entity == null ? null : entity.id());
    }
  }

  /** Adds the names in the FROM clauses of a syntax tree, which is made of records and lists. */
  private static void collect(@Nullable Object node, Set<Name> names) {
    if (node instanceof Source.Named named) {
      names.add(named.name());
    } else if (node instanceof Source.Invocation call) {
      names.add(call.name());
    }
    if (node instanceof List<?> items) {
      items.forEach(item -> collect(item, names));
    } else if (node instanceof Record) {
      for (RecordComponent part : node.getClass().getRecordComponents()) {
        try {
          collect(part.getAccessor().invoke(node), names);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      }
    }
  }
}
