package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.Extract;
import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.render.FileNames;
import dev.starsmith.generator.render.Renderer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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

  /** What the loader must be able to read in one source system. */
  public record SourceRights(
      String system, String place, String script, List<String> tables, List<String> feeds) {}

  private Review(Renderer renderer, Set<String> files) {
    this.renderer = renderer;
    this.warehouse = renderer.warehouse();
    this.files = files;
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
   * @param files the paths of the output folder's other files
   */
  public static Map<String, String> files(Renderer renderer, Set<String> files) {
    record Job(String path, String template, Object context) {}
    Review review = new Review(renderer, files);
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

  TableReview of(TableSql target) {
    return Objects.requireNonNull(tables.get(target));
  }

  FileNames names() {
    return renderer.names();
  }

  String served(String folder, String prefix, Table table) {
    return names().of(folder, warehouse.settings().serving(prefix, table), "");
  }

  boolean hasFile(String path) {
    return files.contains(path);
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
    return tables.values().stream().filter(TableReview::isFact).count();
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

  public List<SourceRights> sources() {
    List<SourceRights> sources = new ArrayList<>();
    warehouse
        .extractsBySystem()
        .forEach((system, extracts) -> sources.add(rights(system, extracts)));
    return sources;
  }

  private SourceRights rights(String system, List<Extract> extracts) {
    Extract first = extracts.get(0);
    String place =
        first.database() == null
            ? "the warehouse's database"
            : "the database " + first.database().text();
    return new SourceRights(
        system,
        first.isRemote() ? "another server" : place,
        names().sourceScript(system),
        extracts.stream()
            .flatMap(each -> of(each.target()).sourceTables().stream())
            .distinct()
            .toList(),
        extracts.stream()
            .map(each -> each.source().changes())
            .filter(feed -> feed != Source.Changes.SNAPSHOT)
            .distinct()
            .map(Keywords::of)
            .toList());
  }
}
