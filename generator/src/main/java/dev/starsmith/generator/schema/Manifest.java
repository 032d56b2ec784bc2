package dev.starsmith.generator.schema;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Check;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Period;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import dev.starsmith.runner.Plan;
import dev.starsmith.runner.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A model as the warehouse stores it: the model's own format in JSON, with one spelling for each
 * meaning, so that the reader reads it back and its hash says whether the model has changed.
 */
public record Manifest(String text, String hash) {

  public static Manifest of(Model model) {
    Map<String, Table> tables = new HashMap<>();
    model.tables().forEach(table -> tables.put(SqlName.fold(table.name()), table));
    JsonObject head = new JsonObject();
    put(head, "warehouse", model.warehouse());
    put(head, "schema", model.schema());
    put(head, "control_schema", model.controlSchema());
    put(head, "dml", model.dml());
    put(head, "target", model.target());
    put(
        head,
        "keep_undo",
        model.keepUndo().equals(Model.USUAL_KEEP_UNDO) ? null : model.keepUndo());
    put(head, "systems", named(model.systems(), SourceSystem::name, Manifest::system));
    ManifestOptions.ofModel(head, model);
    String start = head.toString();
    StringBuilder json = new StringBuilder(start.substring(0, start.length() - 1));
    for (String group : ManifestOptions.groups(model)) {
      json.append(",\n\"").append(group).append("\":{");
      String separator = "\n";
      for (Table table : model.tables()) {
        if (table.group().equals(group)) {
          JsonObject entry = new JsonObject();
          entry.add(table.name(), table(table, tables));
          String line = entry.toString();
          json.append(separator).append(line, 1, line.length() - 1);
          separator = ",\n";
        }
      }
      json.append('}');
    }
    String body = escaped(json.append('}'));
    String hash = Script.checksum(body);
    return new Manifest(
        "{\"format\":"
            + Plan.FORMAT_VERSION
            + ",\"hash\":\""
            + hash
            + "\",\"model\":\n"
            + body
            + "}\n",
        hash);
  }

