package dev.starsmith.generator.render;

import dev.starsmith.generator.schema.Manifest;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.runner.Plan;
import java.util.List;

/** Values for the start and the end of a script that installs a manifest. */
public record Deployment(Manifest manifest, String scriptsHash, List<TableDef> tables) {

  public int formatVersion() {
    return Plan.FORMAT_VERSION;
  }

  public List<TableDef> columnstores() {
    return tables.stream().filter(TableDef::isColumnstore).toList();
  }

  public String modelHash() {
    return manifest.hash();
  }

  /** No line of a manifest can be a sqlcmd command, and it holds no dollar sign. */
  public String manifestLiteral() {
    return "N'" + manifest.text().replace("'", "''") + "'";
  }
}
