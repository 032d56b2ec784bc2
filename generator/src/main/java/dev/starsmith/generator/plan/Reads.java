package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Opaque;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.source.Feed;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a table reads from its source, as the fields that land. */
public final class Reads {
  private final Table table;
  private final Source source;
  private final SourceFacts facts;
  private final FieldNames names;
  private final List<Field> key = new ArrayList<>();
  private final List<Field> values = new ArrayList<>();
  private final List<List<Field>> references = new ArrayList<>();
  private final Map<UserSql, Field> times = new LinkedHashMap<>();
  private final List<Field> sourceKey = new ArrayList<>();
  private final @Nullable Field effective;

  Reads(Table table, Function<Reference, StoredTable> dimensionOf, SourceFacts facts) {
    this.table = table;
    this.source = Objects.requireNonNull(table.source());
    this.facts = facts;
    this.names = new FieldNames(table);
    table.keyColumns().forEach(column -> key.add(field(column, true)));
    table.valueColumns().forEach(column -> values.add(field(column, false)));
    table.references().forEach(each -> references.add(businessKey(each, dimensionOf.apply(each))));
    table.references().stream()
        .map(Reference::asOfValue)
        .filter(Objects::nonNull)
        .forEach(time -> times.computeIfAbsent(time, this::time));
    if (table.keepsSourceRows()) {
      source.key().forEach(part -> sourceKey.add(field(part)));
    }
    UserSql date = source.effective();
    effective =
        date == null
            ? null
            : new Field(
                WorkColumns.EFFECTIVE,
                SqlType.DATETIME2,
                null,
                date.toString(),
                "the effective time " + label(date),
                names.json(WorkColumns.EFFECTIVE),
                true,
                true,
                false,
                zone());
  }

  public List<Field> key() {
    return key;
  }

  public List<Field> values() {
    return values;
  }

  /** What identifies a source row, if source rows are remembered. */
  public List<Field> sourceKey() {
    return sourceKey;
  }

  public @Nullable Field effective() {
    return effective;
  }

  /** The business key of each reference, in the model's order. */
  List<List<Field>> references() {
    return references;
  }

