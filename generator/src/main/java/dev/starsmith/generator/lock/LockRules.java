package dev.starsmith.generator.lock;

import dev.starsmith.generator.emit.Inspection;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.model.TableLock;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.TypePairs;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.sql.SqlName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a model against its lock. */
public final class LockRules {
  private static final String RENEW = "run `starsmith lock`";

  private LockRules() {}

  /**
   * What the lock knows of each table, by its folded name. A mismatch is reported.
   *
   * @param unlocked the model's plan without a lock
   * @param standIns the tables that do not read their own source
   */
  public static Map<String, TableLock> apply(
      Lock lock, Warehouse unlocked, Set<String> standIns, Diagnostics diagnostics) {
    Map<String, TableLock> locks = new HashMap<>();
    for (TableLoad load : unlocked.loads()) {
      Table table = load.target().table();
      Source source = load.extract().source();
      Lock.Entry entry = lock.tables().get(table.name());
      if (entry == null || standIns.stream().anyMatch(table.name()::equalsIgnoreCase)) {
        continue;
      }
      Inspection inspection = Inspection.of(load);
      if (!entry.source().equalsIgnoreCase(Lock.sourceOf(source))) {
        String message =
            "'%s' reads %s, and was locked to %s"
                .formatted(table.name(), Lock.sourceOf(source), entry.source());
        diagnostics.error("stale-lock", source.span(), message, RENEW);
      } else if (lock.engine() != unlocked.model().target()
          && !source.isRemote()
          && !inspection.isPortable()) {
        String message =
            "'%s' stays unlocked, since %s may describe it otherwise than %s did"
                .formatted(
                    table.name(),
                    Keywords.of(unlocked.model().target()),
                    Keywords.of(lock.engine()));
        diagnostics.note(
            "other-engine", source.span(), message, RENEW + " with the --url of such a server");
      } else {
        locks.put(
            SqlName.fold(table.name()),
            new TableLock(
                values(inspection, entry, diagnostics), entry.uniqueKeys(), lock.collation()));
      }
    }
    return locks;
  }

  private static Map<String, SourceType> values(
      Inspection inspection, Lock.Entry entry, Diagnostics diagnostics) {
    Table table = inspection.extract().target().table();
    Map<String, SourceType> values = new HashMap<>();
    for (Inspection.Use use : inspection.uses()) {
      Field field = use.field();
      Span span =
          Optional.ofNullable(field)
              .flatMap(each -> table.column(each.name().text()))
              .map(Column::span)
              .orElse(inspection.extract().source().span());
      SourceType type = entry.values().get(LockText.spelled(use.from()));
      if (type == null) {
        String message =
            "the lock of '%s' does not know %s"
                .formatted(table.name(), LockText.spelled(use.from()));
        diagnostics.error("stale-lock", span, message, RENEW);
      } else {
        values.put(use.from(), type);
        checkPair(use, type, span, diagnostics);
      }
    }
    return values;
  }

  private static void checkPair(
      Inspection.Use use, SourceType type, Span span, Diagnostics diagnostics) {
    TypePairs.Rule rule = TypePairs.rule(TypePairs.kindOf(type.name()), use.kind());
    if (rule.verdict() != TypePairs.Verdict.REFUSED) {
      return;
    }
    String from = LockText.spelled(use.from());
    String cure = rule.cureFor(from);
    Field field = use.field();
    if (field == null) {
      String message = "the %s %s is %s in the source".formatted(use.label(), from, type.written());
      diagnostics.error("feed-type", span, message, cure);
    } else {
      String message =
          "%s is %s in the source, which has no faithful conversion to %s"
              .formatted(use.label(), type.written(), field.type());
      diagnostics.error(
          "no-conversion", span, message, "say what is meant, as in `from: " + cure + "`");
    }
  }
}
