package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.doctor.Doctor;
import dev.starsmith.generator.doctor.Finding;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.runner.Servers;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.ServerErrors;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "doctor",
    sortOptions = false,
    description =
        "Checks a server, its sources and this login against a model, and changes nothing.")
final class DoctorCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description = "The environment whose source databases are checked.")
  private String environment = Environment.DEFAULT;

  @Override
  public Integer call() {
    Warehouse warehouse = Compiler.plan(model.input(), new Diagnostics());
    Endpoint server =
        connection
            .endpoint("the warehouse", System.getenv())
            .orElseThrow(
                () -> new ParameterException(spec.commandLine(), ConnectionOptions.MISSING));
    try {
      return print(
          Doctor.examine(
              warehouse,
              environmentOf(warehouse.model()),
              model.templates,
              Servers.of(server, System.getenv())));
    } catch (SQLException e) {
      spec.commandLine().getErr().println("error: " + ServerErrors.message(e));
      return 1;
    }
  }

  private Environment environmentOf(Model checked) {
    List<Environment> all =
        checked.environments().isEmpty() ? List.of(Doctor.UNBOUND) : checked.environments();
    return all.stream()
        .filter(each -> each.name().equalsIgnoreCase(environment))
        .findFirst()
        .orElseThrow(
            () ->
                new ParameterException(
                    spec.commandLine(),
                    "Give --env, with one of: "
                        + all.stream().map(Environment::name).collect(Collectors.joining(", "))
                        + "."));
  }

  private int print(List<Finding> findings) {
    PrintWriter out = spec.commandLine().getOut();
    String place = "";
    for (Finding finding : findings) {
      if (!finding.place().equals(place)) {
        place = finding.place();
        out.println(place);
      }
      out.printf(
          "  %-5s %s%n",
          finding.level() == Finding.Level.OK ? "ok" : finding.level(), finding.text());
      if (!finding.cure().isEmpty()) {
        out.println("        " + finding.cure());
      }
    }
    long failures = findings.stream().filter(each -> each.level() == Finding.Level.FAIL).count();
    long warnings = findings.stream().filter(each -> each.level() == Finding.Level.WARN).count();
    out.printf("%s failure(s), %s warning(s).%n", failures, warnings);
    return failures == 0 ? 0 : 1;
  }
}
