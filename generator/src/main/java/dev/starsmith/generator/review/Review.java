package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.migration.Migration;
import dev.starsmith.generator.model.Environment;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.render.FileNames;
import dev.starsmith.generator.render.Renderer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values for the templates in {@code review/}. */
public final class Review {
  /** The most tables that one diagram shows legibly, and that one Markdown page describes. */
  private static final int PAGE = 30;

  private final Renderer renderer;
  private final Warehouse warehouse;
  private final Set<String> files;
  private final Scripts scripts;
  private final @Nullable MigrationReview migration;
  private final Map<TableSql, TableReview> tables = new LinkedHashMap<>();
  private final List<Page> pages = new ArrayList<>();

  /** A Markdown file with the details of some tables. */
  public record Page(Review review, int number, List<TableReview> tables) {
    public String path() {
      return "review/tables-" + number + ".md";
    }
  }

  /**
   * A table's place in a run.
   *
   * @param number empty for a table that something else loads
   * @param page the Markdown file that describes it, or empty for the first one
   */
  public record Step(String number, TableReview table, List<String> after, String page) {}

  /** What one person or role needs, and the script that it is for or that grants it. */
  public record Right(String who, String script, List<String> needs) {}

  Review(Renderer renderer, Map<String, String> files, @Nullable Migration migration) {
    this.renderer = renderer;
    this.warehouse = renderer.warehouse();
    this.files = files.keySet();
    this.scripts = new Scripts(renderer, files);
    this.migration =
        migration == null
            ? null
            : new MigrationReview(migration, scripts.claim(pathsOf(migration)));
    Map<TableSql, List<Install>> installs = new LinkedHashMap<>();
    warehouse.steps().forEach(step -> installs.put(step.target(), new ArrayList<>()));
    for (Install install : warehouse.installs()) {
      installs.computeIfAbsent(install.target(), target -> new ArrayList<>()).add(install);
    }
    installs.forEach(
        (target, own) ->
            tables.put(
                target,
                new TableReview(this, own, warehouse.load(target.table().name()).orElse(null))));
    List<TableReview> all = tables();
    for (int first = 0; !isSmall() && first < all.size(); first += PAGE) {
      pages.add(
          new Page(this, pages.size() + 1, all.subList(first, Math.min(first + PAGE, all.size()))));
    }
  }

  /**
   * The review pack, by path.
   *
   * @param files the output folder's other files
   */
  public static Map<String, String> files(Renderer renderer, Map<String, String> files) {
    record Job(String path, String template, Object context) {}
    Review review = new Review(renderer, files, null);
    return Stream.concat(
            Stream.of(
                new Job("review.html", "review/review.html.ftl", review),
                new Job("REVIEW.md", "review/REVIEW.md.ftl", review)),
            review.pages.stream().map(page -> new Job(page.path(), "review/page.md.ftl", page)))
        .toList()
        .parallelStream()
        .collect(
            Collectors.toMap(
                Job::path, job -> renderer.templates().render(job.template(), job.context())));
  }

  /**
   * The page of a migration, for its folder.
   *
   * @param files the files of the new model's output folder
   * @param scripts those of the migration, by their path in that folder
   */
  public static String page(
      Renderer renderer,
      Map<String, String> files,
      Migration migration,
      Map<String, String> scripts) {
    Map<String, String> all = new HashMap<>(files);
    all.putAll(scripts);
    return renderer
        .templates()
        .render("review/review.html.ftl", new Review(renderer, all, migration));
  }

  /** The upgrade, the backfills in their order, then the rest. */
  private List<String> pathsOf(Migration migration) {
    String folder = migration.folder();
    Set<String> paths = new LinkedHashSet<>(List.of(folder + "/upgrade.sql"));
    migration
        .backfills()
        .forEach(each -> paths.add(names().of(folder, each.target().name(), ".backfill")));
    files.stream()
        .filter(path -> path.startsWith(folder + "/") && path.endsWith(".sql"))
        .sorted()
        .forEach(paths::add);
    return List.copyOf(paths);
  }

  public @Nullable MigrationReview migration() {
    return migration;
  }

  public Scripts scripts() {
    return scripts;
  }

  TableReview of(TableSql target) {
    return Objects.requireNonNull(tables.get(target));
  }

  FileNames names() {
    return renderer.names();
  }

  String served(String folder, String prefix, Table table) {
    return names().of(folder, warehouse.settings().serving(prefix, table), "");
  }

  public String banner() {
    return Renderer.BANNER;
  }

  public String control() {
    return warehouse.model().controlSchema();
  }

  public String modelHash() {
    return renderer.deployment().modelHash();
  }

  public String engine() {
    return warehouse.settings().dialect().title();
  }

  public String runner() {
    return files.stream().filter(path -> path.endsWith(".java")).findFirst().orElseThrow();
  }

  public boolean isSmall() {
    return tables.size() <= PAGE;
  }

  /** In the order of loading, with external dimensions last. */
  public List<TableReview> tables() {
    return List.copyOf(tables.values());
  }

  public long factCount() {
    return tables.values().stream().filter(TableReview::isFact).count() - stagingCount();
  }

  public long stagingCount() {
    return tables.values().stream().filter(TableReview::isStaging).count();
  }

  public List<String> environments() {
    return warehouse.model().environments().stream().map(Environment::name).toList();
  }

  public boolean hasAgentJob() {
    return files.contains("agent-job.sql");
  }

  public @Nullable Diagram diagram() {
    return isSmall() ? Diagram.ofAll(tables()) : null;
  }

  public List<Step> steps() {
    List<Warehouse.Step> loaded = warehouse.steps();
    List<Step> steps = new ArrayList<>();
    for (TableReview table : tables.values()) {
      int index = steps.size();
      boolean isLoaded = index < loaded.size();
      List<TableSql> after = isLoaded ? loaded.get(index).after() : List.of();
      steps.add(
          new Step(
              isLoaded ? Integer.toString(index + 1) : "",
              table,
              after.stream().map(first -> first.table().id()).toList(),
              isSmall() ? "" : pages.get(index / PAGE).path()));
    }
    return steps;
  }

  public boolean hasRemoteSources() {
    return warehouse.steps().stream().anyMatch(Warehouse.Step::isRemote);
  }

  public List<Right> rights() {
    return new Rights(warehouse, names()).all();
  }
}
