package dev.starsmith.generator.importer;

import static dev.starsmith.generator.importer.DraftText.scalar;

import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules.Deletes;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one table of a draft that adopts a warehouse. */
final class AdoptedDraft {
  private static final Map<String, String> CALENDAR_SYNONYMS =
      Map.of("daynumber", "Day", "monthnumber", "Month");

  private final Existing existing;
  private final SourceTable table;
  private final Adoption adoption;
  private final DraftText text;
  private final List<SourceColumn> columns = new ArrayList<>();
  private final Map<SourceColumn, Link> links = new LinkedHashMap<>();

  private record Link(String name, Existing dimension) {}

  AdoptedDraft(Existing existing, Adoption adoption, DraftText text) {
    this.existing = existing;
    this.table = existing.entry().table();
    this.adoption = adoption;
    this.text = text;
    Names names = new Names();
    for (SourceColumn column : table.columns.values()) {
      boolean isWritten = column.formula() == null && !column.isRowVersion() && !column.isPeriod();
      if (isWritten && !existing.roles().containsValue(column) && !column.equals(existing.day())) {
        String stem = column.name().replaceFirst("(?i)(?<=.)[ _]?(key|sk|id)$", "");
        adoption
            .targetOf(table, column)
            .filter(target -> existing.day() == null)
            .ifPresentOrElse(
                target -> links.put(column, new Link(names.claim(stem, column.name()), target)),
                () -> columns.add(column));
      }
    }
  }

  void write(@Nullable Deletes deletes) {
    Guesses.Role role = existing.entry().role();
    text.line(0, "");
    if (!role.reason().isEmpty()) {
      text.check(
          1, (role.isFact() ? "a fact" : "a dimension") + ", because " + role.reason() + ".");
    }
    text.line(1, scalar(existing.entry().name()) + ":");
    text.line(2, "table: " + DraftText.table(table.name));
    text.line(2, "adopt: true");
    SourceColumn day = existing.day();
    if (day == null) {
      text.line(
          2,
          "source: {table: "
              + text.decide(2, "the table that feeds it, or a `query` in its place.")
              + "}");
      writeLoad(deletes);
    } else {
      text.check(
          2,
          "the days that it must have."
              + (existing.isKeyedByDate() ? "" : " Its keys must be the numbers yyyymmdd."));
      text.line(
          2,
          "calendar: {from: 2010-01-01, to: 2035-12-31, "
              + (existing.isKeyedByDate() ? "key: date, " : "")
              + "date_column: "
              + scalar(day.name())
              + ", standard_columns: false}");
    }
    if (!existing.isFact() && !existing.isKeyedByDate()) {
      if (day != null && !day.isNullable()) {
        text.check(
            2,
            day.name()
                + " cannot be NULL, so insert the unknown member's row yourself if it has none.");
      }
      text.line(2, "unknown_key: " + adoption.unknownKey());
    }
    writeRoles();
    if (!columns.isEmpty()) {
      text.line(2, "columns:");
      columns.forEach(this::writeColumn);
    }
    if (!links.isEmpty()) {
      text.line(2, "references:");
      links.forEach(this::writeReference);
    }
  }

  private void writeLoad(@Nullable Deletes deletes) {
    List<String> key = businessKey();
    String parts =
        key.isEmpty()
            ? text.decide(
                2,
                existing.isFact()
                    ? "the columns and references that identify a row."
                    : "the columns by which the source knows a member.")
            : DraftText.list(key);
    if (existing.isFact()) {
      text.line(2, "grain: " + parts);
      text.check(2, "a changed row overwrites the old one.");
      text.line(2, "kind: transaction");
      text.line(2, "deletes: " + text.deletes(deletes));
    } else {
      text.line(2, "key: " + parts);
      text.check(
          2,
          existing.isVersioned()
              ? "each column opens a version. Give `scd: 1` to those that are overwritten."
              : "no columns look like the start and end of a version.");
      text.line(2, "scd: " + (existing.isVersioned() ? 2 : 1));
    }
  }

  /** The first unique key without the surrogate, less the times of a version. */
  private List<String> businessKey() {
    for (SourceTable.Key key : table.keys) {
      List<SourceColumn> parts = new ArrayList<>(table.columnsNamed(key.columns()));
      parts.removeIf(
          part ->
              part.equals(existing.roles().get(Role.VALID_FROM))
                  || part.equals(existing.roles().get(Role.VALID_TO)));
      if (!parts.isEmpty()
          && parts.stream()
              .allMatch(
                  part ->
                      columns.contains(part) || (existing.isFact() && links.containsKey(part)))) {
        return parts.stream()
            .map(part -> Optional.ofNullable(links.get(part)).map(Link::name).orElse(part.name()))
            .toList();
      }
    }
    return List.of();
  }

