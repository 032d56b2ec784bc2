package dev.starsmith.generator.render;

import dev.starsmith.generator.emit.Backfill;
import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.migration.HistoryFile;
import dev.starsmith.generator.migration.Migration;
import dev.starsmith.runner.Script;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Renders a migration's folder: the upgrade, the backfills, the summary and their checksums. */
public final class MigrationRenderer {
  public static final String SUMMARY = "SUMMARY.md";

  private final Renderer renderer;
  private final Templates templates;
  private final Migration migration;

  /** Values for the migration's templates. */
  public record Context(Migration migration, Deployment deployment, FileNames names) {
    public String script(Backfill backfill, String suffix) {
      return names.of(migration.folder(), backfill.target().name(), suffix);
    }
  }

  /** Values for one backfill's script. */
  public record BackfillContext(Backfill backfill, Context context) {}

  public MigrationRenderer(Renderer renderer, Migration migration) {
    this.renderer = renderer;
    this.templates = renderer.templates();
    this.migration = migration;
  }

  /** Text by path, relative to the output folder. A refused migration has only its summary. */
  public Map<String, String> files() {
    String folder = migration.folder();
    Context context = new Context(migration, renderer.deployment(), renderer.names());
    Map<String, String> files = new TreeMap<>();
    files.put(folder + "/" + SUMMARY, templates.render("migrate/summary.md.ftl", context));
    if (migration.isRefused()) {
      return files;
    }
    files.put(folder + "/upgrade.sql", renderer.file(upgrade(context)));
    files.put(folder + "/" + HistoryFile.NAME, HistoryFile.text(migration.history()));
    migration.backfills().parallelStream()
        .map(backfill -> files(backfill, context))
        .toList()
        .forEach(files::putAll);
    StringBuilder sums = new StringBuilder();
    files.forEach(
        (path, text) ->
            sums.append(Script.checksum(text))
                .append("  ")
                .append(path, folder.length() + 1, path.length())
                .append('\n'));
    files.put(folder + "/SHA256SUMS", sums.toString());
    return files;
  }

  private Map<String, String> files(Backfill backfill, Context context) {
    Map<String, String> files = new TreeMap<>();
    String script =
        templates.render("migrate/backfill.sql.ftl", new BackfillContext(backfill, context));
    files.put(context.script(backfill, ".backfill"), renderer.file(script));
    Extract extract = backfill.extract();
    if (extract != null && extract.isRemote()) {
      files.putAll(renderer.transfer(migration.folder(), extract));
    }
    return files;
  }

  /** The changes to existing tables come after the control objects, and before all the rest. */
  private String upgrade(Context context) {
    Map<Boolean, List<SqlObject>> isEarly =
        renderer.objectsAfter(migration.deployed()).stream()
            .collect(
                Collectors.partitioningBy(
                    object -> object.kind().compareTo(SqlObject.Kind.SHAPE_CHECK) < 0));
    String start = templates.render("migrate/upgrade-start.sql.ftl", context);
    String alter = "\n" + templates.render("migrate/alter.sql.ftl", context);
    String end =
        templates.render("migrate/upgrade-end.sql.ftl", context)
            + templates.render("install/deploy-end.sql.ftl", renderer.deployment());
    String altered = renderer.concatenate(start, isEarly.getOrDefault(true, List.of()), alter);
    return renderer.concatenate(altered, isEarly.getOrDefault(false, List.of()), end);
  }
}
