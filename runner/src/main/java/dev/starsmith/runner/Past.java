package dev.starsmith.runner;

import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.Row;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model that a warehouse has had.
 *
 * @param changes what the migration away from it recorded
 */
public record Past(String manifest, List<Change> changes) {

  /** A row of the Lineage table. */
  public record Change(
      String table, String kind, String name, String event, @Nullable String newName) {}

  /** The models up to a manifest, oldest first. */
  public static List<Past> read(Session session, String controlSchema, long lastId)
      throws SQLException {
    String lineage = controlSchema + ".[Lineage]";
    List<Row> changes =
        session.query("SELECT OBJECT_ID(" + Literals.of(lineage) + ");").get(0).isNull(0)
            ? List.of()
            : session.query(
                "SELECT ManifestId, TableName, Kind, Name, Event, NewName FROM %s ORDER BY LineageId;"
                    .formatted(lineage));
    String models =
        "SELECT ManifestId, Model FROM %s.[Manifest] WHERE ManifestId <= %s ORDER BY ManifestId;";
    return session.query(models.formatted(controlSchema, lastId)).stream()
        .map(
            model ->
                new Past(
                    model.text(1),
                    changes.stream()
                        .filter(row -> row.number(0) == model.number(0))
                        .map(Past::change)
                        .toList()))
        .toList();
  }

  private static Change change(Row row) {
    return new Change(
        row.text(1), row.text(2), row.text(3), row.text(4), (String) row.values().get(5));
  }
}
