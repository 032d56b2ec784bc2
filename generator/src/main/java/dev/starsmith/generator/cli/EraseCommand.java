package dev.starsmith.generator.cli;

import dev.starsmith.generator.model.Model;
import dev.starsmith.runner.jdbc.Literals;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "erase", description = "Clears a member's personal columns everywhere, for good.")
final class EraseCommand extends OperatorCommand {
  @Option(names = "--table", paramLabel = "TABLE", required = true, description = "The dimension.")
  private String table = "";

  @Option(
      names = "--key",
      paramLabel = "KEY",
      required = true,
      description = "The member's business key. Join the parts of one with ' | '.")
  private String key = "";

  @Option(names = "--dry-run", description = "Say what would be cleared, and change nothing.")
  private boolean dryRun;

  @Override
  Call procedure(Model model) {
    return new Call(
        "Erase",
        "%s, @BusinessKey = %s, @DryRun = %s"
            .formatted(tableName(model, table), Literals.of(key), Literals.of(dryRun)));
  }

  @Override
  void print(Rows rows, PrintWriter out) {
    super.print(rows, out);
    out.println(
        dryRun ? "This would erase " + key + ". Nothing has changed." : "Erased " + key + ".");
  }
}
