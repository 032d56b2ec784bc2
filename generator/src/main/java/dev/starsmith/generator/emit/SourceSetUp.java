package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Values for {@code source/set-up.sql.ftl}: what the DBA of one source system turns on. */
public final class SourceSetUp {
  private final Warehouse warehouse;
  private final List<Extract> extracts;

  /** One table of the model, reading a source table's changes. */
  public record Reader(TableSql target, Tracking.Followed followed) {}

  /** A source table under CDC. One capture instance serves all its readers. */
  public record Captured(ObjectName table, List<Reader> readers) {
    private Stream<Table> queries() {
      return readers.stream()
          .filter(reader -> reader.followed().track() != null)
          .map(reader -> reader.target().table());
    }

    public boolean isTracked() {
      return queries().findAny().isPresent();
    }

    /** Whether a query that tracks it may read its columns by a star. */
    public boolean isStarred() {
      return queries()
          .flatMap(each -> Stream.ofNullable(each.source()))
          .flatMap(source -> Stream.ofNullable(source.query()))
          .anyMatch(UserSql::hasStar);
    }

    /** What those queries read. A view or a function among them may read any of its columns. */
    public List<ObjectName> neighbours() {
      Stream<ObjectName> names =
          queries()
              .flatMap(each -> each.sourceObjects().all().stream())
              .filter(object -> object.database() == null)
              .map(NamedObject::name);
      return distinct(names, SourceSetUp::fold);
    }
  }

  public SourceSetUp(Warehouse warehouse, List<Extract> extracts) {
    this.warehouse = warehouse;
    this.extracts = extracts;
  }

  public List<Extract> extracts() {
    return extracts;
  }

  /** What the role may select from, or execute. */
  public List<NamedObject> granted() {
    return objects().filter(object -> object.database() == null).toList();
  }

  /** What the sources read in other databases, where this script grants nothing. */
  public List<NamedObject> elsewhere() {
    return objects().filter(object -> object.database() != null).toList();
  }

  /** The warehouse's own tables may not exist yet, so grants.sql has those. */
  private Stream<NamedObject> objects() {
    Stream<NamedObject> read =
        extracts.stream()
            .flatMap(
                each ->
                    each.target().table().sourceObjects().all().stream()
                        .filter(object -> !warehouse.creates(each.source(), object)));
    return distinct(read, NamedObject::folded).stream();
  }

  public List<ObjectName> versioned() {
    return followedBy(Source.Changes.TEMPORAL);
  }

  public List<ObjectName> tracked() {
    return followedBy(Source.Changes.CHANGE_TRACKING);
  }

  public List<Captured> captured() {
    Map<String, Captured> captured = new LinkedHashMap<>();
    for (Reader reader : readers(Source.Changes.CDC).toList()) {
      ObjectName table = reader.followed().table();
      captured
          .computeIfAbsent(fold(table), unused -> new Captured(table, new ArrayList<>()))
          .readers()
          .add(reader);
    }
    return List.copyOf(captured.values());
  }

  /** The CDC reads that get a function in the source, since the warehouse can hold none. */
  public List<Extract> wrappedAtSource() {
    return extracts.stream()
        .filter(each -> each.source().changes() == Source.Changes.CDC)
        .filter(each -> each.source().table() != null && !each.isWrapped())
        .toList();
  }

  private List<ObjectName> followedBy(Source.Changes changes) {
    return distinct(readers(changes).map(each -> each.followed().table()), SourceSetUp::fold);
  }

  private Stream<Reader> readers(Source.Changes changes) {
    return extracts.stream()
        .filter(each -> each.source().changes() == changes)
        .flatMap(
            each ->
                each.tracking().followed().stream().map(table -> new Reader(each.target(), table)));
  }

  private static String fold(ObjectName name) {
    return SqlName.fold(name.toString());
  }

  private static <T> List<T> distinct(Stream<T> items, Function<T, String> key) {
    Map<String, T> distinct = new LinkedHashMap<>();
    items.forEach(item -> distinct.putIfAbsent(key.apply(item), item));
    return List.copyOf(distinct.values());
  }
}
