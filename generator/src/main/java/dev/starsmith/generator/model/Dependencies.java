package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.ObjectFinder;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which tables of a model must load before which. It also takes a model that has errors. */
public final class Dependencies {

  public enum Cause {
    REFERENCE,
    READ,
    STATED
  }

  /** A table that should load after another. */
  public record Need(Table table, Table first, Cause cause, Span span) {}

  private final Model model;
  private final Map<String, Table> byName = new HashMap<>();
  private final Map<String, Table> byObject = new HashMap<>();
  private final Map<Table, List<Need>> needs = new IdentityHashMap<>();
  private final Map<Need, Boolean> firmness = new IdentityHashMap<>();
  private final boolean hasReads;

  public Dependencies(Model model) {
    this.model = model;
    for (Table table : model.tables()) {
      byName.put(SqlName.fold(table.name()), table);
      byObject.put(fold(table.object()), table);
    }
    for (Table table : model.tables()) {
      byName.putIfAbsent(SqlName.fold(table.id()), table);
      byName.putIfAbsent(SqlName.fold(table.object().plain()), table);
      byObject.putIfAbsent(
          fold(ObjectName.of(table.object().schema().text(), table.id() + "Current")), table);
    }
    model.tables().forEach(table -> needs.put(table, find(table)));
    hasReads = model.tables().stream().anyMatch(table -> !reads(table).isEmpty());
  }

  private static String fold(ObjectName name) {
    return SqlName.fold(name.toString());
  }

  private List<Need> find(Table table) {
    Source source = table.source();
    if (source == null) {
      return List.of();
    }
    List<Need> found = new ArrayList<>();
    for (Reference reference : table.references()) {
      named(reference.dimension().text())
          .filter(first -> !first.kind().isFact())
          .ifPresent(first -> found.add(new Need(table, first, Cause.REFERENCE, reference.span())));
    }
    for (Located name : table.rules().loadsAfter()) {
      named(name.text())
          .ifPresent(first -> found.add(new Need(table, first, Cause.STATED, name.span())));
    }
    Stream<Table> inSource =
        table.sourceObjects().all().stream().flatMap(each -> tableIn(source, each).stream());
    Stream<Table> inHooks =
        Stream.of(table.rules().before(), table.rules().after())
            .filter(Objects::nonNull)
            .flatMap(hook -> ObjectFinder.in(List.of(hook)).stream())
            .flatMap(each -> tableOf(each).stream());
    Stream.concat(inSource, inHooks)
        .forEach(first -> found.add(new Need(table, first, Cause.READ, source.span())));
    found.removeIf(
        need -> need.first().name().equals(table.name()) || need.first().kind() == Kind.EXTERNAL);
    return found;
  }

  /** The table with this name in the model, or else in the warehouse. */
  public Optional<Table> named(String name) {
    return Optional.ofNullable(byName.get(SqlName.fold(name)));
  }

  /** The table of the model that is an object of this source, or has it as its current view. */
  public Optional<Table> tableIn(Source source, NamedObject object) {
    boolean isElsewhere =
        source.isRemote()
            || (source.system() != null
                && source.system().database() != null
                && object.database() == null);
    return isElsewhere ? Optional.empty() : tableOf(object);
  }

  /** A model does not name its own database, so any that is no system's may be it. */
  private Optional<Table> tableOf(NamedObject object) {
    SqlName database = object.database();
    boolean isOfSystem =
        database != null
            && model.systems().stream()
                .anyMatch(each -> each.database() != null && database.matches(each.database()));
    return isOfSystem || object.isCall()
        ? Optional.empty()
        : Optional.ofNullable(byObject.get(fold(object.name())));
  }

  /** What a table needs apart from its references. */
  public List<Need> reads(Table table) {
    return of(table).stream().filter(need -> need.cause() != Cause.REFERENCE).toList();
  }

  private List<Need> of(Table table) {
    return needs.getOrDefault(table, List.of());
  }

  /** The needs by which a table must load after itself, starting with this one; or none. */
  public List<Need> cycleThrough(Need need) {
    List<Need> back = way(need.first(), isTable(need.table()), this::firm);
    return back.isEmpty() ? back : Stream.concat(Stream.of(need), back.stream()).toList();
  }

  /** Whether a table cannot load before one of some others has. */
  public boolean mustFollow(Table table, Predicate<Table> others) {
    return hasReads && !way(table, others, this::firm).isEmpty();
  }

  /** In a ring of references, inferred members stand in for the dimension that loads later. */
  private List<Need> firm(Table table) {
    return of(table).stream()
        .filter(need -> firmness.computeIfAbsent(need, each -> !isInRing(each)))
        .toList();
  }

  private boolean isInRing(Need need) {
    return need.cause() == Cause.REFERENCE
        && !need.table().kind().isFact()
        && !way(need.first(), isTable(need.table()), this::references).isEmpty();
  }

  private List<Need> references(Table table) {
    return of(table).stream().filter(need -> need.cause() == Cause.REFERENCE).toList();
  }

  private static Predicate<Table> isTable(Table table) {
    return other -> other.name().equals(table.name());
  }

  /** The shortest chain of needs from a table to a goal, or none. */
  private static List<Need> way(
      Table start, Predicate<Table> isGoal, Function<Table, List<Need>> steps) {
    Map<Table, Need> reachedBy = new IdentityHashMap<>();
    Deque<Table> open = new ArrayDeque<>(List.of(start));
    while (!open.isEmpty()) {
      for (Need need : steps.apply(open.remove())) {
        if (isGoal.test(need.first())) {
          List<Need> way = new ArrayList<>();
          for (Need step = need; step != null; step = reachedBy.get(step.table())) {
            way.add(step);
          }
          Collections.reverse(way);
          return way;
        }
        if (!isTable(start).test(need.first())
            && reachedBy.putIfAbsent(need.first(), need) == null) {
          open.add(need.first());
        }
      }
    }
    return List.of();
  }
}
