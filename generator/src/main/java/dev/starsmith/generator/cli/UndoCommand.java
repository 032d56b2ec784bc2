package dev.starsmith.generator.cli;

import dev.starsmith.generator.model.Model;
import dev.starsmith.runner.jdbc.Literals;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "undo", description = "Takes back the last run that wrote anything.")
final class UndoCommand extends OperatorCommand {
  @Option(names = "--run", paramLabel = "N", description = "Take back run N and all later ones.")
  private @Nullable Long run;

  @Option(
      names = "--skip-changes",
      description = "Drop the changes that the feeds hold. The next load reads in full.")
  private boolean skipChanges;

  @Option(names = "--dry-run", description = "Say what would be undone, and change nothing.")
  private boolean dryRun;

  @Override
  Call procedure(Model model) {
    return new Call(
        "Undo",
        "@RunId = %s, @SkipChanges = %s, @DryRun = %s"
            .formatted(run == null ? "NULL" : run, Literals.of(skipChanges), Literals.of(dryRun)));
  }

  @Override
  void print(Rows rows, PrintWriter out) {
    rows.lines(rows.all(), "TableName", "RowsRemoved", "RowsRestored", "Note")
        .forEach(out::println);
    String first = rows.text(rows.all().get(0), "FirstRunId");
    String last = rows.text(rows.all().get(0), "LastRunId");
    String runs = first.equals(last) ? "run " + first : "runs " + first + " to " + last;
    out.println(
        dryRun ? "This would undo " + runs + ". Nothing has changed." : "Undid " + runs + ".");
  }
}
