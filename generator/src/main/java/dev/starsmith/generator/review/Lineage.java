package dev.starsmith.generator.review;

import dev.starsmith.generator.sql.QueryParser;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/**
 * Follows a column of a source query back through its subqueries, common tables and unions. It
 * stops at an expression, and wherever only the server's catalog could tell the table.
 */
final class Lineage {

  private final Map<String, WithItem<?>> commonTables = new HashMap<>();
  private final Set<Select> entered = new LinkedHashSet<>();
  private final @Nullable Select query;

  Lineage(UserSql sql) {
    query = QueryParser.parse(sql.text());
    if (query != null && query.getWithItemsList() != null) {
      query.getWithItemsList().forEach(item -> commonTables.put(fold(item.getAliasName()), item));
    }
  }

  /** The table columns or expressions that give a column its value; none if that is unknown. */
  List<String> origins(String column) {
    try {
      return query == null ? List.of() : output(query, column).stream().distinct().toList();
    } catch (RuntimeException e) {
      entered.clear();
      return List.of();
    }
  }

  private List<String> output(Select select, String column) {
    List<PlainSelect> branches = branches(select);
    List<SelectItem<?>> items = branches.get(0).getSelectItems();
    for (int i = 0; i < items.size(); i++) {
      if (fold(nameOf(items.get(i))).equals(SqlName.fold(column))) {
        return output(select, i);
      }
    }
    for (SelectItem<?> item : items) {
      if (branches.size() == 1 && item.getExpression() instanceof AllColumns all) {
        long stars =
            items.stream().filter(each -> each.getExpression() instanceof AllColumns).count();
        String owner =
            stars == 1 && all instanceof AllTableColumns of ? of.getTable().getName() : null;
        return input(branches.get(0), owner, column);
      }
    }
    return List.of();
  }

  private List<String> output(Select select, int position) {
    List<String> origins = new ArrayList<>();
    // A recursive common table comes back to itself, and adds nothing by that.
    if (entered.add(select)) {
      for (PlainSelect branch : branches(select)) {
        Expression value = branch.getSelectItems().get(position).getExpression();
        if (value instanceof EqualsTo assignment) {
          value = assignment.getRightExpression();
        }
        if (value instanceof Column column) {
          String owner = column.getTable() == null ? null : column.getTable().getName();
          origins.addAll(input(branch, owner, bare(column.getColumnName())));
        } else {
          origins.add(value.toString());
        }
      }
      entered.remove(select);
    }
    return origins;
  }

  private List<String> input(PlainSelect select, @Nullable String owner, String column) {
    List<FromItem> sources = new ArrayList<>(List.of(select.getFromItem()));
    if (select.getJoins() != null) {
      select.getJoins().forEach(join -> sources.add(join.getFromItem()));
    }
    sources.removeIf(source -> owner != null && !fold(nameOf(source)).equals(fold(owner)));
    FromItem source = sources.size() == 1 ? sources.get(0) : null;
    if (source instanceof ParenthesedSelect inner) {
      return output(inner, column);
    }
    if (!(source instanceof Table table)) {
      return List.of((owner == null ? "" : bare(owner) + ".") + column);
    }
    WithItem<?> common =
        table.getSchemaName() == null ? commonTables.get(fold(table.getName())) : null;
    if (common == null) {
      return List.of(bare(table.getFullyQualifiedName()) + "." + column);
    }
    return common.getWithItemList() == null
        ? output(common.getSelect(), column)
        : output(
            common.getSelect(),
            common.getWithItemList().stream()
                .map(item -> fold(nameOf(item)))
                .toList()
                .indexOf(SqlName.fold(column)));
  }

  private static List<PlainSelect> branches(Select select) {
    if (select instanceof ParenthesedSelect inner) {
      return branches(inner.getSelect());
    }
    return select instanceof SetOperationList union
        ? union.getSelects().stream().flatMap(each -> branches(each).stream()).toList()
        : List.of((PlainSelect) select);
  }

  private static String nameOf(SelectItem<?> item) {
    if (item.getAlias() != null) {
      return item.getAlias().getName();
    }
    Expression value =
        item.getExpression() instanceof EqualsTo assignment
            ? assignment.getLeftExpression()
            : item.getExpression();
    return value instanceof Column column ? column.getColumnName() : "";
  }

  private static String nameOf(FromItem source) {
    if (source.getAlias() != null) {
      return source.getAlias().getName();
    }
    return source instanceof Table table ? table.getName() : "";
  }

  private static String bare(String name) {
    return name.replaceAll("[\\[\\]\"]|^'|'$", "");
  }

  private static String fold(String name) {
    return SqlName.fold(bare(name));
  }
}
