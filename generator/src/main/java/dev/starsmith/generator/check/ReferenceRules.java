package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reference must name a dimension, and give it a whole key. */
final class ReferenceRules {
  private final Map<String, Table> dimensions = new LinkedHashMap<>();

  ReferenceRules(Model model) {
    for (Table table : model.tables()) {
      if (!table.kind().isFact()) {
        dimensions.put(SqlName.fold(table.name()), table);
      }
    }
  }

  private @Nullable Table dimension(Reference reference) {
    return dimensions.get(SqlName.fold(reference.dimension().text()));
  }

  /** What a reference reads from the source. */
  List<UserSql> reads(Reference reference) {
    Table dimension = dimension(reference);
    List<UserSql> key = dimension == null ? reference.from() : reference.reads(dimension);
    return Stream.concat(key.stream(), Stream.ofNullable(reference.asOfValue())).toList();
  }

  void check(Findings findings) {
    for (Reference reference : findings.table().references()) {
      if (reference.asOf() != null) {
        findings.dateColumn(reference.asOf(), "as_of");
      }
      Table dimension = dimension(reference);
      Diagnostics diagnostics = findings.diagnostics();
      if (diagnostics.isUnread(reference.span(), "dimension")
          || diagnostics.isSectionUnread("dimensions")
          || diagnostics.isFull()) {
        continue;
      }
      if (dimension == null) {
        reportUnknown(findings, reference.dimension());
        continue;
      }
      boolean isRead =
          !diagnostics.isUnread(reference.span(), "from")
              && !diagnostics.isUnread(dimension.span(), "key");
      checkBy(findings, reference, dimension);
      checkCascade(findings, reference, dimension);
      findings.conflict(
          (dimension.kind() == Kind.JUNK
                  || dimension.kind() == Kind.CLOCK
                  || dimension.isKeyedByDate())
              && reference.missingFrom(dimension) != Reference.Missing.INFER
              && reference.by().isEmpty(),
          reference.span(),
          "no member of '" + dimension.name() + "' can be missing",
          "remove `missing`");
      int parts =
          dimension.kind().isTime()
              ? 1
              : (reference.by().isEmpty() ? dimension.key() : reference.by()).size();
      if (isRead && parts > 0 && !reference.from().isEmpty() && reference.from().size() != parts) {
        findings.error(
            "key-mismatch",
            reference.span(),
            "the reference %s gives %s value(s), and %s has %s"
                .formatted(
                    reference.name(),
                    reference.from().size(),
                    reference.by().isEmpty() ? "the key of '" + dimension.name() + "'" : "its `by`",
                    parts),
            "list one source column in `from` for each key column, in order");
      }
      findings.conflict(
          dimension.kind() == Kind.EXTERNAL && reference.missing() == Reference.Missing.INFER,
          reference.span(),
          "an external dimension is never written, so it cannot take inferred members",
          "write `missing: unknown` or `missing: fail`");
      boolean infers = reference.missingFrom(dimension) == Reference.Missing.INFER;
      findings.conflict(
          !infers
              && !dimension.name().equals(findings.table().name())
              && reaches(dimension, findings.table()),
          reference.span(),
          "it and '"
              + dimension.name()
              + "' refer to each other, so one of them loads first and misses members",
          "remove `"
              + (reference.by().isEmpty() ? "missing" : "by")
              + "`, so that members are inferred");
    }
  }

  private static void checkBy(Findings findings, Reference reference, Table dimension) {
    if (reference.by().isEmpty()) {
      return;
    }
    if (dimension.kind().isGenerated()) {
      findings.conflict(
          true,
          reference.span(),
          "'" + dimension.name() + "' is found only by its key",
          "remove `by`");
      return;
    }
    Findings ofDimension = new Findings(dimension, findings.diagnostics());
    reference.by().forEach(name -> ofDimension.column(name, "by"));
    findings.conflict(
        reference.matched(dimension).stream().anyMatch(Column::isPersonal),
        reference.span(),
        "`by` names a personal column, so an erased member's rows would lose it and keep its value",
        "find the member by a column that is not `personal`");
    findings.conflict(
        reference.missing() == Reference.Missing.INFER,
        reference.span(),
        "`by` does not give a member's key, so no member can be inferred",
        "write `missing: unknown` or `missing: fail`");
    findings.conflict(
        reference.missing() == Reference.Missing.FAIL
            && dimension.name().equals(findings.table().name()),
        reference.span(),
        "`by` finds a row of its own table only once that is loaded, so `missing: fail` would refuse it",
        "remove `missing`: the row is repointed when the load ends");
  }

  private static void checkCascade(Findings findings, Reference reference, Table dimension) {
    if (!reference.cascades()
        || findings.isShapeUnread()
        || new Findings(dimension, findings.diagnostics()).isShapeUnread()) {
      return;
    }
    findings.conflict(
        !reference.scd().opensVersion(),
        reference.span(),
        "`cascade` opens versions, and the reference "
            + reference.name()
            + " is of type "
            + reference.scd().number(),
        "give it `scd: 2`, or remove `cascade`");
    findings.conflict(
        dimension.kind() != Kind.DIMENSION || !dimension.isVersioned(),
        reference.span(),
        "`cascade` follows the versions that loads open, and they open none in '"
            + dimension.name()
            + "'",
        "remove `cascade`");
    findings.conflict(
        findings.table().isEffectiveDated(),
        reference.span(),
        "`cascade` cannot go with `effective`, whose versions come from the source's dates alone",
        "remove `cascade`");
  }

  private void reportUnknown(Findings findings, Located name) {
    Diagnostics diagnostics = findings.diagnostics();
    String message =
        findings.table().label() + " refers to undeclared dimension '" + name.text() + "'";
    diagnostics.unknown(
        "unknown-dimension",
        name.span(),
        message,
        name.text(),
        dimensions.values().stream().map(Table::name).toList());
  }

  private boolean reaches(Table from, Table goal) {
    Set<String> seen = new HashSet<>();
    Deque<Table> open = new ArrayDeque<>(List.of(from));
    while (!open.isEmpty() && !goal.kind().isFact()) {
      for (Reference reference : open.pop().references()) {
        Table next = dimension(reference);
        if (next != null && seen.add(next.name())) {
          open.push(next);
        }
      }
    }
    return seen.contains(goal.name());
  }
}
