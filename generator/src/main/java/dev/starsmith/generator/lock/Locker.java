package dev.starsmith.generator.lock;

import dev.starsmith.generator.emit.Inspection;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.render.FileNames;
import dev.starsmith.generator.render.Templates;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.runner.Servers;
import dev.starsmith.runner.jdbc.Batch;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the sources of a model what it reads from them. */
public final class Locker {
  private Locker() {}

  /** Hears of a source that could not be described. If it returns, the table stays unlocked. */
  @FunctionalInterface
  public interface Failures {
    /** {@code needsDeployment} says that the source reads one of the warehouse's own tables. */
    void undescribed(String table, boolean needsDeployment, SQLException cause) throws SQLException;
  }

  public static Lock lock(Model model, @Nullable Path overrides, Servers servers, Failures failures)
      throws SQLException {
    Map<String, Session> remote = new HashMap<>();
    try (Session local = servers.warehouse().open()) {
      local.execute("SET QUOTED_IDENTIFIER ON;");
      Model.Engine engine = local.isBabelfish() ? Model.Engine.BABELFISH : Model.Engine.SQLSERVER;
      Warehouse warehouse = new Warehouse(model.on(engine));
      Templates templates = new Templates(warehouse.settings(), new FileNames(), overrides);
      UnaryOperator<String> bind = binding(model, local);
      Map<String, Lock.Entry> tables = new HashMap<>();
      for (TableLoad load : warehouse.loads()) {
        String table = load.target().table().name();
        Inspection inspection = Inspection.of(load);
        String system = load.extract().systemName();
        try {
          if (load.extract().isRemote() && !remote.containsKey(system)) {
            remote.put(system, servers.sources().of(system).open());
          }
          Session session = load.extract().isRemote() ? remote.getOrDefault(system, local) : local;
          tables.put(
              table,
              entry(
                  inspection,
                  ask(session, bind.apply(templates.render("source/lock.sql.ftl", inspection)))));
        } catch (SQLException e) {
          failures.undescribed(table, inspection.needsDeployment(warehouse), e);
        }
      }
      String collation =
          local
              .query("SELECT " + warehouse.settings().dialect().defaultCollation() + ";")
              .get(0)
              .text(0);
      return new Lock(engine, collation, tables);
    } finally {
      remote.values().forEach(Session::close);
    }
  }

  /** The first environment whose databases are all on this server names the sources. */
  private static UnaryOperator<String> binding(Model model, Session local) throws SQLException {
    for (Environment environment : model.environments()) {
      boolean isHere = true;
      for (String database : environment.databases().values()) {
        isHere &= !local.query("SELECT DB_ID(" + SqlText.literal(database) + ");").get(0).isNull(0);
      }
      if (isHere) {
        return environment::bind;
      }
    }
    if (!model.boundSystems().isEmpty()) {
      throw new SQLException(
          "this server lacks a source database of each environment that was tried");
    }
    return UnaryOperator.identity();
  }

  private static List<Row> ask(Session session, String script) throws SQLException {
    try {
      return session.query(Batch.split(script).get(0).text());
    } finally {
      session.recover();
      session.tidy("DROP TABLE IF EXISTS #Described; DROP TABLE IF EXISTS #Probe1;");
    }
  }

  /** Reads the rows of {@code #Described}. */
  private static Lock.Entry entry(Inspection inspection, List<Row> described) {
    Map<String, SourceType> values = new HashMap<>();
    Map<Long, List<String>> keys = new HashMap<>();
    for (Row row : described) {
      if (row.isNull(0)) {
        keys.computeIfAbsent(row.number(6), index -> new ArrayList<>()).add(row.text(7));
      } else {
        values.put(inspection.values().get((int) row.number(0) - 1), type(row));
      }
    }
    return new Lock.Entry(
        Lock.sourceOf(inspection.extract().source()), values, List.copyOf(keys.values()));
  }

  private static SourceType type(Row row) {
    String name = row.isNull(1) ? "unknown" : SqlName.fold(row.text(1));
    SqlType type =
        Stream.of(SqlType.Base.values())
            .filter(base -> base.toString().equals(name) && !row.isNull(2))
            .map(base -> new SqlType(base, (int) row.number(2), (int) row.number(3)))
            .findFirst()
            .orElse(null);
    return new SourceType(name, type, row.number(4) == 1, row.isNull(5) ? null : row.text(5));
  }
}
