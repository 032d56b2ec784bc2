package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names must be short enough, and differ from each other and from those that Starsmith adds. */
final class NameRules {
  private static final String LONGEST_PREFIX = "Observed";

  private final Model model;
  private final Diagnostics diagnostics;
  private final Map<String, String> objects = new HashMap<>();
  private final Map<String, String> modelNames = new HashMap<>();

  NameRules(Model model, Diagnostics diagnostics) {
    this.model = model;
    this.diagnostics = diagnostics;
    objects.put("all", "the procedure LoadAll");
    objects.put("log", "the table LoadLog");
  }

  void check(Findings findings) {
    Table table = findings.table();
    String other = modelNames.putIfAbsent(SqlName.fold(table.name()), table.label());
    if (other != null) {
      findings.error(
          "name-clash",
          table.span(),
          other + " has the same name",
          "rename one, and keep its table's name with `table`");
    }
    checkObject(findings, table);
    checkColumns(findings, table);
    Physical physical = table.physical();
    if ((physical.indexes().isEmpty() && physical.partition() == null)
        || findings.isShapeUnread()) {
      return;
    }
    Set<String> columns = new TreeSet<>(table.storedNames());
    for (Physical.ExtraIndex index : physical.indexes()) {
      Stream.concat(index.columns().stream(), index.include().stream())
          .forEach(name -> requireStored(table, name, columns));
      Set<String> keys = index.columns().stream().map(Located::text).collect(Collectors.toSet());
      index
          .include()
          .forEach(
              name ->
                  findings.conflict(
                      keys.contains(name.text()),
                      name.span(),
                      "'" + name.text() + "' is in the key of the index " + index.name(),
                      "take it out of `include`"));
      List<SqlType> types =
          index.columns().stream()
              .map(name -> table.column(name.text()).map(Column::type).orElse(SqlType.BIGINT))
              .toList();
      findings.indexKey(types, 0, index.span(), "the index " + index.name());
    }
    if (physical.partition() != null) {
      requireStored(table, physical.partition().column(), columns);
    }
  }

  private void requireStored(Table table, Located name, Set<String> columns) {
    if (!columns.contains(name.text())) {
      String message = table.label() + " stores no column '" + name.text() + "'";
      diagnostics.unknown("unknown-column", name.span(), message, name.text(), columns);
    }
  }

  private void checkObject(Findings findings, Table table) {
    String id = table.id();
    int room = SqlName.LONGEST - LONGEST_PREFIX.length();
    if (id.length() > room) {
      findings.error(
          "name-too-long",
          table.span(),
          "its table's name has "
              + id.length()
              + " characters, and the objects named after it leave room for "
              + room,
          "give a shorter one with `table`");
    }
    findings.conflict(
        table.object().schema().matches(model.controlSchema()),
        table.span(),
        "it would lie in the control schema, " + model.controlSchema(),
        "choose another `schema` or `control_schema`");
    List<String> names = new ArrayList<>(List.of(id));
    if (table.kind().isFact() && (table.isVersioned() || table.period() != null)) {
      names.add(id + "Current");
    }
    if (table.isEffectiveDated()) {
      names.add(LONGEST_PREFIX + id);
    }
    if (table.keepsSourceRows()) {
      names.add("RowsOf" + id);
    }
    for (String name : names) {
      String other = objects.putIfAbsent(SqlName.fold(name), table.label());
      if (other != null) {
        findings.error(
            "name-clash",
            table.span(),
            "the name " + name + " clashes with " + other,
            "give it another with `table`");
      }
    }
  }

  private void checkColumns(Findings findings, Table table) {
    Map<String, String> taken = new HashMap<>();
    for (Role role : table.roles()) {
      claim(
          findings,
          table,
          taken,
          table.nameOf(role).text(),
          "the bookkeeping column (`names: {" + Keywords.of(role) + ": ...}` renames it)",
          table.span());
    }
    for (Role role : table.names().keySet()) {
      findings.conflict(
          !table.roles().contains(role) && !findings.isShapeUnread(),
          table.span(),
          "`names` renames " + Keywords.of(role) + ", a column that it does not have",
          "remove it");
    }
    String own = "the " + Keywords.of(table.kind()) + "'s own column";
    table.standardColumns().forEach(name -> claim(findings, table, taken, name, own, table.span()));
    for (Column column : table.columns()) {
      claim(
          findings,
          table,
          taken,
          column.name(),
          "the column at line " + column.span().line(),
          column.span());
      String prefix = column.scd().companionPrefix();
      if (prefix != null && !table.isKey(column)) {
        claim(
            findings,
            table,
            taken,
            prefix + column.name(),
            "the column that type " + column.scd().number() + " adds for " + column.name(),
            column.span());
      }
    }
    for (Reference reference : table.references()) {
      claim(
          findings,
          table,
          taken,
          reference.column(),
          "the column of the reference " + reference.name(),
          reference.span());
      String durable = reference.durableColumn();
      if (durable != null) {
        claim(
            findings,
            table,
            taken,
            durable,
            "the durable key of the reference " + reference.name(),
            reference.span());
      }
    }
    table.lags().forEach(lag -> claim(findings, table, taken, lag.name(), "the lag", lag.span()));
  }

  private static void claim(
      Findings findings,
      Table table,
      Map<String, String> taken,
      String name,
      String what,
      Span span) {
    String folded = SqlName.fold(name);
    String other =
        WorkColumns.isReserved(name, table)
            ? "a work column of the load"
            : taken.putIfAbsent(folded, what);
    if (other != null) {
      findings.error(
          "name-clash",
          span,
          "the column name " + name + " clashes with " + other,
          "choose another name, and read the source column with `from`");
    } else if (name.length() > SqlName.LONGEST) {
      findings.error(
          "name-too-long",
          span,
          "the column name " + name + " has more than 128 characters",
          "shorten it");
    }
  }
}
