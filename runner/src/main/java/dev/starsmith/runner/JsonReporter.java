package dev.starsmith.runner;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.starsmith.runner.jdbc.Literals;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Locale;

/** Prints the result as one JSON object, and hands everything else to a log for people. */
public record JsonReporter(PrintWriter out, Reporter log) implements Reporter {

  @Override
  public void note(String text) {
    log.note(text);
  }

  @Override
  public void progress(String subject, String text) {
    log.progress(subject, text);
  }

  @Override
  public void table(TableResult result) {
    log.table(result);
  }

  @Override
  public void finished(RunResult result) {
    log.finished(result);
    JsonObject json = new JsonObject();
    json.addProperty("warehouse", result.warehouse());
    json.addProperty("exitCode", result.exitCode());
    json.addProperty("dryRun", result.dryRun());
    json.addProperty("preview", result.preview());
    json.addProperty("clock", result.clock() == null ? null : Literals.plain(result.clock()) + "Z");
    JsonArray scripts = new JsonArray();
    result.scripts().forEach(scripts::add);
    json.add("scripts", scripts);
    JsonArray tables = new JsonArray();
    result.tables().forEach(table -> tables.add(json(table)));
    json.add("tables", tables);
    json.addProperty("error", result.error());
    out.println(ascii(json.toString()));
    out.flush();
  }

  private static JsonObject json(TableResult table) {
    JsonObject json = new JsonObject();
    json.addProperty("name", table.load().name());
    json.addProperty("table", table.load().table());
    json.addProperty("status", table.status().name().toLowerCase(Locale.ROOT));
    json.addProperty("inserted", table.counts().inserted());
    json.addProperty("updated", table.counts().updated());
    json.addProperty("versioned", table.counts().versioned());
    json.addProperty("deleted", table.counts().deleted());
    json.addProperty("rejected", table.counts().rejected());
    json.addProperty("seconds", table.time().toMillis() / 1000.0);
    json.addProperty("message", table.message());
    json.addProperty(
        "errorNumber",
        table.cause() instanceof SQLException e && e.getErrorCode() > 0 ? e.getErrorCode() : null);
    JsonArray sample = new JsonArray();
    table.sample().forEach(change -> sample.add(json(change)));
    json.add("sample", sample);
    return json;
  }

  private static JsonObject json(TableResult.Change change) {
    JsonObject json = new JsonObject();
    json.addProperty("key", change.key());
    json.addProperty("change", change.change());
    json.addProperty("column", change.column());
    json.addProperty("old", change.before());
    json.addProperty("new", change.after());
    return json;
  }

  /** Escapes keep names intact under a scheduler whose locale cannot encode them. */
  private static String ascii(String json) {
    StringBuilder text = new StringBuilder();
    json.chars()
        .forEach(c -> text.append(c < 127 ? Character.toString(c) : "\\u%04x".formatted(c)));
    return text.toString();
  }
}
