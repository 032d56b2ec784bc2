package dev.starsmith.generator.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.schema.Manifest;
import dev.starsmith.generator.sql.ErrorNumber;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that calls one procedure of a deployed warehouse, and prints its rows. */
abstract class OperatorCommand implements Callable<Integer> {

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ModelOptions options = new ModelOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(names = "--json", description = "Print the result as one JSON object.")
  private boolean json;

  /** A procedure in the control schema, and its arguments as T-SQL. */
  record Call(String procedure, String arguments) {}

  abstract Call procedure(Model model);

  /** Prints the rows for a person. */
  void print(Rows rows, PrintWriter out) {
    rows.table().lines().forEach(out::println);
  }

  boolean isWell(Rows rows) {
    return true;
  }

  /** Whether a warehouse that was deployed from another model fails the command. */
  boolean needsSameModel() {
    return false;
  }

  @Override
  public final Integer call() {
    Endpoint warehouse =
        connection
            .endpoint("the warehouse", System.getenv())
            .orElseThrow(() -> badCall(ConnectionOptions.MISSING));
    Model model;
    try {
      model = Compiler.check(options.input(), new Diagnostics());
    } catch (ModelException e) {
      printJson("", 2, new JsonArray(), e.getMessage());
      throw e;
    }
    Call call = procedure(model);
    try (Session session = warehouse.open()) {
      return execute(model, call, session);
    } catch (SQLException e) {
      return fail(
          model,
          e.getErrorCode() == ErrorNumber.BAD_ARGUMENT.number() ? 2 : 1,
          ServerErrors.message(e));
    }
  }

  private int execute(Model model, Call call, Session session) throws SQLException {
    String control = Literals.name(model.controlSchema());
    String procedure = control + "." + Literals.name(call.procedure());
    if (session.query("SELECT OBJECT_ID(" + Literals.of(procedure) + ");").get(0).isNull(0)) {
      return fail(
          model,
          1,
          "This database has no %s.%s, or this user may not see it. Deploy the warehouse first."
              .formatted(model.controlSchema(), call.procedure()));
    }
    List<Row> deployed =
        session.query(
            "SELECT TOP (1) ModelHash FROM " + control + ".[Manifest] ORDER BY ManifestId DESC;");
    boolean isSame =
        !deployed.isEmpty() && deployed.get(0).text(0).equals(Manifest.of(model).hash());
    Rows rows = new Rows(session.tables("EXEC " + procedure + " " + call.arguments() + ";").get(0));
    String warning =
        isSame ? null : "The warehouse was deployed from another version of the model.";
    int exitCode = isWell(rows) && (isSame || !needsSameModel()) ? 0 : 1;
    if (!json) {
      print(rows, spec.commandLine().getOut());
    }
    if (warning != null) {
      spec.commandLine().getErr().println(warning);
    }
    printJson(model.warehouse(), exitCode, rows.json(), needsSameModel() ? warning : null);
    return exitCode;
  }

  private int fail(Model model, int exitCode, String message) {
    spec.commandLine().getErr().println("error: " + message);
    printJson(model.warehouse(), exitCode, new JsonArray(), message);
    return exitCode;
  }

  private void printJson(String warehouse, int exitCode, JsonArray rows, @Nullable String error) {
    if (json) {
      JsonObject result = new JsonObject();
      result.addProperty("warehouse", warehouse);
      result.addProperty("exitCode", exitCode);
      result.add("rows", rows);
      result.addProperty("error", error);
      spec.commandLine().getOut().println(result);
    }
  }

  /** The {@code @TableName} for a name in the model. The warehouse judges any other name. */
  static String tableName(Model model, @Nullable String given) {
    String id =
        model.tables().stream()
            .filter(
                table ->
                    table.name().equalsIgnoreCase(given)
                        || table.id().equalsIgnoreCase(given)
                        || table.object().plain().equalsIgnoreCase(given))
            .map(Table::id)
            .findFirst()
            .orElse(given);
    return "@TableName = " + Literals.of(id);
  }

  ParameterException badCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
