package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Values for {@code load/waiting.ftl}: the business keys of rows that got the unknown key for want
 * of a member. In a table with versions, an entry {@code w} stands for those of a span of time.
 */
public record Waiting(ShapeSql shape, ObjectName table) {

  private TableSql target() {
    return shape.target();
  }

  public List<LinkSql> links() {
    return among(shape.links());
  }

  public List<LinkSql> among(List<LinkSql> some) {
    return some.stream().filter(LinkSql::waits).toList();
  }

  /** The remembered business keys. */
  public Key awaited() {
    return new Key(shape.awaited(), shape.settings().dialect());
  }

  /** The stored rows that an entry stands for. */
  public String covers(String entry, String row) {
    return ofKey(entry, row) + (target().isVersioned() ? " AND " + isInSpan(entry, row) : "");
  }

  /** The same for one reference, which all versions may share with the current one. */
  public String coversIn(String entry, String row, LinkSql link) {
    return target().isVersioned() && link.isSharedByVersions()
        ? ofKey(entry, row) + " AND " + isOpen(entry)
        : covers(entry, row);
  }

  private String ofKey(String entry, String row) {
    SqlName period = target().periodKey();
    return target().rowsOf(row, entry)
        + (target().isPeriodic() ? " AND " + period.of(row) + " = " + period.of(entry) : "");
  }

  private String isInSpan(String entry, String row) {
    String start = target().validFrom().of(row);
    return "%s >= %s._From AND %s < %s._To".formatted(start, entry, start, entry);
  }

  /** That an entry is the one for the current row of its key. Empty if a key has only one. */
  public String isOpen(String entry) {
    if (target().isPeriodic()) {
      return String.valueOf(target().isCurrent(entry));
    }
    return target().isVersioned() ? entry + "._To = " + target().endOfTime() : "";
  }

  /** That a stored row waits for one of the members that some fields name. */
  public String waits(List<LinkSql> some, String fields, String row) {
    return some.stream()
        .map(link -> link.isGiven(fields) + " AND " + link.isUnknown(row))
        .collect(Collectors.joining("\n OR ", "(", ")"));
  }

  /**
   * That a stored version {@code o} waits for no other member than its landed row {@code n} names.
   */
  String isStillAwaited(LinkSql link) {
    String same = new Key(link.fields(), shape.settings().dialect()).sameOrNull("w", "n");
    return "NOT EXISTS (SELECT 1 FROM %s AS w\n    WHERE %s AND %s\n      AND %s\n      AND CASE WHEN %s THEN 0 ELSE 1 END = 1)"
        .formatted(
            table, target().sameKey("w", "o"), isOpen("w"), waits(List.of(link), "w", "o"), same);
  }

  /** What a lookup reads: an entry {@code n}, with the time of its stored row {@code f}. */
  public Projection asked(LinkSql link) {
    Projection row = new Projection().copy(Field.names(link.landedFields()), "w");
    ColumnDef time = link.asOf();
    return time != null && link.isTimed() ? row.copy(List.of(time.name()), "f") : row;
  }

  /** The business keys of some references, from a row. */
  public Projection fields(List<LinkSql> some, String row) {
    return new Projection()
        .copy(
            some.stream()
                .flatMap(link -> link.landedFields().stream())
                .map(Field::name)
                .distinct()
                .toList(),
            row);
  }

  /** The business keys that a type 0 reference must go on waiting for. */
  public List<SqlName> fixed() {
    return links().stream()
        .filter(LinkSql::isFixed)
        .flatMap(link -> Field.names(link.fields()).stream())
        .toList();
  }

  /** The entry for some references of a row, whose stored row is {@code o}. */
  public Projection entry(List<LinkSql> some, String landed) {
    Projection row = new Projection();
    if (target().isPeriodic()) {
      row.add(target().periodKey(), "@PeriodKey");
    }
    row.copy(target().key(), landed);
    if (target().isVersioned()) {
      row.add("_From", target().validFrom().of("o")).add("_To", target().endOfTime());
    }
    return row.addAll(fields(some, landed)).add(WorkColumns.FROM_LOAD.name(), "@LoadId");
  }
}
