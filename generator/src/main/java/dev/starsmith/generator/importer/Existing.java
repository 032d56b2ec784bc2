package dev.starsmith.generator.importer;

import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.sql.SqlName;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the columns of an existing warehouse table seem to be for.
 *
 * @param roles the columns that stand for those which Starsmith would add
 * @param day the date column, if the table is a calendar
 */
record Existing(Draft.Entry entry, Map<Role, SourceColumn> roles, @Nullable SourceColumn day) {
  /** Matched against a name without its spaces and underscores. */
  private static final Map<Role, Pattern> OF_DIMENSIONS =
      Map.of(
          Role.VALID_FROM,
              named(
                  "(row|scd)?((valid|effective)(from|start)?|start)(date|time|datetime|at)?(?<!valid)"),
          Role.VALID_TO,
              named(
                  "(row|scd)?((valid|effective)(to|until|end)|end|expiry|expiration)(date|time|datetime|at)?"),
          Role.IS_CURRENT, named("(row|scd)?(is)?current(row)?(flag|ind|indicator)?"),
          Role.IS_DELETED, named("isdeleted"),
          Role.IS_INFERRED, named("isinferred"));

  private static final Map<Role, Pattern> OF_ALL =
      Map.of(
          Role.CREATED_LOAD_ID,
          named("lineage(key|id)|createdloadid"),
          Role.UPDATED_LOAD_ID,
          named("updatedloadid"));

  private static Pattern named(String pattern) {
    return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
  }

  static String squeezed(String name) {
    return SqlName.fold(name.replaceAll("[ _]", ""));
  }

  static Existing of(Draft.Entry entry) {
    SourceTable table = entry.table();
    List<SourceColumn> key = table.key();
    Map<Role, SourceColumn> roles = new TreeMap<>();
    table.columns.values().stream()
        .filter(
            column ->
                isWhole(column)
                    && (entry.role().isFact()
                        ? isNumbered(table, column)
                        : key.equals(List.of(column))))
        .findFirst()
        .ifPresent(column -> roles.put(Role.KEY, column));
    SourceColumn day = entry.role().isFact() ? null : dayOf(entry, roles.get(Role.KEY));
    if (!entry.role().isFact() && day == null) {
      find(table, OF_DIMENSIONS, roles);
      if (!roles.containsKey(Role.VALID_FROM) || !roles.containsKey(Role.VALID_TO)) {
        roles.keySet().removeAll(List.of(Role.VALID_FROM, Role.VALID_TO, Role.IS_CURRENT));
      }
    }
    find(table, OF_ALL, roles);
    return new Existing(entry, roles, day);
  }

  private static void find(
      SourceTable table, Map<Role, Pattern> patterns, Map<Role, SourceColumn> roles) {
    patterns.forEach(
        (role, pattern) ->
            table.columns.values().stream()
                .filter(
                    column ->
                        role == Role.VALID_FROM || role == Role.VALID_TO
                            ? Guesses.isDate(column)
                            : isWhole(column) || "bit".equals(column.type()))
                .filter(column -> pattern.matcher(squeezed(column.name())).matches())
                .min(Comparator.comparing(column -> !squeezed(column.name()).startsWith("valid")))
                .ifPresent(column -> roles.put(role, column)));
  }

  private static @Nullable SourceColumn dayOf(Draft.Entry entry, @Nullable SourceColumn surrogate) {
    List<SourceColumn> key = entry.table().key();
    if (key.size() == 1 && "date".equals(key.get(0).type())) {
      return key.get(0);
    }
    boolean isCalendar =
        surrogate != null
            && !isNumbered(entry.table(), surrogate)
            && squeezed(entry.name()).matches("dates?|days?|calendar");
    return entry.table().columns.values().stream()
        .filter(column -> isCalendar && Guesses.isDate(column))
        .findFirst()
        .orElse(null);
  }

  private static boolean isWhole(SourceColumn column) {
    return column.type() != null && column.type().matches("(tiny|small|big)?int");
  }

  static boolean isNumbered(SourceTable table, SourceColumn column) {
    String name = SqlName.fold(column.name());
    return table.identities.contains(name) || table.sequences.containsKey(name);
  }

  boolean isFact() {
    return entry.role().isFact();
  }

  boolean isVersioned() {
    return roles.containsKey(Role.VALID_FROM);
  }

  boolean isKeyedByDate() {
    return day != null && !roles.containsKey(Role.KEY);
  }

  /** The column whose values references store, if there is one. */
  @Nullable SourceColumn referenced() {
    return isFact() ? null : roles.getOrDefault(Role.KEY, day);
  }
}
