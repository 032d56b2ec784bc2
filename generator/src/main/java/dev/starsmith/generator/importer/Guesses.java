package dev.starsmith.generator.importer;

import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What names and types suggest about a table. Every guess is shown in the draft. */
final class Guesses {
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern EVENT =
      Pattern.compile(
          "(order|sale|invoice|transaction|payment|purchase|shipment|receipt|return|refund|booking"
              + "|movement|event|visit|header|line|detail|log)s?|history|entry|entries"
              + "|(order|invoice|line|sale) items?");
  private static final Pattern CHANGE_STAMP =
      Pattern.compile(
          "(?i).*(modif|updated|edited|changed|last.?(update|change|edit)|update.?(date|time)).*");
  private static final Pattern AMOUNT = Pattern.compile("(?i).*(qty|quantity|amount|units).*");
  private static final Pattern SECRET = Pattern.compile("(?i).*(password|passwd|secret).*");

  /** Whether a table is a fact, and the reason in words. */
  record Role(boolean isFact, String reason) {}

  private Guesses() {}

  static Role role(SourceTable table, boolean isReferenced) {
    List<String> words =
        WORD_BREAK
            .splitAsStream(table.name.name().text())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    String first = words.isEmpty() ? "" : words.get(0);
    String schema = table.name.schema().text().toLowerCase(Locale.ROOT);
    for (String word : List.of(first, schema)) {
      if (word.matches("facts?|dim|dimensions?")) {
        return new Role(word.startsWith("f"), "its name says so");
      }
    }
    boolean refers = !table.foreignKeys.isEmpty();
    boolean isDated = !eventDates(table).isEmpty();
    boolean hasAmounts = table.columns.values().stream().anyMatch(Guesses::isAmount);
    boolean namesEvents = false;
    for (int i = Math.max(0, words.size() - 2); i < words.size(); i++) {
      namesEvents |= EVENT.matcher(String.join(" ", words.subList(i, words.size()))).matches();
    }
    if (namesEvents && (isDated || (refers && hasAmounts))) {
      return new Role(true, "it is named like an event, and has dates or amounts");
    }
    if (!isReferenced && refers && isDated && hasAmounts) {
      return new Role(true, "it has references, dates and amounts, and nothing refers to it");
    }
    return new Role(
        false, isReferenced ? "other tables refer to it" : "it does not look like an event");
  }

  /**
   * The foreign keys that make up the whole key of a link table, or none if it is no such table.
   */
  static List<SourceTable.ForeignKey> linkedBy(SourceTable table) {
    List<SourceColumn> key = table.key();
    List<SourceTable.ForeignKey> within =
        table.foreignKeys.stream()
            .filter(
                each ->
                    !table.columnsNamed(each.columns()).isEmpty()
                        && key.containsAll(table.columnsNamed(each.columns())))
            .toList();
    List<SourceColumn> covered =
        within.stream().flatMap(each -> table.columnsNamed(each.columns()).stream()).toList();
    boolean isLink =
        within.size() == 2
            && covered.containsAll(key)
            && within.stream().allMatch(each -> each.columns().size() < key.size());
    return isLink ? within : List.of();
  }

  /** The columns that say when something happened, rather than when the row was written. */
  static List<SourceColumn> eventDates(SourceTable table) {
    return table.columns.values().stream()
        .filter(column -> isDate(column) && !column.isPeriod() && !isChangeStamp(column))
        .toList();
  }

  static boolean isChangeStamp(SourceColumn column) {
    return isDate(column) && !column.isPeriod() && CHANGE_STAMP.matcher(column.name()).matches();
  }

  static boolean isSecret(SourceColumn column) {
    SqlType type = StoredType.of(column).type();
    return type != null && type.hasLength() && SECRET.matcher(column.name()).matches();
  }

  static boolean isDate(SourceColumn column) {
    SqlType type = StoredType.of(column).type();
    return type != null && type.hasDate();
  }

  private static boolean isAmount(SourceColumn column) {
    SqlType type = StoredType.of(column).type();
    return type != null
        && type.isNumber()
        && (type.family() != SqlType.Family.INTEGER || AMOUNT.matcher(column.name()).matches());
  }
}
