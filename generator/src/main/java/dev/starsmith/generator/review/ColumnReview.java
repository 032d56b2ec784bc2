package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.Install;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Slot;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stored column, in plain text: where its value comes from, and what a change does.
 *
 * @param marks a few words that set it apart, such as "personal"
 * @param isRead whether its origin names something in the source
 */
public record ColumnReview(
    String name,
    String type,
    String onChange,
    String origin,
    String description,
    List<String> marks,
    boolean isRead) {

  /** What a change does to a column, and where its value comes from. */
  private record Story(String onChange, String origin, boolean isRead) {
    Story(String onChange, String origin) {
      this(onChange, origin, false);
    }
  }

  /** Every column of the table, in its order. */
  static List<ColumnReview> of(
      Install install,
      @Nullable TableLoad load,
      @Nullable Lineage lineage,
      @Nullable MigrationReview migration) {
    TableSql target = install.target();
    Table table = target.table();
    Map<String, Story> stories = stories(target, load, lineage);
    List<ColumnReview> columns = new ArrayList<>();
    for (ColumnDef column : install.table().columns()) {
      String name = column.name().text();
      Story story =
          stories.getOrDefault(
              name,
              new Story(
                  effect(target, Scd.OVERWRITE, name),
                  target.isCalendar() ? "the day" : target.isClock() ? "the time of day" : ""));
      List<String> marks = new ArrayList<>();
      if (isPersonal(table, name)) {
        marks.add("personal");
      }
      String change = migration == null ? "" : migration.changeOf(install.table(), column);
      if (!change.isEmpty()) {
        marks.add(change);
      }
      String type =
          column.collatedType()
              + (column.isIdentity() ? " IDENTITY" : column.isNullable() ? "" : " NOT NULL");
      columns.add(
          new ColumnReview(
              name,
              type,
              story.onChange(),
              story.origin(),
              Objects.requireNonNullElse(column.description(), ""),
              marks,
              story.isRead()));
    }
    return columns;
  }

  /** The old or newest value beside a personal column is personal too. */
  private static boolean isPersonal(Table table, String name) {
    return table.columns().stream()
        .filter(Column::isPersonal)
        .anyMatch(
            column ->
                name.equals(column.name())
                    || (column.scd().companionPrefix() != null
                        && name.equals(column.scd().companionPrefix() + column.name())));
  }

  private static Map<String, Story> stories(
      TableSql target, @Nullable TableLoad load, @Nullable Lineage lineage) {
    Table table = target.table();
    Map<String, Story> stories = new HashMap<>();
    for (Role role : table.roles()) {
      stories.put(
          table.nameOf(role).text(),
          new Story(
              target.isExternal() ? "Not written" : "Kept by Starsmith",
              meaning(role, target, load)));
    }
    for (Column column : table.columns()) {
      String effect =
          table.isKey(column) ? identifies(target) : effect(target, column.scd(), column.name());
      stories.put(column.name(), new Story(effect, origin(table, column, lineage), true));
    }
    for (Lag lag : table.lags()) {
      stories.put(
          lag.name(),
          new Story("Recomputed", "days from " + lag.from().text() + " to " + lag.to().text()));
    }
    if (load != null) {
      for (LinkSql link : load.shape().links()) {
        Reference reference = link.reference();
        stories.put(
            reference.column(),
            new Story(
                effect(target, reference.scd(), reference.column()), lookup(link, lineage), true));
        ColumnDef durable = link.durableColumn();
        if (durable != null) {
          stories.put(
              durable.name().text(),
              new Story(
                  "Follows " + reference.column(),
                  "the durable key of that member of " + link.dimension().table().id()));
        }
      }
      for (Slot slot : load.shape().slots()) {
        ColumnDef companion = slot.companion();
        if (companion != null) {
          String name = slot.name().text();
          stories.put(
              companion.name().text(),
              slot.scd() == Scd.PREVIOUS
                  ? new Story(
                      "Overwritten when " + name + " changes",
                      "the value that " + name + " had before")
                  : new Story("Overwritten on all versions", "the member's newest " + name));
        }
      }
    }
    return stories;
  }

  private static String meaning(Role role, TableSql target, @Nullable TableLoad load) {
    TableSql calendar = load == null ? null : load.calendar();
    String into = calendar == null ? "" : calendar.table().id() + " by ";
    return switch (role) {
      case KEY ->
          target.table().kind().isTime() ? "the day or time, as its key" : "the surrogate key";
      case VALID_FROM -> "the first instant at which the row holds";
      case VALID_TO -> "the first instant at which it no longer holds";
      case IS_CURRENT -> "1 on the latest row of its key";
      case IS_DELETED -> "1 once the member has left the source";
      case IS_INFERRED -> "1 while only a reference has named the member";
      case REVISION -> "the number of the revision, within its grain";
      case IS_ACTIVE -> "1 on the revision that holds now";
      case REVISED_AT -> "when the revision was made";
      case RETIRED_AT -> "when it was replaced or deleted";
      case LOAD_DATE_KEY -> into + "the day of the load";
      case PERIOD_DATE_KEY -> into + "the first day of the period";
      case ROW_HASH -> "a hash of the compared columns";
      case CREATED_LOAD_ID -> "the load that inserted the row";
      case UPDATED_LOAD_ID -> "the load that last changed it";
      case DURABLE_KEY -> "one number for all versions of the member";
    };
  }

  private static String identifies(TableSql target) {
    return target.isFact() ? "Grain: makes another row" : "Business key: makes another member";
  }

  private static String effect(TableSql target, Scd scd, String name) {
    return switch (target.table().kind()) {
      case CALENDAR -> "Computed when its day is added";
      case CLOCK -> "Computed once";
      case JUNK -> "Makes another member";
      case EXTERNAL -> "Not written";
      case TRANSACTION, ACCUMULATING_SNAPSHOT -> "Updated in place";
      case REVISIONED -> "New revision";
      case TIMESPAN -> "New timespan";
      case PERIODIC_SNAPSHOT -> "Replaced in this period";
      case DIMENSION ->
          switch (scd) {
            case FIXED -> "Type 0: kept, and the offer is logged";
            case OVERWRITE ->
                target.isVersioned()
                    ? "Type 1: overwritten on all versions"
                    : "Type 1: overwritten";
            case VERSION -> "Type 2: new version";
            case PREVIOUS -> "Type 3: overwritten, old value to Previous" + name;
            case VERSION_AND_CURRENT -> "Type 6: new version, and Current" + name + " overwritten";
          };
    };
  }

  private static String origin(Table table, Column column, @Nullable Lineage lineage) {
    Column.Aggregate aggregate = column.aggregate();
    if (aggregate == Column.Aggregate.COUNT && column.from() == null) {
      return "count of source rows";
    }
    if (table.source() == null) {
      return column.from() == null && table.kind() != Kind.JUNK ? "" : column.source().text();
    }
    UserSql from = column.from();
    String read = from == null ? column(table, column.name(), lineage) : read(table, from, lineage);
    return aggregate == null ? read : Keywords.of(aggregate) + " of " + read;
  }

  private static String lookup(LinkSql link, @Nullable Lineage lineage) {
    Table dimension = link.dimension().table();
    String key =
        link.reference().reads(dimension).stream()
            .map(part -> read(link.owner().table(), part, lineage))
            .collect(Collectors.joining(", "));
    String time = link.asOf() == null ? "" : ", as of " + link.asOf().name().text();
    String missing =
        switch (link.reference().missingFrom(dimension)) {
          case INFER -> "";
          case UNKNOWN ->
              link.isNullable() ? "; NULL if missing" : "; the unknown member if missing";
          case FAIL -> "; a bad row if missing";
        };
    String matched =
        link.by().isEmpty()
            ? ""
            : ", matched to "
                + link.by().stream().map(SqlName::text).collect(Collectors.joining(", "));
    String cascade = link.reference().cascades() ? "; its new version opens one here" : "";
    return dimension.id() + " by " + key + matched + time + missing + cascade;
  }

  private static String read(Table table, UserSql from, @Nullable Lineage lineage) {
    SqlName column = from.asColumn();
    return column == null ? from.text() : column(table, column.text(), lineage);
  }

  private static String column(Table table, String name, @Nullable Lineage lineage) {
    Source source = table.source();
    if (source != null && source.table() != null) {
      return source.table().plain() + "." + name;
    }
    List<String> origins = lineage == null ? List.of() : lineage.origins(name);
    return origins.isEmpty() ? name + " of the query" : String.join(" or ", origins);
  }
}
