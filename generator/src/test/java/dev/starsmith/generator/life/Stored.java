package dev.starsmith.generator.life;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to read the table T of a design, which queries call t. */
record Stored(Design design) {

  String table() {
    return design.isDimension() ? "dw.DimT" : "dw.FactT";
  }

  String name() {
    return "t." + design.get(Trait.NAME_COLUMN);
  }

  String values() {
    String durable = design.has(Trait.DURABLE) ? " AND o.OwnerDurableKey = t.OwnerDurableKey" : "";
    String owner =
        ", (SELECT o.OwnerId FROM dw.DimOwner AS o WHERE o.OwnerKey = t.OwnerKey" + durable + ")";
    return "t.Code, " + name() + ", CAST(t.Amount AS int)" + (design.hasReference() ? owner : "");
  }

  String isLive() {
    return switch (design.get(Trait.KIND)) {
      case "dimension" -> "t.IsDeleted = 0" + (design.hasVersions() ? " AND t.IsCurrent = 1" : "");
      case "revisioned" -> "t.IsActive = 1";
      case "timespan" -> "t.IsCurrent = 1";
      case "periodic_snapshot" ->
          "t.PeriodDateKey = (SELECT CAST(CONVERT(char(8), MAX(Clock), 112) AS int) FROM etl.Run)";
      default -> "1 = 1";
    };
  }

  String liveFlag() {
    return "CASE WHEN " + isLive() + " THEN 1 ELSE 0 END";
  }

  /** What puts the rows of one key in order. */
  String age() {
    return switch (design.get(Trait.KIND)) {
      case "revisioned" -> "t.Revision";
      case "periodic_snapshot" -> "t.PeriodDateKey";
      default -> design.hasVersions() ? "t.ValidFrom" : "t.CreatedLoadId";
    };
  }

  String from(String condition) {
    return "FROM %s AS t\nWHERE %s%s"
        .formatted(table(), design.isDimension() ? "t.TKey > 0 AND " : "", condition);
  }

  String select(String columns, String condition) {
    return "SELECT %s %s ORDER BY t.Code, %s".formatted(columns, from(condition), age());
  }

  static String codeIn(Collection<Integer> codes) {
    return codes.isEmpty()
        ? "1 = 0"
        : codes.stream().map(String::valueOf).collect(Collectors.joining(", ", "t.Code IN (", ")"));
  }

  static List<@Nullable String> row(@Nullable Object... cells) {
    List<@Nullable String> row = new ArrayList<>();
    for (Object cell : cells) {
      row.add(cell == null ? null : cell.toString());
    }
    return row;
  }
}
