package dev.starsmith.generator.life;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes scenario steps in a workspace, and writes them down. */
final class Stage {

  private final Workspace workspace;
  private final ChangeCapture capture;
  private final boolean locks;
  private final List<String> sets;
  private final List<String> steps = new ArrayList<>();
  private String model = "";
  private @Nullable Compilation compiled;

  Stage(Workspace workspace, Design design) {
    this.workspace = workspace;
    capture = new ChangeCapture(workspace);
    locks = design.has(Trait.LOCK);
    sets = List.of("dml=" + design.get(Trait.DML));
  }

  static ModelInput input(String model) {
    return ModelInput.ofNode(Yaml.parse("life", model, new Diagnostics()).orElseThrow());
  }

  void sql(String script) throws SQLException {
    steps.add("sql: |\n" + script.indent(2));
    workspace.script("life", script);
  }

  void cleanUpCapture() throws SQLException {
    steps.add("cdc: cleanup");
    capture.cleanUp();
  }

  RunResult load(Design design, String clock, Collection<String> flags) throws SQLException {
    return load(ModelText.of(design), clock, flags);
  }

  /** A run of a model. The clock is a time or "now". */
  RunResult load(String text, String clock, Collection<String> flags) throws SQLException {
    if (compiled == null || !text.equals(model)) {
      model = text;
      steps.add("model:\n" + text.indent(2));
      ModelInput input = input(text).with(sets);
      compiled = Compiler.compile(locks ? workspace.locked(input, Map.of()) : input);
    }
    steps.add("load: " + clock + (flags.isEmpty() ? "" : "\nwith: " + flags));
    capture.catchUp();
    Stream<String> options = Stream.concat(Stream.of("at=" + clock, "migrate"), flags.stream());
    return workspace.run(compiled, options.map(option -> "--" + option).toArray(String[]::new));
  }

  /** Writes down that the last load was right to fail. */
  void failedWith(String words) {
    steps.add(steps.remove(steps.size() - 1) + "\nfails: [" + words + "]");
  }

  List<List<@Nullable String>> query(String query) throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (Row row : workspace.session().query(query)) {
      List<@Nullable String> cells = new ArrayList<>();
      row.values().forEach(value -> cells.add(value == null ? null : Literals.plain(value)));
      rows.add(cells);
    }
    return rows;
  }

  /** Only an expectation that fails is written down. */
  void expect(String rule, String query, List<List<@Nullable String>> rows)
      throws SQLException, Violation {
    List<List<@Nullable String>> actual = query(query);
    if (!actual.equals(rows)) {
      steps.add("expect: |\n" + query.indent(2) + "rows: " + rows);
      throw new Violation(rule, "expected " + rows + ", found " + actual);
    }
  }

  Finding finding(Violation violation) {
    StringBuilder text = new StringBuilder();
    text.append("# starsmith test FILE --set " + sets.get(0) + (locks ? " --lock\n" : "\n"));
    text.append("scenario: " + violation.rule + "\nsteps:\n");
    steps.forEach(step -> text.append("  - ").append(step.indent(4).substring(4)));
    return new Finding(violation.rule, String.valueOf(violation.getMessage()), text.toString());
  }
}
