package dev.starsmith.generator.scenario;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.CompiledScripts;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Node;
import dev.starsmith.generator.scenario.Outcome.Status;
import dev.starsmith.runner.Reporter;
import dev.starsmith.runner.Run;
import dev.starsmith.runner.RunOptions;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.ScriptException;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import dev.starsmith.runner.jdbc.Table;
import dev.starsmith.sandbox.UnsupportedSqlException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Plays the steps of one scenario in its workspace, until one fails. */
final class Playback {

  private final Scenario scenario;
  private final Workspace workspace;
  private final List<String> sets;
  private final boolean locks;
  private final Consumer<Map<String, String>> generated;
  private final ChangeCapture capture;
  private final StandIns standIns = new StandIns();

  private @Nullable ModelInput model;
  private @Nullable Compilation compiled;
  private @Nullable Compilation deployed;

  /** Why the model does not compile, and whether a load has failed with that. */
  private String modelError = "";

  private boolean modelErrorSeen = true;

  Playback(
      Scenario scenario,
      Workspace workspace,
      List<String> sets,
      boolean locks,
      Consumer<Map<String, String>> generated) {
    this.scenario = scenario;
    this.workspace = workspace;
    this.sets = sets;
    this.locks = locks;
    this.generated = generated;
    capture = new ChangeCapture(workspace);
  }

  Outcome play(List<ScenarioCheck> checks) {
    String place = "";
    try {
      for (Step step : scenario.steps()) {
        place = step.span().file() + ":" + step.span().line() + ": ";
        play(step);
      }
      place = "";
      requireModelErrorSeen();
      for (ScenarioCheck check : checks) {
        if (deployed != null && scenario.isChecked()) {
          check.verify(deployed, workspace);
        }
      }
      return new Outcome(Status.PASSED, "");
    } catch (ScenarioFailure e) {
      return new Outcome(Status.FAILED, place + e.getMessage());
    } catch (SQLException e) {
      return isUnsupported(e)
          ? new Outcome(Status.UNSUPPORTED, place + ServerErrors.describe(e, Engine::locate))
          : new Outcome(Status.FAILED, describe(place, e));
    }
  }

  private static String describe(String place, SQLException error) {
    String message = ServerErrors.describe(error, Engine::locate);
    return error instanceof ScriptException ? message : place + message;
  }

  private void play(Step step) throws SQLException, ScenarioFailure {
    if (step instanceof Step.Model next) {
      requireModelErrorSeen();
      model = next.input().with(sets).withLock(null);
      compile();
    } else if (step instanceof Step.Given given) {
      standIns.add(given);
      compile();
    } else if (step instanceof Step.Sql sql) {
      sql(sql);
    } else if (step instanceof Step.Insert insert) {
      new CsvFile(insert.file()).insertInto(workspace.session(), insert.table());
    } else if (step instanceof Step.Load load) {
      load(load);
    } else if (step instanceof Step.Expect expect) {
      expect(expect);
    } else if (((Step.Capture) step).cleanUp()) {
      capture.cleanUp();
    } else {
      capture.catchUp();
    }
  }

  private void compile() throws SQLException, ScenarioFailure {
    if (model == null) {
      return;
    }
    try {
      compiled = Compiler.compile(standIns.applyTo(model));
      modelErrorSeen = true;
    } catch (ModelException e) {
      compiled = null;
      modelError = String.valueOf(e.getMessage());
      modelErrorSeen = false;
      return;
    }
    generated.accept(compiled.files());
    standIns.fill(workspace.session(), compiled);
  }

  private void requireModelErrorSeen() throws ScenarioFailure {
    if (!modelErrorSeen) {
      throw new ScenarioFailure("a model does not compile, and no load follows it:\n" + modelError);
    }
  }

  private void sql(Step.Sql step) throws SQLException, ScenarioFailure {
    try {
      script(step.script(), Session.DISCARD);
    } catch (SQLException e) {
      if (step.fails().isEmpty() || isUnsupported(e)) {
        throw e;
      }
      workspace.session().recover();
      judge("script", step.fails(), ServerErrors.message(e));
      return;
    }
    judge("script", step.fails(), null);
  }

  private void load(Step.Load step) throws SQLException, ScenarioFailure {
    if (compiled == null) {
      modelErrorSeen = true;
      judge("load", step.fails(), modelError);
      return;
    }
    if (locks && model != null) {
      try {
        compiled = Compiler.compile(workspace.locked(standIns.applyTo(model), scenario.systems()));
        generated.accept(compiled.files());
      } catch (ModelException e) {
        judge("load", step.fails(), String.valueOf(e.getMessage()));
        return;
      }
    }
    if (step.capture()) {
      capture.catchUp();
    }
    RunResult result =
        new Run(
                compiled.plan(),
                new CompiledScripts(compiled, generated),
                workspace.servers(scenario.systems()),
                RunOptions.parse(step.arguments().toArray(String[]::new)),
                Reporter.SILENT)
            .execute();
    if (result.causes().stream().anyMatch(Playback::isUnsupported)) {
      throw new UnsupportedSqlException(result.failures());
    }
    if (result.clock() != null) {
      deployed = compiled;
    }
    judge("load", step.fails(), result.exitCode() == 0 ? null : result.failures());
  }

  private void expect(Step.Expect step) throws SQLException, ScenarioFailure {
    List<Table> results = new ArrayList<>();
    script(step.query(), (index, rows) -> results.add(Table.read(rows)));
    if (results.size() != 1) {
      throw new ScenarioFailure("the query returned " + results.size() + " result sets, not one");
    }
    Optional<String> difference = RowDiff.between(step.rows(), results.get(0));
    if (difference.isPresent()) {
      throw new ScenarioFailure(difference.get());
    }
  }

  private void script(Node.Scalar sql, Session.Results results) throws SQLException {
    Span span = sql.span();
    String written = span.sourceLine();
    boolean block =
        span.column() <= written.length() && "|>".indexOf(written.charAt(span.column() - 1)) >= 0;
    int firstLine = span.line() + (block ? 1 : 0);
    workspace.script(span.file(), firstLine, sql.text(), results);
  }

  private static void judge(String what, List<String> words, @Nullable String failure)
      throws ScenarioFailure {
    if (failure == null) {
      if (!words.isEmpty()) {
        throw new ScenarioFailure("the " + what + " succeeded, but must fail with " + words);
      }
    } else if (words.isEmpty()) {
      throw new ScenarioFailure("the " + what + " failed:\n" + failure);
    } else {
      String message = failure.toLowerCase(Locale.ROOT);
      List<String> missing =
          words.stream().filter(word -> !message.contains(word.toLowerCase(Locale.ROOT))).toList();
      if (!missing.isEmpty()) {
        throw new ScenarioFailure(
            "the " + what + " failed without " + missing + " in its message:\n" + failure);
      }
    }
  }

  private static boolean isUnsupported(Exception error) {
    return ServerErrors.cause(error, UnsupportedSqlException.class).isPresent();
  }
}
