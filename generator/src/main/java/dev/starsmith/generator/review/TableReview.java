package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.Journal;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.model.Check;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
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
  private final Effects effects;
  private final List<Scripts.Script> scripts;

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
    this.columns = ColumnReview.of(installs.get(0), load, lineage, review.migration());
    this.effects = new Effects(target, load);
    this.scripts = review.scripts().claim(paths());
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

  boolean isStaging() {
    return table.layout().isStaging();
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
          case CALENDAR, CLOCK -> words(table.kind());
          case JUNK -> "junk dimension";
          case PERIODIC_SNAPSHOT, ACCUMULATING_SNAPSHOT -> words(table.kind());
          case TRANSACTION, REVISIONED, TIMESPAN -> words(table.kind()) + " fact";
        };
    if (table.layout().isStaging()) {
      kind = "staging table";
    }
    return table.isAdopted() ? "adopted " + kind : kind;
  }

  private static String words(Enum<?> keyword) {
    return Keywords.of(keyword).replace('_', ' ');
  }

  /** The source in a few words. */
  public String source() {
    if (load != null) {
      Source.Changes changes = load.extract().source().changes();
      UserSql followed = load.extract().source().changeColumn();
      return load.extract().description()
          + ", by "
          + (changes == Source.Changes.CDC ? "CDC" : words(changes))
          + (followed == null ? "" : " on " + followed.text());
    }
    if (target.isJunk() || target.isClock()) {
      return target.isJunk() ? "the combinations that other tables bring" : "the times of day";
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

  /** The columns that erasing a member clears. */
  public List<String> personal() {
    return columns.stream()
        .filter(column -> column.marks().contains("personal"))
        .map(ColumnReview::name)
        .toList();
  }

  /** What a migration does to it. */
  public List<String> changes() {
    MigrationReview migration = review.migration();
    return migration == null ? List.of() : migration.stepsOf(table);
  }

  /** Those that it refers to, and the calendar of the day that its load stamps on its rows. */
  public List<TableReview> dimensions() {
    return Stream.concat(
            links().stream().map(LinkSql::dimension),
            Stream.ofNullable(load == null ? null : load.calendar()))
        .map(review::of)
        .distinct()
        .toList();
  }

  /** The table's own star, where the whole model is too large for one diagram. */
  public @Nullable Diagram diagram() {
    return review.isSmall() || dimensions().isEmpty() ? null : Diagram.around(this);
  }

  /** The source's tables, as far as the model's SQL shows them. */
  private List<String> sourceTables() {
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
      Source source = load.extract().source();
      if (source.effective() != null) {
        reads.add("each row takes effect at " + source.effective().text());
      }
      links().stream()
          .filter(link -> !link.dimension().table().kind().isTime())
          .map(link -> link.dimension().name().plain() + ", for keys")
          .distinct()
          .forEach(reads::add);
    }
    return reads;
  }

  Effects effects() {
    return effects;
  }

  public List<String> writes() {
    List<String> writes = new ArrayList<>();
    effects
        .writes()
        .forEach((other, write) -> writes.add(other.name().plain() + ": " + write.words()));
    installs.stream()
        .skip(1)
        .forEach(
            work ->
                writes.add(
                    work.table().name().plain() + ": what the load remembers of source rows"));
    if (!journals().isEmpty()) {
      writes.add(
          journals().stream().map(ObjectName::plain).collect(Collectors.joining(", "))
              + ": what an undo needs");
    }
    return writes;
  }

  /** What it writes in the control schema, beside the control tables. */
  List<ObjectName> workTables() {
    return Stream.concat(
            installs.stream().skip(1).map(each -> each.table().name()), journals().stream())
        .toList();
  }

  private List<ObjectName> journals() {
    Stream<ObjectName> updated =
        effects.writes().entrySet().stream()
            .filter(each -> each.getValue().overwrites())
            .map(each -> each.getKey().name());
    return Stream.concat(installs.stream().map(each -> each.table().name()), updated)
        .distinct()
        .flatMap(this::journal)
        .toList();
  }

  private Stream<ObjectName> journal(ObjectName of) {
    return Stream.ofNullable(load == null ? null : load.journals().of(of)).map(Journal::name);
  }

  public List<String> locks() {
    return effects.locks();
  }

  public List<String> storage() {
    return target.isExternal() ? List.of() : List.of(Storage.of(installs.get(0).table()));
  }

  public List<String> indexes() {
    return Storage.indexes(installs.get(0).table());
  }

  public List<String> foreignKeys() {
    return Storage.foreignKeys(installs.get(0).table());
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

  public List<Scripts.Script> scripts() {
    return scripts;
  }

  /** The paths that the table's own files may have. */
  private List<String> paths() {
    List<String> paths = new ArrayList<>();
    for (Install install : installs) {
      for (String suffix : List.of("", ".sequence", ".foreign-keys", ".descriptions")) {
        paths.add(review.names().of("tables", install.table().name(), suffix));
      }
      journal(install.table().name())
          .forEach(name -> paths.add(review.names().of("recovery", name, "")));
    }
    Stream.of("Load", "AddTo", "Inspect", "Verify")
        .forEach(prefix -> paths.add(review.served("procedures", prefix, table)));
    paths.add(review.served("recovery", "Range", table));
    if (load != null) {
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
    return paths;
  }
}
