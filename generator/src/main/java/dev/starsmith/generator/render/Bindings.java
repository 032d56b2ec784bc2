package dev.starsmith.generator.render;

import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.sql.ErrorNumber;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where environments name the source databases, a batch that reads one has a stand-in for it. Such
 * a batch runs as dynamic SQL, with the name that the warehouse has been bound to.
 */
final class Bindings {
  static final String QUOTED =
      "-- Quoted, so that it gets the names of this environment's source databases.";

  /** Leaves room for the doubled quotes. */
  private static final int WIDTH = 92;

  private final List<String> standIns;
  private final SqlName control;

  Bindings(Model model) {
    this.standIns =
        model.boundSystems().stream().map(SourceSystem::database).filter(Objects::nonNull).toList();
    this.control = new SqlName(model.controlSchema());
  }

  /** Finished batches, in none of which a stand-in is left to reach the server. */
  String bound(String batches) {
    if (standIns.stream().noneMatch(batches::contains)) {
      return batches;
    }
    return Pattern.compile("(?<=\nGO\n)")
        .splitAsStream(batches)
        .map(this::batch)
        .collect(Collectors.joining());
  }

  private String batch(String text) {
    List<String> used = standIns.stream().filter(text::contains).toList();
    if (used.isEmpty() || text.contains(QUOTED) || !text.endsWith("\nGO\n")) {
      return text;
    }
    String body = Lines.wrapped(text.substring(0, text.length() - "GO\n".length()), WIDTH);
    StringBuilder batch = new StringBuilder(QUOTED);
    batch
        .append("\nDECLARE @Bound nvarchar(max) = CAST(N'' AS nvarchar(max)) +\n")
        .append(Batches.quote(body))
        .append(";\n");
    for (String standIn : used) {
      batch.append(
          "SET @Bound = REPLACE(@Bound, N'%s',\n    (SELECT DatabaseName FROM %s.[Binding] WHERE StandIn = N'%s'));\n"
              .formatted(standIn, control, standIn));
    }
    return batch
        .append("IF @Bound IS NULL THROW ")
        .append(ErrorNumber.NOT_BOUND.number())
        .append(", N'Run a script of environments/ first.', 1;\nEXEC (@Bound);\nGO\n")
        .toString();
  }
}
