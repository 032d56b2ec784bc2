package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A column of the model, in plain text: where its value comes from, and what a change does. */
public record ColumnReview(
    String name, String type, String onChange, String origin, String description) {

  static List<ColumnReview> of(TableSql target, List<LinkSql> links, @Nullable Lineage lineage) {
    Table table = target.table();
    List<ColumnReview> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      columns.add(
          new ColumnReview(
              column.name(),
              column.type().toString(),
              table.isKey(column)
                  ? identifies(target)
                  : effect(target, column.scd(), column.name()),
              origin(table, column, lineage),
              Objects.requireNonNullElse(column.description(), "")));
    }
    for (LinkSql link : links) {
      Reference reference = link.reference();
      columns.add(
          new ColumnReview(
              reference.column(),
              "int",
              effect(target, reference.scd(), reference.column()),
              lookup(link, lineage),
              Objects.requireNonNullElse(reference.description(), "")));
    }
    for (Lag lag : table.lags()) {
      String days = "days from " + lag.from().text() + " to " + lag.to().text();
      columns.add(new ColumnReview(lag.name(), "int", "Recomputed", days, ""));
    }
    return columns;
  }

  private static String identifies(TableSql target) {
    return target.isFact() ? "Grain: makes another row" : "Business key: makes another member";
  }

  private static String effect(TableSql target, Scd scd, String name) {
    return switch (target.table().kind()) {
      case CALENDAR -> "Computed when its day is added";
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
      return column.from() == null ? "" : column.source().text();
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
          case UNKNOWN -> "; the unknown member if missing";
          case FAIL -> "; a bad row if missing";
        };
    return dimension.id() + " by " + key + time + missing;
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
