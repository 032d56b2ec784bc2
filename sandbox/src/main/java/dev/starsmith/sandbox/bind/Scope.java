package dev.starsmith.sandbox.bind;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.scalar.Value;
import dev.starsmith.sandbox.syntax.Name;
import dev.starsmith.sandbox.types.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that one level of a query can see, and what its clauses have used. */
final class Scope {
  enum Clause {
    ROWS,
    GROUPS,
    AGGREGATE,
    RESULT
  }

  final @Nullable Scope parent;
  final List<Range> ranges = new ArrayList<>();
  final Map<String, Supplier<Relation>> ctes = new HashMap<>();

  /** The SQL of each GROUP BY expression. */
  final Set<String> groups = new LinkedHashSet<>();

  /** The columns that results use outside of any aggregate or GROUP BY expression. */
  final List<Range.Entry> loose = new ArrayList<>();

  Clause clause = Clause.ROWS;
  boolean aggregated;
  boolean inWindow;
  boolean inGroupBy;

  /** How often its own columns have been named, here or in a subquery. */
  int uses;

  Scope(@Nullable Scope parent) {
    this.parent = parent;
  }

  Scope(@Nullable Scope parent, List<Range> ranges) {
    this(parent);
    this.ranges.addAll(ranges);
  }

  @Nullable Supplier<Relation> cte(String name) {
    Supplier<Relation> found = ctes.get(Name.key(name));
    return found != null || parent == null ? found : parent.cte(name);
  }

  Range.Entry resolve(Name name) {
    Name qualifier = name.qualifier();
    boolean named = false;
    boolean partial = false;
    for (Scope scope = this; scope != null && !named; scope = scope.parent) {
      Range.Entry found = null;
      for (Range range : scope.ranges) {
        if (!range.answersTo(qualifier)) {
          continue;
        }
        named = !qualifier.parts().isEmpty();
        partial |= range.partial();
        for (Range.Entry entry : range.entries()) {
          if (!entry.name().equalsIgnoreCase(name.last())) {
            continue;
          }
          if (found != null) {
            throw SqlError.compile(209, "Ambiguous column name '%s'.", name.last());
          }
          found = entry;
        }
      }
      if (found != null) {
        return scope.use(found);
      }
    }
    if (partial) {
      throw new Refusal("the catalog column " + name);
    }
    throw named || qualifier.parts().isEmpty()
        ? SqlError.compile(207, "Invalid column name '%s'.", name.last())
        : SqlError.compile(4104, "The multi-part identifier \"%s\" could not be bound.", name);
  }

  Range.Entry use(Range.Entry entry) {
    uses++;
    if (!readsGroups()) {
      return entry;
    }
    if (!groups.contains(entry.value().sql())) {
      loose.add(entry);
      return entry;
    }
    return new Range.Entry(
        entry.name(), representative(entry.value()), entry.hidden(), entry.origin());
  }

  private boolean readsGroups() {
    return clause == Clause.GROUPS || clause == Clause.RESULT;
  }

  /** A GROUP BY expression as results read it. A group's varbinary values may differ in length. */
  Value representative(Value group) {
    return group.kind() == Kind.VARBINARY && readsGroups()
        ? group.at("min(" + group.sql() + ")")
        : group;
  }
}
