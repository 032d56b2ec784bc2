package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows of src.S, and the SQL that keeps the table equal to them. */
final class Source {

  private static final String COLUMNS =
      "Id, Code, Name, Amount, Parent, At, OwnerId, Active, Stamp, Number";

  private final Design design;
  private final Map<Integer, SourceRow> rows = new TreeMap<>();
  private int number;

  Source(Design design) {
    this.design = design;
  }

  List<SourceRow> rows() {
    return List.copyOf(rows.values());
  }

  Optional<SourceRow> row(int id) {
    return Optional.ofNullable(rows.get(id));
  }

  /** Creates the tables, with every feed that the life will read. */
  String create(Set<String> feeds) {
    String types =
        switch (design.get(Trait.SOURCE_TYPES)) {
          case "text" -> "Code varchar(9)%s, Name varchar(20), Amount varchar(9)";
          case "wider" -> "Code bigint%s, Name nvarchar(20), Amount decimal(12,2)";
          default -> "Code int%s, Name varchar(5), Amount int";
        };
    String key = " NOT NULL PRIMARY KEY";
    List<String> batches = new ArrayList<>();
    batches.add(
        "CREATE TABLE src.S (Id int%s, %s,\n"
                .formatted(isKeyed() ? " NOT NULL" : key, types.formatted(isKeyed() ? key : ""))
            + "    Parent int, At datetime2, OwnerId int, Active bit, Stamp datetime2, Number int"
            + (feeds.contains("rowversion") ? ", Version rowversion" : "")
            + (feeds.contains("temporal")
                ? ",\n    S datetime2 GENERATED ALWAYS AS ROW START, E datetime2 GENERATED ALWAYS AS ROW END,"
                    + "\n    PERIOD FOR SYSTEM_TIME (S, E)) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.Past));"
                : ");"));
    if (design.hasReference()) {
      batches.add(
          "CREATE TABLE src.Owner (OwnerId int PRIMARY KEY, Town int, Since datetime2);\n"
              + "INSERT src.Owner VALUES (0, 0, '2023-12-05');");
    }
    if (feeds.contains("cdc")) {
      batches.add(
          "EXEC sys.sp_cdc_enable_db;\nEXEC sys.sp_cdc_enable_table N'src', N'S', @role_name = NULL;");
    }
    if (feeds.contains("change_tracking")) {
      batches.add("ALTER DATABASE CURRENT SET CHANGE_TRACKING = ON;");
      batches.add("ALTER TABLE src.S ENABLE CHANGE_TRACKING;");
    }
    return String.join("\nGO\n", batches);
  }

  /** Inserts or updates a row, unless the primary key forbids it. */
  Optional<String> put(SourceRow row, LocalDateTime stamp) {
    if (isKeyed() && rows().stream().anyMatch(r -> r.id() != row.id() && r.code() == row.code())) {
      return Optional.empty();
    }
    number += 2;
    List<String> values = values(row, stamp);
    SourceRow old = rows.put(row.id(), row);
    if (old == null) {
      return Optional.of(
          "INSERT src.S (%s) VALUES (%s);".formatted(COLUMNS, String.join(", ", values)));
    }
    List<String> names = List.of(COLUMNS.split(", "));
    List<String> before = values(old, stamp);
    return Optional.of(
        IntStream.range(0, names.size())
            .filter(i -> i >= names.indexOf("Stamp") || !values.get(i).equals(before.get(i)))
            .mapToObj(i -> names.get(i) + " = " + values.get(i))
            .collect(
                Collectors.joining(", ", "UPDATE src.S SET ", " WHERE Id = " + row.id() + ";")));
  }

  Optional<String> delete(int id) {
    return Optional.ofNullable(rows.remove(id)).map(row -> "DELETE src.S WHERE Id = " + id + ";");
  }

  boolean hasBadKey(SourceRow row) {
    return row.get(Field.FLAW) == 3 && (isText() || !isKeyed());
  }

  private List<String> values(SourceRow row, LocalDateTime stamp) {
    boolean isLong = row.get(Field.FLAW) == 2 && !design.is(Trait.SOURCE_TYPES, "same");
    String name = row.name(design);
    String amount = String.valueOf(row.get(Field.AMOUNT));
    if (row.isBad() && !isLong && !hasBadKey(row)) {
      amount = isText() ? "'1,5'" : "NULL";
    }
    return List.of(
        String.valueOf(row.id()),
        code(row),
        isLong ? "'much too long'" : name == null ? "NULL" : "'" + name + "'",
        amount,
        String.valueOf(row.parent()),
        "'" + row.at().toLocalDate() + "'",
        row.get(Field.OWNER) == 2 ? "NULL" : String.valueOf(row.get(Field.OWNER)),
        String.valueOf(1 - row.get(Field.HIDDEN)),
        "'" + stamp + ":00'",
        String.valueOf(number));
  }

  /** Text keys are spelled in two ways, which are one once converted. */
  private String code(SourceRow row) {
    if (hasBadKey(row)) {
      return isText() ? "'x" + row.code() + "'" : "NULL";
    }
    String zero = isKeyed() || row.id() % 2 == 0 ? "0" : "";
    return isText() ? "'" + zero + row.code() + "'" : String.valueOf(row.code());
  }

  private boolean isKeyed() {
    return design.is(Trait.IDENTITY, "key");
  }

  private boolean isText() {
    return design.is(Trait.SOURCE_TYPES, "text");
  }
}
