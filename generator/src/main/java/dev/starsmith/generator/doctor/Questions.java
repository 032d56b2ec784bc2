package dev.starsmith.generator.doctor;

import dev.starsmith.generator.emit.SourceSetUp;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.render.FileNames;
import dev.starsmith.generator.render.Templates;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The T-SQL that the doctor sends. */
public final class Questions {
  private final Warehouse warehouse;
  private final Templates templates;
  private final Environment environment;

  /** The environment names the databases of the systems that are bound. */
  public Questions(Warehouse warehouse, Environment environment, @Nullable Path overrides) {
    this.environment = environment;
    this.warehouse = warehouse;
    this.templates = new Templates(warehouse.settings(), new FileNames(), overrides);
  }

  /** Every question that this model can give rise to, by a name. */
  public Map<String, String> all() {
    Map<String, String> all = new LinkedHashMap<>();
    for (String name : List.of("server", "rights", "manifest", "agent", "capture")) {
      all.put("doctor/" + name + ".sql", about(name, warehouse));
    }
    warehouse
        .extractsBySystem()
        .forEach(
            (system, extracts) ->
                all.put(
                    "doctor/objects/" + system + ".sql",
                    about("objects", new SourceSetUp(warehouse, extracts))));
    for (TableLoad load : warehouse.loads()) {
      for (String name : List.of("feed", "indexes")) {
        all.put(
            "doctor/" + name + "/" + load.target().table().id() + ".sql",
            about(name, load.extract()));
      }
    }
    return all;
  }

  String about(String name, Object context) {
    return environment.bind(templates.render("doctor/" + name + ".sql.ftl", context));
  }
}
