package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.model.Check;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the review says of one table. All of it is plain text, which templates escape. */
public final class TableReview {
  private final Review review;
  private final TableSql target;
  private final Table table;
  private final List<Install> installs;
  private final @Nullable TableLoad load;
  private final @Nullable Lineage lineage;
  private final List<ColumnReview> columns;

  /** T-SQL from the model, which the reviewer should read as code. */
  public record Code(String title, List<String> lines) {}

  /** Takes the table's own install first, then those of its work tables. */
  TableReview(Review review, List<Install> installs, @Nullable TableLoad load) {
    this.review = review;
    this.installs = installs;
    this.target = installs.get(0).target();
    this.table = target.table();
    this.load = load;
    UserSql query = load == null ? null : load.extract().source().query();
    this.lineage = query == null ? null : new Lineage(query);
    this.columns = ColumnReview.of(target, links(), lineage);
  }

  private List<LinkSql> links() {
    return load == null ? List.of() : load.shape().links();
  }

  public String id() {
    return table.id();
  }

  public String name() {
    return table.object().plain();
  }

  public String anchor() {
    return "t-" + SqlName.fold(review.names().stem(id()));
  }

  public boolean isFact() {
    return target.isFact();
  }

  public String description() {
    return Objects.requireNonNullElse(table.description(), "");
  }

  public String kind() {
    String kind =
        switch (table.kind()) {
          case DIMENSION -> target.isVersioned() ? "dimension with history" : "dimension";
          case EXTERNAL -> "external dimension";
          case CALENDAR -> "calendar";
          case PERIODIC_SNAPSHOT, ACCUMULATING_SNAPSHOT -> words(table.kind());
          case TRANSACTION, REVISIONED, TIMESPAN -> words(table.kind()) + " fact";
        };
    return table.isAdopted() ? "adopted " + kind : kind;
  }

  private static String words(Enum<?> keyword) {
    return Keywords.of(keyword).replace('_', ' ');
  }

  /** The source in a few words. */
  public String source() {
    if (load != null) {
      Source.Changes changes = load.extract().source().changes();
      return load.extract().description()
          + ", by "
          + (changes == Source.Changes.CDC ? "CDC" : words(changes));
    }
    return table.calendar() == null
        ? "loaded by something else"
        : "the days from " + table.calendar().from() + " to " + table.calendar().to();
  }

  public List<ColumnReview> columns() {
    return columns;
  }

  public boolean hasDescriptions() {
    return columns.stream().anyMatch(column -> !column.description().isEmpty());
  }

  /** The columns that Starsmith adds. */
  public List<String> bookkeeping() {
    return table.roles().stream().map(role -> table.nameOf(role).text()).toList();
  }

  List<TableReview> dimensions() {
    return links().stream().map(link -> review.of(link.dimension())).distinct().toList();
  }

  /** The table's own star, where the whole model is too large for one diagram. */
  public @Nullable Diagram diagram() {
    return review.isSmall() || links().isEmpty() ? null : Diagram.around(this);
  }

  /** The source's tables, as far as the model's SQL shows them. */
  List<String> sourceTables() {
    return table.sourceObjects().all().stream()
        .filter(object -> !object.isCall())
        .map(NamedObject::plain)
        .toList();
  }

  public List<String> reads() {
    List<String> reads = new ArrayList<>();
    if (load != null) {
      boolean isTraced = sourceTables().size() > (load.extract().source().table() == null ? 0 : 1);
      reads.add(
          source()
              + (isTraced ? ": " + String.join(", ", sourceTables()) : "")
              + (load.extract().isRemote() ? " (copied by the runner)" : "")
              + (load.extract().source().acceptsHiddenRows()
                  ? " (only the rows that row-level security shows the loader)"
                  : ""));
      links().stream()
          .map(link -> link.dimension().name().plain() + ", for keys")
          .distinct()
          .forEach(reads::add);
    }
    return reads;
  }

  public List<String> writes() {
    if (target.isExternal()) {
      return List.of();
    }
    List<String> writes = new ArrayList<>(List.of(name() + ": " + ownWrites()));
    others().forEach((other, what) -> writes.add(other.name().plain() + ": " + what));
    installs.stream()
        .skip(1)
        .forEach(
            work ->
                writes.add(
                    work.table().name().plain() + ": what the load remembers of its source"));
    List<String> logs = new ArrayList<>(List.of("LoadLog", "TableState"));
    if (load != null) {
      if (table.rules().badRows() == LoadRules.BadRows.QUARANTINE
          || load.extract().source().isOrdered()) {
        logs.add("Reject");
      }
      if (load.extract().isIncremental()) {
        logs.add("FailedRow");
      }
      if (load.shape().slots().stream().map(Slot::scd).anyMatch(Scd.FIXED::equals)) {
        logs.add("FixedViolation");
      }
    }
    writes.add(review.control() + ": " + String.join(", ", logs));
    return writes;
  }

