package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Layout;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.SqlName;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;

/**
 * What the model says once for all its tables.
 *
 * @param names patterns for the names of added columns
 * @param endOfTime as a T-SQL literal
 */
record Conventions(String schema, Map<Role, String> names, String endOfTime) {
  private static final int EARLIEST_END = 2079;

  static Conventions of(Fields model, String schema) {
    return new Conventions(
        schema, names(model), model.value("end_of_time", Conventions::end, Layout.USUAL_END));
  }

  /** Reads the {@code names} of the model or of a table. */
  static Map<Role, String> names(Fields owner) {
    Map<Role, String> names = new EnumMap<>(Role.class);
    if (owner.has("names")) {
      Fields given = owner.mapping("names", ModelKeys.NAMES);
      for (Role role : Role.values()) {
        String column = given.name(Keywords.of(role));
        if (column != null) {
          names.put(role, column);
        } else if (given.isUnread(Keywords.of(role))) {
          owner.diagnostics.markUnread(owner.span, "names");
        }
      }
    }
    return names;
  }

  private static String end(String text) {
    LocalDateTime end = Literals.dateTime(text.replace("'", ""));
    if (end.getYear() < EARLIEST_END) {
      throw new IllegalArgumentException(
          "write a time in " + EARLIEST_END + " or later, such as 9999-12-31 23:59:59.9999999");
    }
    String time =
        end.toLocalTime().equals(LocalTime.MIDNIGHT)
            ? ""
            : "T" + DateTimeFormatter.ISO_LOCAL_TIME.format(end);
    return "'" + end.toLocalDate() + time + "'";
  }

  /** The names for one table or reference. */
  Map<Role, String> namesFor(String name) {
    Map<Role, String> filled = new EnumMap<>(Role.class);
    names.forEach(
        (role, pattern) ->
            filled.put(role, pattern.replaceAll("(?i)<name>", Matcher.quoteReplacement(name))));
    return filled;
  }

  /** The column of a reference that names none. */
  String columnOf(String reference) {
    boolean isPattern = SqlName.fold(names.getOrDefault(Role.KEY, "")).contains("<name>");
    String usual = Role.KEY.defaultName(reference);
    return isPattern ? namesFor(reference).getOrDefault(Role.KEY, usual) : usual;
  }
}
