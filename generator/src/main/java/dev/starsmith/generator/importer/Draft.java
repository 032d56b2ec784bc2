package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model drafted from source tables.
 *
 * @param decisions how many values the user must fill in before it is valid
 * @param locked what the catalog says of each table's source
 */
public record Draft(
    String yaml, int dimensions, int facts, int decisions, Map<String, Lock.Entry> locked) {

  /**
   * What the user has said already. A pattern is {@code name} or {@code schema.name}, where {@code
   * *} stands for any text.
   *
   * @param tables patterns for the tables to take; none takes all
   * @param deletes the {@code deletes} of each fact that needs one
   * @param adopts whether the tables are a warehouse to take over, and no sources
   */
  public record Choices(
      String warehouse,
      List<String> tables,
      List<String> facts,
      List<String> dimensions,
      LoadRules.@Nullable Deletes deletes,
      boolean adopts) {}

  /** A source table, and its place in the model. */
  record Entry(
      SourceTable table,
      String name,
      Guesses.Role role,
      @Nullable String system,
      boolean isBridge) {}

  private static final Pattern ROLE_PREFIX =
      Pattern.compile("^(?:[Dd]im|[Ff]act)(?=\\p{Lu})|^(?i:dim|fact)_(?=\\p{L})");

  public static Draft of(List<SourceTable> catalog, Choices choices) {
    List<SourceTable> tables = new ArrayList<>(catalog);
    if (!choices.tables().isEmpty()) {
      Set<SourceTable> wanted = matching(choices.tables(), catalog);
      tables.removeIf(table -> !wanted.contains(table));
    }
    if (tables.isEmpty()) {
      throw new ImportException("no table was found");
    }
    tables.sort(Comparator.comparing(table -> SourceTable.id(table.name)));
    DraftText text = new DraftText();
    text.comment(0, "A draft. Replace each value under a DECIDE comment, and read each CHECK.");
    text.comment(0, "`starsmith validate` lists the values that are left to decide.");
    text.line(0, "warehouse: " + DraftText.scalar(choices.warehouse()));
    if (choices.adopts()) {
      return Adoption.draft(
          entries(tables, choices, Map.of(), new Names()).values(), choices.deletes(), text);
    }
    tables.forEach(ComputedColumns::settle);
    Map<String, String> systems = systems(tables, text);
    Names names = new Names();
    Map<String, Entry> entries = entries(tables, choices, systems, names);
    String calendar = names.claim("Date", "Calendar");

    List<Entry> facts = entries.values().stream().filter(each -> each.role().isFact()).toList();
    List<Entry> dimensions =
        entries.values().stream().filter(each -> !each.role().isFact()).toList();
    boolean hasCalendar =
        facts.stream().anyMatch(fact -> !Guesses.eventDates(fact.table()).isEmpty());
    if (hasCalendar || !dimensions.isEmpty()) {
      text.line(0, "\ndimensions:");
    }
    if (hasCalendar) {
      text.line(1, calendar + ":");
      text.check(2, "the days to start with. Loads add any others that they meet.");
      text.line(2, "calendar: {from: 2010-01-01, to: 2035-12-31}");
    }
    Set<String> bridged =
        facts.stream()
            .filter(Entry::isBridge)
            .flatMap(each -> Guesses.linkedBy(each.table()).stream())
            .map(key -> SourceTable.id(key.target()))
            .collect(Collectors.toSet());
    dimensions.forEach(
        each ->
            new TableDraft(each, entries, calendar, text)
                .write(null, bridged.contains(SourceTable.id(each.table().name))));
    if (!facts.isEmpty()) {
      text.line(0, "\nfacts:");
    }
    facts.forEach(
        each -> new TableDraft(each, entries, calendar, text).write(choices.deletes(), false));
    return new Draft(
        text.toString(),
        dimensions.size() + (hasCalendar ? 1 : 0),
        facts.size(),
        text.decisions(),
        DraftLock.of(entries.values()));
  }

  /** Declares a system for each database, and gives their names by the database's folded name. */
  private static Map<String, String> systems(List<SourceTable> tables, DraftText text) {
    Map<String, String> systems = new LinkedHashMap<>();
    Names names = new Names();
    for (SourceTable table : tables) {
      String database = table.database;
      if (database != null && !systems.containsKey(SqlName.fold(database))) {
        if (systems.isEmpty()) {
          text.line(0, "\nsystems:");
          text.check(
              1, "write {remote: true} for a database on another server than the warehouse.");
        }
        String name = DraftText.scalar(names.claim(SqlName.fold(database), "source"));
        systems.put(SqlName.fold(database), name);
        text.line(1, name + ": {database: " + DraftText.scalar(database) + "}");
      }
    }
    if (systems.isEmpty()) {
      text.check(0, "the sources are taken to be in the warehouse's database; else add `systems`.");
    }
    return systems;
  }

  private static Map<String, Entry> entries(
      List<SourceTable> tables, Choices choices, Map<String, String> systems, Names names) {
    Set<String> referenced = new HashSet<>();
    for (SourceTable table : tables) {
      table.foreignKeys.stream()
          .filter(key -> !key.target().matches(table.name))
          .forEach(key -> referenced.add(SourceTable.id(key.target())));
    }
    Set<SourceTable> facts = matching(choices.facts(), tables);
    Set<SourceTable> dimensions = matching(choices.dimensions(), tables);
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (SourceTable table : tables) {
      String id = SourceTable.id(table.name);
      if (facts.contains(table) && dimensions.contains(table)) {
        throw new ImportException(table.name.plain() + " matches both --fact and --dimension");
      }
      Guesses.Role role =
          facts.contains(table) || dimensions.contains(table)
              ? new Guesses.Role(facts.contains(table), "")
              : Guesses.role(table, referenced.contains(id));
      String bare = ROLE_PREFIX.matcher(table.name.name().text()).replaceFirst("");
      String name = names.claim(bare, table.name.schema().text() + bare);
      String system = table.database == null ? null : systems.get(SqlName.fold(table.database));
      entries.put(id, new Entry(table, name, role, system, false));
    }
    for (Entry entry : List.copyOf(entries.values())) {
      String id = SourceTable.id(entry.table().name);
      if (!choices.adopts()
          && !dimensions.contains(entry.table())
          && !referenced.contains(id)
          && TableDraft.linksDimensions(entry.table(), entries)) {
        Guesses.Role role =
            new Guesses.Role(true, "its key is two references, which makes it a bridge");
        entries.put(id, new Entry(entry.table(), entry.name(), role, entry.system(), true));
      }
    }
    return entries;
  }

  private static Set<SourceTable> matching(List<String> patterns, List<SourceTable> tables) {
    Set<SourceTable> all = new HashSet<>();
    for (String written : patterns) {
      Pattern pattern =
          Pattern.compile(
              Stream.of(written.split("\\*", -1))
                  .map(Pattern::quote)
                  .collect(Collectors.joining(".*")),
              Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
      List<SourceTable> found =
          tables.stream()
              .filter(
                  table ->
                      pattern.matcher(table.name.plain()).matches()
                          || pattern.matcher(table.name.name().text()).matches())
              .toList();
      if (found.isEmpty()) {
        throw new ImportException("no table matches '" + written + "'");
      }
      all.addAll(found);
    }
    return all;
  }
}
