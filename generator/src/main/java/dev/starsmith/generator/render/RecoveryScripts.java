package dev.starsmith.generator.render;

import dev.starsmith.generator.emit.Journal;
import dev.starsmith.generator.emit.Range;
import dev.starsmith.generator.emit.Recovery;
import dev.starsmith.generator.emit.Undo;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.render.SqlObject.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The objects that check loads, take them back, rebuild tables and erase members. */
final class RecoveryScripts {
  private RecoveryScripts() {}

  record Script(Kind kind, String path, String template, Object context) {}

  static List<Script> of(Warehouse warehouse, FileNames names) {
    List<Script> scripts = new ArrayList<>();
    Recovery all = new Recovery(warehouse);
    scripts.addAll(
        fixed(Kind.CONTROL_TABLE, "control", "UndoState UndoReject CheckResult Erasure", all));
    scripts.addAll(
        fixed(
            Kind.CONTROL_PROCEDURE,
            "control",
            "RequireRecovery JudgeChecks RequireChecks",
            warehouse));
    scripts.addAll(fixed(Kind.CONTROL_PROCEDURE, "recovery", "BeginJournal", new Undo(warehouse)));
    scripts.addAll(fixed(Kind.CONTROL_PROCEDURE, "recovery", "History ReadRange", all));
    for (Journal journal : warehouse.journals().all()) {
      String path = names.of("recovery", journal.name(), "");
      scripts.add(new Script(Kind.TABLE, path, "recovery/journal.sql.ftl", journal));
    }
    for (Range range : Range.of(warehouse)) {
      String path = names.of("recovery", range.procedure(), "");
      scripts.add(new Script(Kind.PROCEDURE, path, "recovery/range.sql.ftl", range));
    }
    scripts.addAll(fixed(Kind.PROCEDURE, "recovery", "Undo", new Undo(warehouse)));
    scripts.addAll(
        fixed(
            Kind.PROCEDURE,
            "recovery",
            "BeginRebuild FinishRebuild Rebuild KeepErased Erase ShowChanges Preview",
            all));
    return scripts;
  }

  private static List<Script> fixed(Kind kind, String folder, String names, Object context) {
    return Stream.of(names.split(" "))
        .map(name -> folder + "/" + name + ".sql")
        .map(path -> new Script(kind, path, path + ".ftl", context))
        .toList();
  }
}
