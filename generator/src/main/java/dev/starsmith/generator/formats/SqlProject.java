package dev.starsmith.generator.formats;

import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.render.Deployment;
import dev.starsmith.generator.render.Renderer;
import dev.starsmith.generator.render.SqlObject;
import dev.starsmith.generator.render.Templates;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An SDK-style SQL database project. It declares every object that a build can resolve inside the
 * project, and leaves the rest to the post-deployment script, as {@code deploy.sql} has them.
 */
public final class SqlProject {
  private final Renderer renderer;
  private final Warehouse warehouse;
  private final Map<String, String> declarations = new TreeMap<>();
  private final List<String> foreignTables;

  /** A table, with those of its foreign keys that point at another table of the project. */
  public record Declared(TableDef table, List<TableDef.ForeignKey> foreignKeys) {}

  SqlProject(Renderer renderer) {
    this.renderer = renderer;
    this.warehouse = renderer.warehouse();
    this.foreignTables =
        warehouse.installs().stream()
            .filter(Install::isForeign)
            .map(install -> install.table().name().toString())
            .toList();
    Templates templates = renderer.templates();
    declare("schemas.sql", templates.render("formats/schemas.sql.ftl", this));
    Set<ObjectName> own = new HashSet<>();
    tables().forEach(install -> own.add(install.table().name()));
    for (Install install : tables()) {
      TableDef table = install.table();
      Declared declared =
          new Declared(
              table,
              table.foreignKeys().stream().filter(key -> own.contains(key.table())).toList());
      declare(
          renderer.names().of("tables", table.name(), ""),
          templates.render("formats/table.sql.ftl", declared));
    }
    Set<String> ownViews = new HashSet<>();
    for (TableLoad load : warehouse.loads()) {
      if (load.currentView() != null && own.contains(load.target().name())) {
        ownViews.add(renderer.names().of("views", load.currentView(), ""));
      }
    }
    for (SqlObject object : renderer.declarations()) {
      switch (object.kind()) {
        case CONTROL_TABLE -> declare(object.path(), object.body());
        case CONTROL_PROCEDURE, PROCEDURE, VIEW -> {
          boolean resolves =
              object.kind() != SqlObject.Kind.VIEW || ownViews.contains(object.path());
          if (resolves && !namesForeignTable(object) && !Renderer.isQuoted(object.body())) {
            declare(object.path(), object.body());
          }
        }
        default -> {}
      }
    }
  }

  /**
   * A publish creates what is declared before the post-deployment script has checked adopted and
   * external tables, or added a column to one. A module that names such a table would not compile.
   */
  private boolean namesForeignTable(SqlObject object) {
    return foreignTables.stream().anyMatch(object.body()::contains);
  }

  private void declare(String path, String body) {
    if (Renderer.isQuoted(body)) {
      throw new ModelException(
          "error: a database project cannot declare "
              + path
              + ", because sqlcmd would read a name in it as a variable or a command."
              + " Rename it, or use --format sqlcmd or flyway.");
    }
    declarations.put(path, body);
  }

  Map<String, String> files() {
    Templates templates = renderer.templates();
    Map<String, String> files = new TreeMap<>();
    declarations.forEach((path, body) -> files.put("sqlproj/" + path, renderer.banner() + body));
    for (String script : List.of("pre-deployment.sql", "post-deployment.sql")) {
      files.put(
          "sqlproj/scripts/" + script,
          renderer.file(templates.render("formats/" + script + ".ftl", this)));
    }
    files.put(
        "sqlproj/" + name() + ".sqlproj", templates.render("formats/project.sqlproj.ftl", this));
    files.put(
        "sqlproj/" + name() + ".publish.xml", templates.render("formats/publish.xml.ftl", this));
    return files;
  }

  public String banner() {
    return Renderer.BANNER;
  }

  public String name() {
    return renderer.names().stem(warehouse.model().warehouse());
  }

  /** The oldest server that can hold the tables: 2016, or 2017 for (max) in a columnstore. */
  public String platform() {
    return deployment().columnstores().stream().anyMatch(TableDef::hasMaxColumn)
        ? "Sql140"
        : "Sql130";
  }

  public Deployment deployment() {
    return renderer.deployment();
  }

  public List<SqlName> schemas() {
    return Stream.concat(
            Stream.of(warehouse.settings().control()), warehouse.tableSchemas().stream())
        .filter(schema -> !schema.matches("dbo"))
        .toList();
  }

  /** The tables that the project creates. */
  public List<Install> tables() {
    return warehouse.installs().stream().filter(install -> !install.isForeign()).toList();
  }

  /** The objects that the post-deployment script installs. */
  public List<SqlObject> scripted() {
    return renderer.objects().stream()
        .filter(object -> !declarations.containsKey(object.path()))
        .toList();
  }
}