  private void writeRoles() {
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, String> types = new LinkedHashMap<>();
    existing
        .roles()
        .forEach(
            (role, column) -> {
              String type = String.valueOf(column.type());
              if (!column.name().equals(role.defaultName(existing.entry().name()))) {
                names.put(Keywords.of(role), scalar(column.name()));
              }
              if (role == Role.KEY) {
                writeSurrogate(column);
              } else if (role == Role.VALID_FROM || role == Role.VALID_TO) {
                if (column.isNullable() || !type.matches("datetime2(\\(7\\))?")) {
                  text.check(
                      2,
                      "deployment needs "
                          + column.name()
                          + " to be datetime2, with no NULL. It is "
                          + type
                          + (column.isNullable() ? " NULL." : "."));
                }
              } else if (!type.equals(
                  role == Role.CREATED_LOAD_ID || role == Role.UPDATED_LOAD_ID
                      ? "bigint"
                      : "bit")) {
                types.put(Keywords.of(role), type);
              }
            });
    if (!existing.isFact() && existing.referenced() == null) {
      names.put(
          "key", text.decide(2, "its surrogate key. Its primary key is not one whole number."));
    }
    if (!names.isEmpty()) {
      text.line(2, "names: " + DraftText.mapping(names));
    }
    if (!types.isEmpty()) {
      text.line(2, "types: " + DraftText.mapping(types));
    }
    if (existing.isVersioned() && !existing.roles().containsKey(Role.IS_CURRENT)) {
      text.line(2, "without: is_current");
    }
  }

  private void writeSurrogate(SourceColumn key) {
    if (existing.day() != null) {
      return;
    }
    ObjectName sequence = table.sequences.get(SqlName.fold(key.name()));
    if (!Existing.isNumbered(table, key)) {
      text.check(
          2,
          "deployment needs "
              + key.name()
              + " to be an IDENTITY, or to have a default from a sequence.");
    }
    if (sequence != null) {
      text.line(
          2, "surrogate: {type: " + key.type() + ", sequence: " + DraftText.table(sequence) + "}");
    } else if (existing.isFact() || !"int".equals(key.type())) {
      text.line(2, "surrogate: " + key.type());
    }
  }

  private void writeColumn(SourceColumn column) {
    StoredType read = StoredType.asRead(column);
    SqlType type = read.isCast() ? null : read.type();
    String declared = String.valueOf(column.type());
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put(
        "type",
        type != null
            ? type.toString()
            : declared.matches("xml|geography|geometry")
                ? declared
                : text.decide(
                    3,
                    "a model cannot store "
                        + declared
                        + ". Alter the column, or remove this line if it takes NULL."));
    if (existing.day() != null) {
      keys.put(
          "from",
          ofDay(column, type)
              .orElseGet(
                  () ->
                      text.decide(
                          3,
                          "an expression over the standard columns, such as Year or MonthName.")));
    }
    if (!column.isNullable() && existing.isFact()) {
      keys.put("required", "true");
    } else if (!column.isNullable() && !existing.isKeyedByDate()) {
      keys.put(
          "unknown",
          type == null ? text.decide(3, "its value in an inferred member.") : placeholder(type));
    }
    if (column.collation() != null && type != null && type.isText()) {
      Collations.ofKey(column.collation())
          .ifPresent(unusual -> keys.put("collation", String.valueOf(column.collation())));
    }
    text.line(3, scalar(column.name()) + ": " + DraftText.column(keys));
  }

  /** The standard column of the same name, where the types leave no doubt. */
  private static Optional<String> ofDay(SourceColumn column, @Nullable SqlType type) {
    String name = Existing.squeezed(column.name());
    String wanted = CALENDAR_SYNONYMS.getOrDefault(name, name);
    return Calendar.COLUMNS.stream()
        .filter(wanted::equalsIgnoreCase)
        .filter(standard -> type != null && type.isText() == standard.endsWith("Name"))
        // Calendars differ on where a week and a fiscal year start.
        .filter(standard -> !standard.equals("DayOfWeek") && !standard.startsWith("Fiscal"))
        .findFirst();
  }

  private static String placeholder(SqlType type) {
    return switch (type.family()) {
      case TEXT ->
          type.size() == SqlType.MAX || type.size() >= "Unknown".length() ? "Unknown" : "\"?\"";
      case TIME -> type.hasDate() ? "1900-01-01" : "\"00:00:00\"";
      case BINARY -> "\"0x00\"";
      case GUID -> "00000000-0000-0000-0000-000000000000";
      default -> "0";
    };
  }

  private void writeReference(SourceColumn column, Link link) {
    Existing dimension = link.dimension();
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("dimension", scalar(dimension.entry().name()));
    keys.put("column", scalar(column.name()));
    if (existing.isFact() && dimension.isVersioned()) {
      text.check(3, "without `as_of`, a row takes the version that is current at its load.");
    }
    keys.put(
        "from",
        text.decide(
            3,
            dimension.day() == null
                ? "the source columns that hold the member's business key."
                : "the source's date."));
    if (dimension.isKeyedByDate() != column.isNullable()) {
      keys.put(column.isNullable() ? "nullable" : "required", "true");
    }
    text.line(3, scalar(link.name()) + ": " + DraftText.mapping(keys));
  }
}
