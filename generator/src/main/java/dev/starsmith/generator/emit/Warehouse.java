package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Clock;
import dev.starsmith.generator.model.Dependencies;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.model.TableLock;
import dev.starsmith.generator.plan.Definitions;
import dev.starsmith.generator.plan.LoadOrder;
import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.plan.SourceFacts;
import dev.starsmith.generator.plan.StoredTable;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The plan of a whole model: its tables, their loads, and the order in which they run. */
public final class Warehouse {
  private final Model model;
  private final Settings settings;
  private final Dependencies dependencies;
  private final Journals journals;
  private final Map<String, TableSql> targets = new LinkedHashMap<>();
  private final Map<String, List<Install>> installs = new LinkedHashMap<>();
  private final List<CalendarLoad> calendars = new ArrayList<>();
  private final List<ClockLoad> clocks = new ArrayList<>();
  private final Map<String, TableLoad> loads = new LinkedHashMap<>();
  private final Map<String, Step> order = new LinkedHashMap<>();

  /**
   * A table's place in a run.
   *
   * @param after the tables that must load first
   */
  public record Step(
      TableSql target, ObjectName procedure, List<TableSql> after, boolean isRemote) {}

  /** Plans a model in which every name resolves. */
  public Warehouse(Model model) {
    this(model, Map.of());
  }

  /** The same with what is known of the sources, by each table's folded name in the model. */
  public Warehouse(Model model, Map<String, TableLock> locks) {
    this.model = model;
    this.settings = Settings.of(model);
    this.dependencies = new Dependencies(model);
    model
        .tables()
        .forEach(
            table -> targets.put(SqlName.fold(table.name()), new TableSql(new StoredTable(table))));
    List<ShapeSql> shapes = new ArrayList<>();
    Map<ObjectName, List<LinkSql>> referrers = new HashMap<>();
    for (TableSql target : targets.values()) {
      Clock clock = target.table().layout().clock();
      if (target.isCalendar()) {
        CalendarLoad calendar = new CalendarLoad(target, settings);
        calendars.add(calendar);
        install(Definitions.of(target, settings, calendar.columns()), target);
      } else if (clock != null) {
        ClockLoad load = new ClockLoad(target, clock, settings.serving("Load", target.table()));
        clocks.add(load);
        install(Definitions.of(target, settings, load.columns()), target);
      } else if (target.isExternal() || target.isJunk()) {
        List<ColumnDef> columns = target.table().keyColumns().stream().map(ColumnDef::of).toList();
        install(Definitions.of(target, settings, columns), target);
      } else {
        ShapeSql shape =
            new ShapeSql(
                target.table(),
                settings,
                this::target,
                new SourceFacts(locks.get(SqlName.fold(target.table().name()))));
        shapes.add(shape);
        Definitions.of(shape).forEach(table -> install(table, target));
        for (LinkSql link : shape.links()) {
          referrers.computeIfAbsent(link.dimension().name(), name -> new ArrayList<>()).add(link);
        }
      }
    }
    this.journals = new Journals(installs(), settings);
    for (ShapeSql shape : shapes) {
      boolean stampsDay = shape.target().isPeriodic() || shape.target().isRevisioned();
      TableSql calendar = stampsDay && !calendars.isEmpty() ? calendars.get(0).target() : null;
      List<LinkSql> into = referrers.getOrDefault(shape.target().name(), List.of());
      loads.put(SqlName.fold(shape.table().name()), new TableLoad(shape, into, calendar, journals));
    }
    new LoadOrder(dependencies, this::target, this::keyedBy)
        .arrange(targets.values())
        .forEach(this::addStep);
  }

  private Stream<TableSql> keyedBy(StoredTable target) {
    return load(target.table().name()).stream()
        .flatMap(
            load ->
                Stream.concat(
                    load.shape().links().stream().map(LinkSql::dimension),
                    Stream.ofNullable(load.calendar())));
  }

  private void addStep(StoredTable target, List<StoredTable> after) {
    Table table = target.table();
    Source source = table.source();
    order.put(
        table.id(),
        new Step(
            new TableSql(target),
            settings.serving("Load", table),
            after.stream().map(TableSql::new).toList(),
            source != null && source.isRemote()));
  }

