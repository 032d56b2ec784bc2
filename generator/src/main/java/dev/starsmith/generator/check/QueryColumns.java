package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.QueryParser;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import org.jspecify.annotations.Nullable;

/** Checks that a source query yields the columns that the model reads. */
final class QueryColumns {

  private QueryColumns() {}

  static void check(Findings findings, Source source, UserSql query, ReferenceRules references) {
    PlainSelect select = parse(query.body().text());
    if (select == null) {
      String message =
          findings.table().label()
              + ": the columns of its query were not checked, because JSqlParser cannot read it";
      findings
          .diagnostics()
          .note("unparsed-query", source.span(), message, "the server checks it at the first load");
      return;
    }
    Set<String> yielded = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getExpression() instanceof AllColumns) {
        return;
      }
      String name = nameOf(item);
      if (name == null) {
        if (item.getExpression().toString().contains("=")) {
          return;
        }
        findings.error(
            "query-column",
            source.span(),
            "its query gives no name to " + item,
            "add AS and a name");
      } else if (!yielded.add(name)) {
        findings.error(
            "query-column",
            source.span(),
            "its query yields '" + name + "' twice",
            "rename one with AS");
      }
    }
    reads(findings.table(), source, references)
        .forEach(
            read -> {
              SqlName column = read.sql().asColumn();
              if (column != null
                  && !yielded.contains(column.text())
                  && !findings
                      .diagnostics()
                      .isUnread(read.span(), "from", "aggregate", "dimension")) {
                String problem = "its query yields no column '" + column.text() + "'";
                findings.error(
                    "query-column",
                    read.span(),
                    problem,
                    findings.diagnostics().hint(column.text(), yielded));
              }
            });
  }

  private record Read(UserSql sql, Span span) {}

  private static List<Read> reads(Table table, Source source, ReferenceRules references) {
    List<Read> reads = new ArrayList<>();
    for (Column column : table.columns()) {
      if (column.from() != null || column.aggregate() != Column.Aggregate.COUNT) {
        reads.add(new Read(column.source(), column.span()));
      }
    }
    for (Reference reference : table.references()) {
      references.reads(reference).forEach(sql -> reads.add(new Read(sql, reference.span())));
    }
    source
        .key()
        .forEach(part -> reads.add(new Read(UserSql.column(part.name().text()), part.span())));
    Stream.of(source.effective(), source.changeColumn())
        .filter(Objects::nonNull)
        .forEach(sql -> reads.add(new Read(sql, source.span())));
    if (source.where() != null) {
      source.where().comparedNames().stream()
          .filter(name -> !name.equalsIgnoreCase("_Query"))
          .forEach(name -> reads.add(new Read(UserSql.column(name), source.span())));
    }
    return reads;
  }

  private static @Nullable PlainSelect parse(String sql) {
    Select select = QueryParser.parse(sql);
    while (select instanceof SetOperationList || select instanceof ParenthesedSelect) {
      select =
          select instanceof SetOperationList union
              ? union.getSelect(0)
              : ((ParenthesedSelect) select).getSelect();
    }
    return select instanceof PlainSelect plain ? plain : null;
  }

  private static @Nullable String nameOf(SelectItem<?> item) {
    Expression value = item.getExpression();
    if (value instanceof EqualsTo assignment) {
      value = assignment.getLeftExpression();
    }
    String name =
        item.getAlias() != null
            ? item.getAlias().getName()
            : value instanceof net.sf.jsqlparser.schema.Column column
                ? column.getColumnName()
                : null;
    return name != null && name.matches("(?s)[\\['\"].*")
        ? name.substring(1, name.length() - 1)
        : name;
  }
}
