package dev.starsmith.sandbox.bind;

import dev.starsmith.sandbox.catalog.Policy;
import dev.starsmith.sandbox.catalog.Table;
import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.syntax.Expr;
import dev.starsmith.sandbox.syntax.Query;
import dev.starsmith.sandbox.syntax.Source;
import java.util.List;
import java.util.Map;

/** Hides the rows that a security policy filters, from every user. */
final class RowFilters {
  private RowFilters() {}

  /** The SQL for the rows of a table that show, given their range under the alias. */
  static String visible(Binder binder, Table table, String alias, Range range) {
    Source.Invocation filter = filters(table).stream().findFirst().orElse(null);
    if (filter == null) {
      return table.storage();
    }
    List<Query.Item> items = List.of(new Query.Item(Expr.NULL, "", null));
    Query admits =
        Query.of(new Query.Select(false, null, items, null, filter, null, List.of(), null));
    String condition =
        binder
            .inside(table.database, Map.of())
            .bind(new Expr.Exists(admits), new Scope(null, List.of(range)))
            .sql();
    return "(SELECT *, ctid FROM %s AS %s WHERE %s)".formatted(table.storage(), alias, condition);
  }

  static void refuse(Table table, String what) {
    if (!filters(table).isEmpty()) {
      throw new Refusal(what + " under row-level security");
    }
  }

  private static List<Source.Invocation> filters(Table table) {
    return table.database.policies.values().stream()
        .filter(Policy::on)
        .filter(policy -> policy.filters().containsKey(table.id()))
        .map(policy -> policy.filters().get(table.id()))
        .toList();
  }
}