  /** sqlcmd reads a dollar sign, and YAML refuses some characters that JSON takes. */
  private static String escaped(CharSequence json) {
    StringBuilder safe = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c == '$' || (c >= 0x7f && c <= 0x9f) || c >= 0xfeff) {
        safe.append("\\u%04x".formatted((int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  private static JsonObject system(SourceSystem system) {
    JsonObject json = new JsonObject();
    put(json, "database", system.database());
    put(json, "remote", system.isRemote());
    return json;
  }

  private static JsonObject table(Table table, Map<String, Table> tables) {
    JsonObject json = new JsonObject();
    boolean isFact = table.kind().isFact();
    put(json, "kind", isFact ? table.kind() : null);
    put(json, "table", table.object());
    put(json, "description", table.description());
    put(json, "external", table.kind() == Kind.EXTERNAL);
    put(json, "adopt", table.isAdopted());
    Calendar calendar = table.calendar();
    if (calendar != null) {
      JsonObject days = new JsonObject();
      put(days, "from", calendar.from());
      put(days, "to", calendar.to());
      put(days, "fiscal_year_start", calendar.fiscalStartMonth());
      put(json, "calendar", days);
    }
    Period period = table.period();
    if (period != null) {
      put(json, "period", period.unit());
      put(json, "offset", period.periodsBack() > 0 ? period.periodsBack() : period.timeBack());
    }
    if (table.source() != null) {
      put(json, "source", source(table.source()));
      rules(json, table, tables);
    }
    put(json, isFact ? "grain" : "key", table.keyColumns().stream().map(Column::name).toList());
    put(json, "scd", isFact || calendar != null ? null : table.scd().number());
    put(json, "unknown_key", table.unknownKey() == -1 ? null : table.unknownKey());
    put(json, "columns", named(table.columns(), Column::name, column -> column(column, table)));
    put(
        json,
        "references",
        named(table.references(), Reference::name, each -> reference(each, table, tables)));
    put(json, "lags", named(table.lags(), Lag::name, lag -> lag(lag, table)));
    JsonObject names = new JsonObject();
    table.names().forEach((role, name) -> put(names, Keywords.of(role), name));
    put(json, "names", names);
    physical(json, table.physical());
    ManifestOptions.ofTable(json, table);
    return json;
  }

  private static void rules(JsonObject json, Table table, Map<String, Table> tables) {
    LoadRules rules = table.rules();
    put(json, "deletes", rules.deletes() == LoadRules.Deletes.UNSTATED ? null : rules.deletes());
    put(json, "compare", rules.compare());
    put(json, "bad_rows", rules.badRows());
    put(json, "replace_by", rules.replaceBy().stream().map(name -> spelled(name, table)).toList());
    put(json, "first_load_batch", rules.firstLoadBatch() == 0 ? null : rules.firstLoadBatch());
    JsonObject hooks = new JsonObject();
    put(hooks, "before", rules.before());
    put(hooks, "after", rules.after());
    put(json, "hooks", hooks);
    put(json, "checks", named(rules.checks(), Check::name, check -> check(check, table)));
    put(json, "after", rules.loadsAfter().stream().map(name -> spelled(name, tables)).toList());
  }

  private static JsonObject check(Check check, Table table) {
    JsonObject json = new JsonObject();
    if (check.rule() instanceof Check.Never never) {
      put(json, "never", never.condition());
    } else if (check.rule() instanceof Check.Query query) {
      put(json, "query", query.select());
    } else if (check.rule() instanceof Check.Reconcile totals) {
      json.add(
          "reconcile",
          element(totals.columns().stream().map(name -> spelled(name, table)).toList()));
    } else {
      put(json, "max_changed", check.rule());
    }
    put(json, "severity", check.onlyWarns() ? "warn" : null);
    return json;
  }

  private static void physical(JsonObject json, Physical physical) {
    put(
        json,
        "storage",
        physical.storage() == Physical.Storage.ROWSTORE ? null : physical.storage());
    put(
        json,
        "compression",
        physical.compression() == Physical.Compression.NONE ? null : physical.compression());
    put(json, "filegroup", physical.filegroup());
    Physical.Partition partition = physical.partition();
    if (partition != null) {
      JsonObject parts = new JsonObject();
      put(parts, "scheme", partition.scheme());
      put(parts, "column", partition.column().text());
      put(json, "partition", parts);
    }
    put(json, "indexes", named(physical.indexes(), Physical.ExtraIndex::name, Manifest::index));
    put(json, "foreign_keys", physical.hasForeignKeys());
  }

  private static JsonObject index(Physical.ExtraIndex index) {
    JsonObject json = new JsonObject();
    put(json, "columns", index.columns().stream().map(Located::text).toList());
    put(json, "include", index.include().stream().map(Located::text).toList());
    return json;
  }

  private static JsonObject source(Source source) {
    JsonObject json = new JsonObject();
    put(json, "system", source.system() == null ? null : source.system().name());
    put(json, "table", source.table());
    put(json, "query", source.query());
    put(json, "where", source.where());
    JsonObject feed = new JsonObject();
    put(feed, Keywords.of(source.changes()), source.changeColumn());
    put(json, "changes", feed.isEmpty() ? source.changes() : feed);
    boolean looksBack =
        source.changes() == Source.Changes.WATERMARK || source.changes() == Source.Changes.TEMPORAL;
    put(json, "lookback", looksBack ? source.lookback() : null);
    if (source.changes() == Source.Changes.SEQUENCE) {
      put(json, "lookback", Long.toString(source.lookbackNumbers()));
    }
    put(json, "key", named(source.key(), part -> part.name().text(), Source.KeyColumn::type));
    put(json, "effective", source.effective());
    put(json, "time_zone", source.timeZone());
    put(json, "server_time_zone", source.serverTimeZone());
    put(json, "start_at", source.startAt());
    put(json, "tracks", named(source.tracks(), track -> track.table().toString(), Manifest::track));
    put(json, "row_security", source.acceptsHiddenRows() ? source.rowSecurity() : null);
    return json;
  }

  private static JsonObject track(Source.Track track) {
    JsonObject json = new JsonObject();
    put(json, "key", track.columns().stream().map(SqlName::text).toList());
    put(json, "keys", track.keys());
    return json;
  }

  private static Object column(Column column, Table table) {
    JsonObject json = new JsonObject();
    put(json, "type", column.type());
    boolean isImplied =
        column.source().equals(UserSql.column(column.name()))
            && column.aggregate() != Column.Aggregate.COUNT
            && table.calendar() == null;
    put(json, "from", isImplied ? null : column.from());
    put(json, "scd", column.scd() == table.scd() ? null : column.scd().number());
    put(json, "required", column.isRequired());
    put(json, "personal", column.isPersonal());
    put(json, "unknown", column.unknown());
    put(json, "collation", column.collation());
    put(json, "aggregate", column.aggregate());
    put(json, "description", column.description());
    ManifestOptions.ofColumn(json, column);
    return json.size() == 1 ? column.type() : json;
  }

  private static JsonObject reference(Reference reference, Table table, Map<String, Table> tables) {
    Table dimension =
        Objects.requireNonNull(tables.get(SqlName.fold(reference.dimension().text())));
    JsonObject json = new JsonObject();
    put(json, "dimension", dimension.name());
    put(json, "from", reference.reads(dimension));
    put(json, "as_of", reference.asOf() == null ? null : spelled(reference.asOf(), table));
    put(json, "column", reference.column());
    put(json, "scd", table.kind().isFact() ? null : reference.scd().number());
    put(json, "missing", reference.missingFrom(dimension));
    put(json, "required", reference.isRequired());
    put(json, "description", reference.description());
    ManifestOptions.ofReference(json, reference, table, dimension);
    return json;
  }

  private static JsonObject lag(Lag lag, Table table) {
    JsonObject json = new JsonObject();
    put(json, "from", spelled(lag.from(), table));
    put(json, "to", spelled(lag.to(), table));
    return json;
  }

  private static String spelled(Located column, Table table) {
    return table.column(column.text()).orElseThrow().name();
  }

  private static String spelled(Located table, Map<String, Table> tables) {
    Table named = tables.get(SqlName.fold(table.text()));
    return named == null ? table.text() : named.name();
  }

  private static <T> JsonObject named(
      List<T> items, Function<T, String> name, Function<T, @Nullable Object> value) {
    JsonObject json = new JsonObject();
    for (T item : items) {
      Object written = value.apply(item);
      json.add(name.apply(item), written == null ? null : element(written));
    }
    return json;
  }

  /** Adds a value, unless it is null, false or empty. */
  static void put(JsonObject json, String key, @Nullable Object value) {
    boolean isAbsent =
        Boolean.FALSE.equals(value)
            || (value instanceof List<?> list && list.isEmpty())
            || (value instanceof JsonObject object && object.isEmpty());
    if (value != null && !isAbsent) {
      json.add(key, element(value));
    }
  }

  private static JsonElement element(Object value) {
    if (value instanceof JsonElement element) {
      return element;
    }
    if (value instanceof List<?> list) {
      JsonArray array = new JsonArray();
      list.forEach(item -> array.add(element(item)));
      return array;
    }
    if (value instanceof Enum<?> keyword) {
      return new JsonPrimitive(Keywords.of(keyword));
    }
    return new JsonPrimitive(value instanceof UserSql sql ? sql.text() : value.toString());
  }
}