  private List<Field> businessKey(Reference reference, StoredTable dimension) {
    List<Field> fields = new ArrayList<>();
    List<Column> matched = reference.matched(dimension.table());
    List<SqlName> parts =
        matched.isEmpty()
            ? dimension.key()
            : matched.stream().map(each -> new SqlName(each.name())).toList();
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i).text();
      Optional<Column> column = matched.isEmpty() ? Optional.empty() : Optional.of(matched.get(i));
      UserSql from = reference.reads(dimension.table()).get(i);
      SqlName name = names.fresh(reference.name() + "_" + part);
      fields.add(
          new Field(
              name,
              dimension.typeOf(parts.get(i)),
              column.map(Column::collation).orElse(null),
              from.toString(),
              label(from) + " (reference " + reference.name() + ")",
              names.json(name),
              reference.isRequired() || (dimension.isJunk() && column.orElseThrow().isRequired()),
              false,
              true,
              null));
    }
    return fields;
  }

  /** The time that picks a reference's version, if it is landed only for that. */
  @Nullable Field timeOf(Reference reference) {
    return reference.asOfValue() == null ? null : times.get(reference.asOfValue());
  }

  private Field time(UserSql from) {
    SqlName name = names.fresh("AsOf");
    return new Field(
        name,
        SqlType.DATETIME2,
        null,
        from.toString(),
        label(from) + " (as_of)",
        names.json(name),
        false,
        false,
        true,
        zone());
  }

  private static String label(UserSql from) {
    SqlName column = from.asColumn();
    return column == null ? "expression" : column.text();
  }

  private Field field(Column column, boolean isKey) {
    SqlName name = new SqlName(column.name());
    SqlType type = column.type();
    String from = column.source().toString();
    Opaque opaque = column.opaque();
    if (opaque != null) {
      from = opaque.read(from);
    } else if (column.aggregate() == Column.Aggregate.COUNT) {
      type = SqlType.INT;
      from = column.from() == null ? "1" : "CASE WHEN " + from + " IS NULL THEN 0 ELSE 1 END";
    } else if (column.aggregate() == Column.Aggregate.SUM) {
      type = summand(type);
    }
    return new Field(
        name,
        type,
        column.collation(),
        from,
        column.name(),
        names.json(name),
        isKey || column.isRequired(),
        isKey,
        false,
        isInstant(column) ? zone() : null);
  }

  private Field field(Source.KeyColumn part) {
    Optional<Column> reader = table.columnReading(part.name());
    SqlName name = names.fresh("Source_" + part.name().text());
    return new Field(
        name,
        table.typeOf(part),
        reader.map(Column::collation).orElse(null),
        part.name().toString(),
        "source key " + part.name().text(),
        names.json(name),
        true,
        true,
        false,
        null);
  }

  private String zone() {
    return Objects.requireNonNullElse(source.timeZone(), Field.UTC);
  }

  /** Whether a column's times must keep their instant, and not only their digits. */
  private boolean isInstant(Column column) {
    if (column.type().base() == SqlType.Base.DATETIMEOFFSET) {
      return source.timeZone() != null;
    }
    return table.references().stream()
        .anyMatch(
            each -> each.asOf() != null && each.asOf().text().equalsIgnoreCase(column.name()));
  }

  /** The column by which a feed finds changed rows and moves its mark, if it has one. */
  public @Nullable Field stamp(Feed feed) {
    UserSql column = source.changeColumn();
    SqlType type = feed.stampType();
    if (column == null || type == null) {
      return null;
    }

    return new Field(
        WorkColumns.STAMP,
        type,
        null,
        column.toString(),
        "the stamp " + label(column),
        "",
        false,
        false,
        false,
        type.family() == SqlType.Family.TIME ? Field.UTC : null);
  }

  /** Whether a unique index of the source rules out two rows with one identity. */
  public boolean isUnique() {
    return facts.uniqueKey(identity()) != null;
  }

  /** Parts of a sum keep more decimals than the total, so that it is rounded once. */
  private static SqlType summand(SqlType total) {
    return switch (total.family()) {
      case INTEGER -> SqlType.BIGINT;
      case FLOAT -> SqlType.parse("float");
      default -> new SqlType(SqlType.Base.DECIMAL, 38, Math.max(total.scale(), 12));
    };
  }

  /** The values and the business keys of references: all that is landed apart from keys. */
  public List<Field> contents() {
    List<Field> contents = new ArrayList<>(values);
    references.forEach(contents::addAll);
    contents.addAll(times.values());
    return contents;
  }

  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(sourceKey);
    fields.addAll(key);
    if (effective != null) {
      fields.add(effective);
    }
    fields.addAll(contents());
    return fields;
  }

  /** What tells one source row from another. Rows that are only summed need no such thing. */
  public List<Field> identity() {
    if (!sourceKey.isEmpty()) {
      return sourceKey;
    }
    return effective == null ? key : Stream.concat(key.stream(), Stream.of(effective)).toList();
  }

  /** The plain columns that are read from the source, with a type that suits each. */
  public Map<String, String> sourceColumns() {
    Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : fields()) {
      SqlName column = new UserSql(field.from()).asColumn();
      SqlType type = field.type().hasLength() ? field.type().roomy() : field.type();
      if (column != null) {
        columns.putIfAbsent(column.text(), type.toString());
      }
    }
    return columns;
  }

  /** Every name in an expression or in {@code where}: the columns among them have no known type. */
  public Set<String> namesInExpressions() {
    Set<String> found = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    table.expressions().forEach(sql -> found.addAll(sql.names()));
    source.key().forEach(part -> found.add(part.name().text()));
    return found;
  }

  /** The fields of the parent whose rows are replaced together, if any. */
  public List<Field> parent() {
    return table.rules().replaceBy().stream()
        .flatMap(name -> fields().stream().filter(field -> field.name().matches(name.text())))
        .toList();
  }

  /** Whether two source rows, told apart by {@code source.key}, could claim one key. */
  public boolean mayShareKey() {
    Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    identity().stream()
        .filter(field -> !sourceKey.contains(field))
        .forEach(field -> own.add(field.from()));
    return source.isIncremental()
        && !table.isAggregated()
        && !source.key().stream().allMatch(part -> own.contains(part.name().toString()));
  }
}