  private String ownWrites() {
    if (load == null) {
      return "inserts days";
    }
    boolean keeps = table.rules().deletes() == LoadRules.Deletes.KEEP;
    if (!isFact()) {
      boolean merges = table.isEffectiveDated() && target.isVersioned();
      return "inserts and updates"
          + (keeps ? "" : ", flags deleted members")
          + (merges ? ", deletes versions that merge away" : "");
    }
    if (target.isVersioned()) {
      return "inserts, and closes the rows that are replaced" + (keeps ? "" : " or deleted");
    }
    return keeps ? "inserts and updates" : "inserts, updates and deletes";
  }

  /** The warehouse tables that this load changes besides, each under that table's lock. */
  private Map<TableSql, String> others() {
    Map<TableSql, String> others = new LinkedHashMap<>();
    if (load == null) {
      return others;
    }
    for (LinkSql link : load.completed()) {
      others.put(
          link.dimension(),
          link.dimension().isCalendar() ? "inserts missing days" : "inserts inferred members");
    }
    if (load.calendar() != null) {
      others.put(load.calendar(), "inserts missing days");
    }
    if (!isFact() && target.isVersioned()) {
      List<LinkSql> moved = new ArrayList<>(load.timedReferrers());
      if (table.isEffectiveDated()) {
        moved.addAll(load.untimedReferrers());
      }
      moved.forEach(
          link ->
              others.merge(
                  link.owner(),
                  "repoints " + link.column().text(),
                  (first, second) -> first + ", " + second));
    }
    return others;
  }

  /** The tables whose application lock the load may take. */
  public List<String> locks() {
    return target.isCalendar()
        ? List.of(id())
        : others().keySet().stream().map(other -> other.table().id()).toList();
  }

  public String badRows() {
    if (load == null) {
      return "";
    }
    return table.rules().badRows() == LoadRules.BadRows.QUARANTINE
        ? "go to " + review.control() + ".Reject, and the rest load"
        : "fail the load";
  }

  public List<Code> code() {
    List<Code> code = new ArrayList<>();
    if (load != null) {
      add(code, "Source query", load.extract().source().query());
      add(code, "Source filter", load.extract().source().where());
      add(code, "Runs before the load", table.rules().before());
      add(code, "Runs at the end of the load's transaction", table.rules().after());
      table.rules().checks().forEach(check -> code.add(check(check)));
    }
    return code;
  }

  private static Code check(Check check) {
    String title =
        "Check " + check.name() + (check.onlyWarns() ? " warns if " : " stops the load if ");
    if (check.rule() instanceof Check.Never never) {
      return new Code(title + "a written row meets", never.condition().text().lines().toList());
    } else if (check.rule() instanceof Check.Query query) {
      return new Code(title + "this returns a row", query.select().text().lines().toList());
    } else if (check.rule() instanceof Check.Reconcile totals) {
      List<String> lines = new ArrayList<>(List.of("COUNT(*)"));
      totals.columns().forEach(column -> lines.add("SUM(" + column.text() + ")"));
      return new Code(title + "the source differs in", lines);
    }
    return new Code(title + "more live rows change than", List.of(check.rule().toString()));
  }

  private static void add(List<Code> code, String title, @Nullable UserSql sql) {
    if (sql != null) {
      code.add(new Code(title, sql.text().lines().toList()));
    }
  }

  /** The paths of the table's own files. */
  public List<String> scripts() {
    List<String> paths = new ArrayList<>();
    for (Install install : installs) {
      for (String suffix : List.of("", ".foreign-keys", ".descriptions")) {
        paths.add(review.names().of("tables", install.table().name(), suffix));
      }
    }
    paths.add(review.served("procedures", "Load", table));
    if (load == null) {
      paths.add(review.served("procedures", "AddTo", table));
    } else {
      if (load.currentView() != null) {
        paths.add(review.names().of("views", load.currentView(), ""));
      }
      if (load.extract().isWrapped()) {
        Stream.of("Capture", "Changes", "Pending")
            .forEach(prefix -> paths.add(review.served("cdc", prefix, table)));
      }
      if (load.extract().isRemote()) {
        Stream.of(".prepare", ".extract")
            .forEach(step -> paths.add(review.names().of("remote", table.object(), step)));
      }
    }
    return paths.stream().filter(review::hasFile).toList();
  }
}
