package dev.starsmith.generator.plan;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.time.Duration;

/** What every part of one warehouse's plan shares. */
public record Settings(
    String warehouse, SqlName control, Dialect dialect, boolean merges, Duration keepUndo) {

  public static Settings of(Model model) {
    return new Settings(
        model.warehouse(),
        new SqlName(model.controlSchema()),
        Dialect.of(model.target()),
        model.dml() == Model.Dml.MERGE,
        model.keepUndo());
  }

  public boolean keepsUndo() {
    return !keepUndo.isZero();
  }

  /** An object in the control schema that serves one table, such as its load procedure. */
  public ObjectName serving(String prefix, Table table) {
    return new ObjectName(control, new SqlName(prefix + table.id()));
  }

  public ObjectName loadLog() {
    return new ObjectName(control, new SqlName("LoadLog"));
  }

  public SqlName role(String purpose) {
    return SqlName.derived(warehouse + "_" + purpose);
  }
}
