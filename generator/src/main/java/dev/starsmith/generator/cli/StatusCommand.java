package dev.starsmith.generator.cli;

import dev.starsmith.generator.model.Model;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Shows how each table's loads stand. Exits 1 if one needs attention.")
final class StatusCommand extends OperatorCommand {
  private static final List<String> COUNTS = List.of("Inserted", "Updated", "Versioned", "Deleted");

  @Option(
      names = "--max-age",
      paramLabel = "MINUTES",
      description = "A last success older than this needs attention.")
  private @Nullable Integer maxAge;

  @Option(
      names = "--cdc-retention",
      paramLabel = "MINUTES",
      description = "CDC's retention, for a user who may not read the cleanup job.")
  private @Nullable Integer retention;

  @Override
  Call procedure(Model model) {
    return new Call(
        "Status",
        "@MaxAgeMinutes = "
            + Literals.of(maxAge)
            + ", @CdcRetentionMinutes = "
            + Literals.of(retention));
  }

  @Override
  boolean needsSameModel() {
    return true;
  }

  @Override
  boolean isWell(Rows rows) {
    return rows.all().stream().allMatch(row -> rows.value(row, "Attention") == null);
  }

  @Override
  void print(Rows rows, PrintWriter out) {
    List<String> heads = new ArrayList<>(List.of("Table", "Last success (UTC)"));
    heads.addAll(COUNTS);
    heads.addAll(List.of("Rejects", "Position", "CDC left", "Last failure (UTC)"));
    Rows.aligned(heads, rows.all().stream().map(row -> cells(rows, row)).toList())
        .forEach(out::println);
    out.println();
    for (Row row : rows.all()) {
      if (rows.value(row, "Attention") != null) {
        out.println(rows.text(row, "TableName") + ": " + rows.text(row, "Attention") + ".");
      }
      if (rows.text(row, "LastStatus").equals("failed")) {
        out.println("    " + rows.text(row, "LastError"));
      } else if (rows.value(row, "Checks") != null) {
        out.println(rows.text(row, "TableName") + ": " + rows.text(row, "Checks") + ".");
      }
    }
    if (isWell(rows)) {
      out.println("No table needs attention.");
    }
  }

  private static List<String> cells(Rows rows, Row row) {
    List<String> cells = new ArrayList<>();
    cells.add(rows.text(row, "TableName"));
    cells.add(rows.text(row, "LastSuccessAt"));
    COUNTS.forEach(count -> cells.add(rows.text(row, "Rows" + count)));
    cells.add(rows.text(row, "OpenRejects"));
    String position =
        Stream.of("MarkLsn", "MarkNumber")
            .filter(mark -> rows.value(row, mark) != null)
            .findFirst()
            .orElse("MarkTime");
    cells.add(rows.text(row, position));
    cells.add(
        rows.value(row, "CdcMinutesLeft") instanceof Number left
            ? left.longValue() / 60 + " h"
            : "-");
    cells.add(rows.text(row, "LastFailureAt"));
    return cells;
  }
}