  /** Whether an object of a source is a table or a view that a deployment creates. */
  boolean creates(Source source, NamedObject object) {
    return dependencies
        .tableIn(source, object)
        .filter(table -> table.kind() != Kind.EXTERNAL)
        .filter(
            table ->
                table.object().matches(object.name())
                    || load(table.name()).map(TableLoad::currentView).isPresent())
        .isPresent();
  }

  /** The warehouse's own tables and views that sources read. */
  public List<ObjectName> readBySources() {
    Map<String, ObjectName> read = new LinkedHashMap<>();
    for (TableLoad load : loads.values()) {
      load.target().table().sourceObjects().all().stream()
          .filter(object -> creates(load.extract().source(), object))
          .map(NamedObject::name)
          .forEach(name -> read.putIfAbsent(SqlName.fold(name.toString()), name));
    }
    return List.copyOf(read.values());
  }

  public Model model() {
    return model;
  }

  public Settings settings() {
    return settings;
  }

  public List<Install> installs() {
    return installs.values().stream().flatMap(List::stream).toList();
  }

  public Journals journals() {
    return journals;
  }

  public List<CalendarLoad> calendars() {
    return calendars;
  }

  public List<ClockLoad> clocks() {
    return clocks;
  }

  /** The dimensions whose rows Starsmith makes itself. Loads only ever add to them. */
  public List<TableSql> generated() {
    return targets.values().stream().filter(target -> target.table().kind().isGenerated()).toList();
  }

  /** The dimensions that Starsmith gives durable keys. */
  public List<TableSql> numbered() {
    return targets.values().stream()
        .filter(target -> target.durableKey() != null && !target.isExternal())
        .toList();
  }

  /** The references that store a durable key. */
  public List<LinkSql> durableLinks() {
    return loads.values().stream()
        .flatMap(load -> load.shape().links().stream())
        .filter(link -> link.durableColumn() != null)
        .toList();
  }

  public List<TableLoad> loads() {
    return List.copyOf(loads.values());
  }

  /** The load of a table, by its name in the model. Calendars and external tables have none. */
  public Optional<TableLoad> load(String name) {
    return Optional.ofNullable(loads.get(SqlName.fold(name)));
  }

  public List<Step> steps() {
    return List.copyOf(order.values());
  }

  /** The schemas that hold warehouse tables. */
  public List<SqlName> tableSchemas() {
    Map<String, SqlName> schemas = new LinkedHashMap<>();
    for (TableSql target : targets.values()) {
      SqlName schema = target.name().schema();
      schemas.putIfAbsent(SqlName.fold(schema.text()), schema);
      ObjectName sequence = target.table().layout().sequence();
      if (sequence != null) {
        schemas.putIfAbsent(SqlName.fold(sequence.schema().text()), sequence.schema());
      }
    }
    return List.copyOf(schemas.values());
  }

  /** The reads of each source system, by the system's name. */
  public Map<String, List<Extract>> extractsBySystem() {
    Map<String, List<Extract>> bySystem = new LinkedHashMap<>();
    for (TableLoad load : loads.values()) {
      bySystem
          .computeIfAbsent(load.extract().systemName(), name -> new ArrayList<>())
          .add(load.extract());
    }
    return bySystem;
  }

  /** A table by its name in the model. */
  public TableSql target(String name) {
    return Objects.requireNonNull(targets.get(SqlName.fold(name)));
  }

  public Step stepOf(Table table) {
    return Objects.requireNonNull(order.get(table.id()));
  }

  /** A table's own definition, then those of its work tables. */
  public List<Install> installsOf(Table table) {
    return installs.getOrDefault(table.id(), List.of());
  }

  public Optional<CalendarLoad> calendarOf(Table table) {
    return calendars.stream()
        .filter(calendar -> calendar.target().name().equals(table.object()))
        .findFirst();
  }

  private void install(TableDef table, TableSql target) {
    installs
        .computeIfAbsent(target.table().id(), id -> new ArrayList<>())
        .add(new Install(table, target));
  }
}
