package dev.starsmith.generator.schema;

import static dev.starsmith.generator.schema.Manifest.put;

import com.google.gson.JsonObject;
import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Layout;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Table;
import java.util.List;

/**
 * The keys that a manifest has only where the model uses them, so that other models keep their
 * hash.
 */
final class ManifestOptions {
  private ManifestOptions() {}

  static List<String> groups(Model model) {
    return model.tables().stream().anyMatch(table -> table.layout().isStaging())
        ? List.of("dimensions", "facts", "staging")
        : List.of("dimensions", "facts");
  }

  static void ofModel(JsonObject json, Model model) {
    model.tables().stream()
        .map(table -> table.layout().endOfTime())
        .filter(end -> !end.equals(Layout.USUAL_END))
        .findFirst()
        .ifPresent(end -> put(json, "end_of_time", end));
  }

  static void ofTable(JsonObject json, Table table) {
    Layout layout = table.layout();
    put(json, "durable_key", layout.hasDurableKey());
    put(json, "clock", layout.clock());
    put(json, "junk", table.kind() == Kind.JUNK);
    if (table.kind().isGenerated()) {
      json.remove("key");
      json.remove("scd");
    }
    Calendar calendar = table.calendar();
    if (calendar != null) {
      JsonObject days = json.getAsJsonObject("calendar");
      put(days, "key", calendar.isKeyedByDate() ? "date" : null);
      put(
          days,
          "date_column",
          calendar.dateColumn().equals(Calendar.COLUMNS.get(0)) ? null : calendar.dateColumn());
      put(days, "standard_columns", calendar.hasStandardColumns() ? null : "false");
    }
    Layout.Surrogate surrogate = layout.surrogate();
    if (surrogate != null) {
      JsonObject parts = new JsonObject();
      put(parts, "type", surrogate.type());
      put(parts, "sequence", surrogate.sequence());
      put(json, "surrogate", parts);
    }
    JsonObject types = new JsonObject();
    layout.types().forEach((role, type) -> put(types, Keywords.of(role), type));
    put(json, "types", types);
    put(json, "without", layout.without().stream().sorted().toList());
  }

  static void ofColumn(JsonObject json, Column column) {
    if (column.opaque() != null) {
      put(json, "type", column.opaque());
      put(json, "from", column.source());
    }
    put(json, "adopted_from", column.adoptedFrom());
  }

  static void ofReference(JsonObject json, Reference reference, Table table, Table dimension) {
    if (!reference.by().isEmpty()) {
      put(json, "by", reference.matched(dimension).stream().map(Column::name).toList());
    }
    JsonObject value = new JsonObject();
    put(value, "from", reference.asOfValue());
    put(json, "as_of", value);
    put(json, "nullable", reference.isNullable());
    put(json, "cascade", reference.cascades() && !table.kind().isFact());
  }
}
