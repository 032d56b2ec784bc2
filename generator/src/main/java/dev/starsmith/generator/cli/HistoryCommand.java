package dev.starsmith.generator.cli;

import dev.starsmith.generator.model.Model;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "history", description = "Lists runs, and whether each can still be undone.")
final class HistoryCommand extends OperatorCommand {
  @Option(names = "--top", paramLabel = "N", description = "List the newest N (default: 20).")
  private int top = 20;

  @Option(names = "--tables", description = "List each table of a run on a line of its own.")
  private boolean tables;

  @Option(
      names = "--since",
      paramLabel = "RUN",
      description = "Instead, show a sample of what this run and later ones changed.")
  private @Nullable Long since;

  @Override
  Call procedure(Model model) {
    if (since != null) {
      return new Call("ShowChanges", "@RunId = " + since);
    }
    if (top < 1) {
      throw badCall("--top must be 1 or more.");
    }
    return new Call("History", "@Top = " + top + ", @ByTable = " + (tables ? 1 : 0));
  }

  @Override
  void print(Rows rows, PrintWriter out) {
    if (since != null) {
      super.print(rows, out);
      return;
    }
    if (rows.all().isEmpty()) {
      out.println("Nothing has run.");
      return;
    }
    rows.lines(
            rows.all(),
            "RunId",
            "Clock",
            "Kind",
            tables ? "TableName" : "Tables",
            "Status",
            "Inserted",
            "Updated",
            "Versioned",
            "Deleted",
            "Rejected",
            "Undo")
        .forEach(out::println);
    for (var row : rows.all()) {
      if (!rows.text(row, "Checks").equals("-")) {
        out.println("Run " + rows.text(row, "RunId") + ": " + rows.text(row, "Checks"));
      }
    }
  }
}
