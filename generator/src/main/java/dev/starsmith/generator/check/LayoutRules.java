package dev.starsmith.generator.check;

import dev.starsmith.generator.model.Clock;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Layout;
import dev.starsmith.generator.model.Opaque;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Table;

/** The rules for the settings by which a model fits tables that exist. */
final class LayoutRules {
  private LayoutRules() {}

  static void check(Findings findings) {
    Table table = findings.table();
    Layout layout = table.layout();
    Clock clock = layout.clock();
    findings.conflict(
        clock != null && table.unknownKey() >= 0 && table.unknownKey() <= clock.lastKey(),
        table.span(),
        "its `unknown_key` could be that of a time",
        "write a negative one");
    for (Role role : layout.types().keySet()) {
      findings.conflict(
          !table.roles().contains(role) && !findings.isShapeUnread(),
          table.span(),
          "`types` has " + Keywords.of(role) + ", a column that it does not have",
          "remove it");
    }
    boolean hasFlag =
        table.isVersioned() && table.kind() != Kind.REVISIONED && table.kind() != Kind.EXTERNAL;
    findings.conflict(
        !layout.without().isEmpty() && !hasFlag && !findings.isShapeUnread(),
        table.span(),
        "`without` leaves out is_current, a column that loads would not give it",
        "remove it");
    table.columns().forEach(column -> checkColumn(findings, column));
  }

  private static void checkColumn(Findings findings, Column column) {
    Table table = findings.table();
    findings.conflict(
        column.adoptedFrom() != null
            && !table.isAdopted()
            && !findings.diagnostics().isUnread(table.span(), "adopt"),
        column.span(),
        "`adopted_from` fills a column of an adopted table",
        "remove it, or write `adopt: true`");
    Opaque opaque = column.opaque();
    if (opaque == null) {
      return;
    }
    String what = "'" + column.name() + "' is " + Keywords.of(opaque);
    findings.conflict(
        column.scd() != Scd.OVERWRITE && column.scd() != Scd.VERSION,
        column.span(),
        what + ", which can only be overwritten or versioned",
        "give it `scd: 1` or `scd: 2`");
    findings.conflict(
        table.physical().storage() == Physical.Storage.COLUMNSTORE,
        column.span(),
        what + ", which a columnstore cannot hold",
        "remove `storage`, or write " + opaque.carrier());
  }
}
