package dev.starsmith.generator.life;

import java.util.ArrayList;
import java.util.List;

/** The model of a design: a table T over src.S, and a dimension Owner if T refers to one. */
final class ModelText {
  private ModelText() {}

  static String of(Design design) {
    List<String> lines = aroundTable(design);
    if (!design.isDimension()) {
      lines.add("facts:");
    }
    lines.add("  T:");
    table(design).forEach(line -> lines.add("    " + line));
    return String.join("\n", lines);
  }

  /** The model while T is not in it. A model needs a table. */
  static String withoutTable(Design design) {
    List<String> lines = aroundTable(design);
    add(lines, !lines.contains("dimensions:"), "dimensions:");
    add(lines, !design.hasReference(), "  Day: {calendar: {from: 2024-01-01, to: 2024-01-02}}");
    return String.join("\n", lines);
  }

  private static List<String> aroundTable(Design design) {
    List<String> lines = new ArrayList<>(List.of("warehouse: life"));
    add(lines, !design.has(Trait.KEEP_UNDO), "keep_undo: 0");
    if (design.is(Trait.SYSTEM, "remote")) {
      lines.add("systems: {far: {remote: true}}");
    }
    if (design.hasReference() || design.isDimension()) {
      lines.add("dimensions:");
    }
    if (design.hasReference()) {
      String dated = design.is(Trait.REFERENCE, "dated") ? ", effective: Since" : "";
      lines.add(
          "  Owner: {source: {table: src.Owner%s}, key: OwnerId, scd: 2,".formatted(dated)
              + (design.has(Trait.DURABLE)
                  ? " durable_key: true, surrogate: {type: bigint, sequence: OwnerKeys},"
                  : "")
              + " columns: {OwnerId: int, Town: int}}");
    }
    return lines;
  }

  private static List<String> table(Design design) {
    List<String> keys = new ArrayList<>();
    keys.add("source: {" + String.join(", ", source(design)) + "}");
    if (design.isDimension()) {
      keys.addAll(List.of("key: Code", "scd: 1"));
    } else {
      keys.addAll(List.of("kind: " + design.get(Trait.KIND), "grain: Code"));
    }
    if (design.is(Trait.KIND, "periodic_snapshot")) {
      keys.add("period: day");
    } else if (design.keeps()) {
      keys.add("deletes: keep");
    } else if (!design.isDimension() && design.removes()) {
      keys.add("deletes: remove");
    }
    add(keys, design.replacesByParent(), "replace_by: Parent");
    add(keys, design.is(Trait.BAD_ROWS, "quarantine"), "bad_rows: quarantine");
    add(keys, design.is(Trait.COMPARE, "hash"), "compare: hash");
    add(keys, design.has(Trait.BATCHES), "first_load_batch: 2");
    keys.add("columns:");
    columns(design).forEach(column -> keys.add("  " + column));
    if (design.hasReference()) {
      keys.add("references: {Owner: " + (isAsOf(design) ? "{as_of: At}}" : "Owner}"));
    }
    return keys;
  }

  private static boolean isAsOf(Design design) {
    return design.hasReference() && !design.isDimension() && !design.is(Trait.REFERENCE, "current");
  }

  private static List<String> source(Design design) {
    List<String> keys = new ArrayList<>();
    add(keys, design.is(Trait.SYSTEM, "remote"), "system: far");
    if (design.is(Trait.READS, "query")) {
      keys.add("query: SELECT * FROM src.S");
      String key = design.is(Trait.IDENTITY, "named") ? "Id" : "Code";
      add(keys, design.is(Trait.FEED, "cdc", "change_tracking"), "tracks: {src.S: " + key + "}");
    } else {
      keys.add("table: src.S");
    }
    String feed = design.get(Trait.FEED);
    keys.add(
        switch (feed) {
          case "watermark" -> "changes: {watermark: Stamp}";
          case "rowversion" -> "changes: {rowversion: Version}";
          case "sequence" -> "changes: {sequence: Number}";
          default -> "changes: " + feed;
        });
    boolean isLong = design.is(Trait.LOOKBACK, "long");
    add(keys, isLong && feed.equals("watermark"), "lookback: 30 days");
    add(keys, !isLong && feed.equals("sequence"), "lookback: 1");
    add(keys, design.has(Trait.WHERE), "where: Active = 1");
    add(keys, design.is(Trait.IDENTITY, "named"), "key: {Id: int}");
    add(keys, design.isDated(), "effective: At");
    return keys;
  }

  private static List<String> columns(Design design) {
    String name = "type: " + design.get(Trait.NAME_TYPE);
    String amount = "type: '" + design.get(Trait.AMOUNT_TYPE) + "', required: true";
    if (!design.is(Trait.NAME_COLUMN, "Name")) {
      name += ", from: Name, renamed_from: Name";
    }
    if (design.isDimension()) {
      name += ", scd: " + (design.isDated() ? "2" : design.get(Trait.NAME_SCD));
      amount += ", scd: " + design.get(Trait.AMOUNT_SCD);
    } else if (design.isAggregate()) {
      name += ", aggregate: max";
      amount += ", aggregate: sum";
    }
    List<String> columns = new ArrayList<>(List.of("Code: int"));
    columns.add(design.get(Trait.NAME_COLUMN) + ": {" + name + "}");
    columns.add("Amount: {" + amount + "}");
    add(columns, design.replacesByParent(), "Parent: int");
    add(columns, isAsOf(design), "At: datetime2");
    add(
        columns,
        design.has(Trait.EXTRA_COLUMN),
        "Extra: {type: int, from: Parent" + (design.tracksExtra() ? ", scd: 2}" : "}"));
    return columns;
  }

  private static void add(List<String> keys, boolean wanted, String key) {
    if (wanted) {
      keys.add(key);
    }
  }
}
