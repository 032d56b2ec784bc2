package dev.starsmith.generator.cli;

import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.read.Diagnostics;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "validate", description = "Checks a model, and reports every mistake in it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ValidateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ModelOptions model;

  @Override
  public Integer call() {
    Diagnostics diagnostics = new Diagnostics();
    Model checked = Compiler.plan(model.input(), diagnostics).model();
    diagnostics.toString().lines().forEach(spec.commandLine().getErr()::println);
    long facts = checked.tables().stream().filter(table -> table.kind().isFact()).count();
    spec.commandLine()
        .getOut()
        .println(
            model.file
                + " is valid: "
                + (checked.tables().size() - facts)
                + " dimension(s), "
                + facts
                + " fact(s).");
    return 0;
  }
}
