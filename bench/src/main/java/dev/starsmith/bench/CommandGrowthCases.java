package dev.starsmith.bench;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.sql.SqlName;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Each command on a model, and on one ten times the size. Whole processes include their start-up.
 */
record CommandGrowthCases(Engine engine, Report report) {
  private static final int OFFLINE_TABLES = 500;
  private static final int DEPLOYED_TABLES = 20;

  void run() throws Exception {
    Map<String, String> commands = new LinkedHashMap<>();
    commands.put("validate", "validate model.yaml");
    commands.put("generate", "generate model.yaml");
    commands.put("generate-check", "generate model.yaml --check");
    commands.put("migrate", "migrate wider.yaml --from model.yaml");
    commands.put("import", "import sources.sql --out draft.yaml");
    if (report.wants("growth-command")) {
      try (Scratch small = offline(OFFLINE_TABLES);
          Scratch large = offline(OFFLINE_TABLES * 10)) {
        for (Map.Entry<String, String> command : commands.entrySet()) {
          String[] line =
              Stream.concat(Stream.of(Scratch.STARSMITH), Stream.of(command.getValue().split(" ")))
                  .toArray(String[]::new);
          report.ratio("growth-command-" + command.getKey(), large.time(line), small.time(line));
        }
      }
    }
    if (report.wants("growth-tables")) {
      Map<String, Double> small = deployed(DEPLOYED_TABLES);
      deployed(DEPLOYED_TABLES * 10)
          .forEach(
              (name, time) ->
                  report.ratio("growth-tables-" + name, time, small.getOrDefault(name, 0.0)));
    }
  }

  private static Scratch offline(int tables) throws IOException {
    Scratch scratch = new Scratch();
    scratch.write("model.yaml", Scratch.model(tables, Scratch.COLUMNS));
    scratch.write("wider.yaml", Scratch.model(tables, Scratch.COLUMNS + 1));
    scratch.write("sources.sql", Scratch.sources(tables));
    return scratch;
  }

  private Map<String, Double> deployed(int tables) throws Exception {
    try (Lab lab = new Lab(engine, 1)) {
      lab.sql(Scratch.sources(tables));
      lab.model(Scratch.model(tables, Scratch.COLUMNS));
      Map<String, Double> times = new LinkedHashMap<>();
      times.put("deploy", Report.seconds(lab::load));
      times.put("runner", Report.seconds(lab::load));
      for (String procedure : List.of("LoadAll", "Status", "Audit")) {
        times.put(
            SqlName.fold(procedure), Report.seconds(() -> lab.sql("EXEC etl." + procedure + ";")));
      }
      return times;
    }
  }
}
