package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Check;
import dev.starsmith.generator.sql.UserSql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table's checks. */
final class CheckReader {
  private static final List<String> RULES = List.of("max_changed", "never", "reconcile", "query");

  private enum Severity {
    ERROR,
    WARN
  }

  private CheckReader() {}

  static List<Check> read(Fields table, Diagnostics diagnostics) {
    List<Check> checks = new ArrayList<>();
    for (Node.Entry entry : table.named("checks")) {
      String name = entry.key().text();
      Fields fields =
          new Fields(
              entry.value(),
              ModelKeys.CHECK,
              "check '" + name + "'",
              entry.key().span(),
              diagnostics);
      boolean onlyWarns = fields.choice("severity", Severity.ERROR) == Severity.WARN;
      Check.Rule rule = rule(fields, diagnostics);
      if (rule != null) {
        checks.add(new Check(name, rule, onlyWarns, fields.span));
      }
    }
    return checks;
  }

  private static Check.@Nullable Rule rule(Fields fields, Diagnostics diagnostics) {
    List<String> given = RULES.stream().filter(fields::has).toList();
    if (given.isEmpty()) {
      if (!fields.isUnread(RULES.toArray(String[]::new))) {
        diagnostics.error(
            "missing-key",
            fields.span,
            fields.owner + " needs a rule",
            "write `max_changed`, `never`, `reconcile` or `query`");
      }
      return null;
    }
    String key = given.get(0);
    for (String other : given.subList(1, given.size())) {
      fields.forbid(other, "and `" + key + "` exclude each other", "give each a check of its own");
    }
    return switch (key) {
      case "max_changed" -> fields.value(key, CheckReader::limit);
      case "never" -> fields.value(key, text -> new Check.Never(UserSql.enclosed(text)));
      case "query" -> fields.value(key, text -> new Check.Query(SourceReader.query(text)));
      default -> new Check.Reconcile(fields.locatedList(key));
    };
  }

  private static Check.MaxChanged limit(String written) {
    String text = written.replace(" ", "");
    if (text.matches("\\d{1,18}")) {
      return new Check.MaxChanged(new BigDecimal(text), false);
    }
    if (text.matches("(100|\\d{1,2}(\\.\\d{1,6})?)%")) {
      return new Check.MaxChanged(new BigDecimal(text.replace("%", "")), true);
    }
    throw new IllegalArgumentException(
        "write a count, such as 500, or a share of up to 100%, such as 20%");
  }
}
