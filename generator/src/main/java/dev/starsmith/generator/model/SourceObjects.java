package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.NamedObject;
import dev.starsmith.generator.sql.ObjectFinder;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables, views and functions that a table's source reads, each once.
 *
 * @param all those in the source's own database have no database in their names
 */
public record SourceObjects(List<NamedObject> all) {

  /**
   * The objects of one database.
   *
   * @param database null for the source's own
   */
  public record Group(@Nullable SqlName database, List<ObjectName> names) {}

  static SourceObjects of(Table table) {
    Source source = table.source();
    if (source == null) {
      return new SourceObjects(List.of());
    }
    List<UserSql> sql =
        Stream.of(
                Stream.ofNullable(source.query()),
                table.expressions(),
                source.tracks().stream().flatMap(track -> Stream.ofNullable(track.keys())))
            .flatMap(Function.identity())
            .toList();
    Stream<NamedObject> declared =
        Stream.concat(
                Stream.ofNullable(source.table()),
                source.tracks().stream().map(Source.Track::table))
            .map(NamedObject::table);
    String home = source.system() == null ? null : source.system().database();
    Map<String, NamedObject> distinct = new LinkedHashMap<>();
    Stream.concat(declared, ObjectFinder.in(sql).stream())
        .map(object -> seenFrom(home, object))
        .forEach(object -> distinct.putIfAbsent(object.folded(), object));
    return new SourceObjects(List.copyOf(distinct.values()));
  }

  private static NamedObject seenFrom(@Nullable String home, NamedObject object) {
    boolean isAtHome = home != null && object.database() != null && object.database().matches(home);
    return isAtHome ? new NamedObject(null, object.name(), object.isCall()) : object;
  }

  /** By database. A call of three parts is left out, since its first may name no database. */
  public List<Group> groups() {
    Map<String, Group> groups = new LinkedHashMap<>();
    for (NamedObject object : all) {
      SqlName database = object.database();
      if (database == null || !object.isCall()) {
        groups
            .computeIfAbsent(
                database == null ? "" : SqlName.fold(database.text()),
                unused -> new Group(database, new ArrayList<>()))
            .names()
            .add(object.name());
      }
    }
    return List.copyOf(groups.values());
  }
}
