package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Values for {@code load/land.ftl}: the one shape in which every source lands. A row is {@code r}
 * as it was read, {@code s} after the first step of its conversions, and {@code v} converted.
 */
public final class Landing {
  static final String TEXT = " COLLATE DATABASE_DEFAULT";
  static final List<String> PROBLEM =
      List.of("_Problem nvarchar(1000)" + TEXT + " NULL", "_Source nvarchar(max)" + TEXT + " NULL");

  private final String table;
  private final List<Conversion> conversions;
  private final List<Field> fields;
  private final List<Envelope> envelope;
  private final List<SqlName> identity;
  private final String badKeyColumn;
  private final Dialect dialect;
  private final boolean isInTransit;

  /** A column that a source may fill, and its value otherwise. */
  public record Envelope(String name, String type, String usual) {
    static final Envelope OPERATION = new Envelope("_Operation", "char(1)", "'U'");
    static final Envelope SEQUENCE = new Envelope("_Sequence", "bigint", "0");
    static final Envelope TIME = new Envelope("_Time", "datetime2", "CAST(NULL AS datetime2)");
    static final Envelope IN_COPY = new Envelope("_InCopy", "bit", "0");
  }

  public record Check(String condition, String reason) {}

  /**
   * Lays a landing out.
   *
   * @param envelope the columns that say what happened to a row, and when
   * @param identity the fields whose text lands in {@code badKeyColumn} if one does not convert
   * @param isInTransit the rows are converted in another database, and every type must be exact
   */
  Landing(
      String table,
      List<Conversion> conversions,
      List<Envelope> envelope,
      List<SqlName> identity,
      String badKeyColumn,
      Dialect dialect,
      boolean isInTransit) {
    this.table = table;
    this.conversions = conversions;
    this.fields = conversions.stream().map(each -> each.pair().field()).toList();
    this.envelope = envelope;
    this.identity = identity;
    this.badKeyColumn = badKeyColumn;
    this.dialect = dialect;
    this.isInTransit = isInTransit;
  }

  /**
   * The same rows on their way from another database, whose code page may not be the warehouse's.
   */
  Landing inTransit(String name) {
    List<Conversion> widened = new ArrayList<>();
    for (Conversion each : conversions) {
      Conversion.Pair pair = each.pair();
      widened.add(
          each instanceof TextConversion text && travelsWide(each)
              ? Conversion.of(
                  new Conversion.Pair(
                      pair.field().as(text.room(), null), pair.origin(), false, dialect))
              : each);
    }
    return new Landing(name, widened, envelope, identity, badKeyColumn, dialect, true);
  }

  private static boolean travelsWide(Conversion conversion) {
    return conversion.pair().to().isNarrowText() && conversion.mayFail();
  }

  /** What is left to convert once those rows have arrived. */
  Landing arrived() {
    List<Conversion> rest = new ArrayList<>();
    for (Conversion each : conversions) {
      SqlType type =
          each instanceof TextConversion text && travelsWide(each) ? text.room() : each.pair().to();
      Field field = each.pair().field();
      rest.add(
          from(
              field,
              new SourceType(type.base().toString(), type, !field.isRequired(), null),
              true));
    }
    return new Landing(table, rest, envelope, identity, badKeyColumn, dialect, false);
  }

  /** Some of the fields as a reject holds them: as text, and with each instant already moved. */
  Landing ofRejects(String name, List<Field> which) {
    SourceType bytes = new SourceType("varbinary", SqlType.parse("varbinary(max)"), true, null);
    List<Conversion> parsed =
        which.stream()
            .map(
                field ->
                    from(
                        field,
                        field.type().family() == SqlType.Family.BINARY
                            ? bytes
                            : Conversion.Pair.ANY_TEXT,
                        false))
            .toList();
    return new Landing(name, parsed, envelope, identity, badKeyColumn, dialect, false);
  }

  private Conversion from(Field field, SourceType origin, boolean sharesCollation) {
    return Conversion.of(
        new Conversion.Pair(field.as(field.type(), null), origin, sharesCollation, dialect));
  }

  public String table() {
    return table;
  }

  List<Field> fields() {
    return fields;
  }

  Conversion conversion(SqlName name) {
    return conversions.get(Field.names(fields).indexOf(name));
  }

  public String badKeyColumn() {
    return badKeyColumn;
  }

  public boolean isInTransit() {
    return isInTransit;
  }

  public List<Envelope> envelope() {
    return envelope;
  }

  public boolean hasOperation() {
    return envelope.contains(Envelope.OPERATION);
  }

  /** Whether several changes of one row can land, told apart by their sequence. */
  public boolean isOrdered() {
    return envelope.contains(Envelope.SEQUENCE);
  }

  public boolean hasBadKeys() {
    return !identity.isEmpty();
  }

  /** Whether a value's type is not known, so that the statement asks what the last check found. */
  public boolean guesses() {
    return conversions.stream().anyMatch(each -> each.pair().origin() == null);
  }

  public List<String> declarations() {
    List<String> lines = new ArrayList<>(fields.stream().map(Expressions::declaration).toList());
    envelope.forEach(
        each ->
            lines.add(
                each.name()
                    + " "
                    + each.type()
                    + (each == Envelope.OPERATION ? TEXT : "")
                    + " NULL"));
    if (hasBadKeys()) {
      lines.add(badKeyColumn + " nvarchar(4000)" + TEXT + " NULL");
    }
    if (isChecked()) {
      lines.addAll(PROBLEM);
    }
    return lines;
  }

  /** The names of the columns that {@link #declarations} has. */
  List<String> columnNames() {
    List<String> names =
        new ArrayList<>(fields.stream().map(field -> field.name().toString()).toList());
    envelope.forEach(each -> names.add(each.name()));
    if (hasBadKeys()) {
      names.add(badKeyColumn);
    }
    if (isChecked()) {
      names.addAll(List.of("_Problem", "_Source"));
    }
    return names;
  }

  /** The select list of a row, with this table's columns in their declared types. */
  public String asDeclared(Projection row) {
    return row.map(
            (name, value) ->
                fields.stream()
                    .filter(field -> field.name().toString().equals(name))
                    .map(field -> dialect.cast(value, field.type()) + Expressions.collate(field))
                    .findFirst()
                    .orElse(
                        name.equals(Envelope.OPERATION.name())
                            ? "CAST(" + value + " AS " + Envelope.OPERATION.type() + ")"
                            : value))
        .selects();
  }

  public String columns() {
    return Projection.list(columnNames());
  }

  public String names() {
    return Projection.list(Field.names(fields));
  }

  public String namesOf(String alias) {
    return Projection.list(Expressions.each(Field.names(fields), alias));
  }

  /** The fields as the source computes them. */
  public Projection fromSource() {
    return read(Field::from);
  }

  /** The fields from a relation that already names them. */
  public Projection fromNamed(String alias) {
    return read(field -> field.of(alias));
  }

  /** The fields from a left join, with each key column taken from the list of changed keys. */
  Projection fromChanged(List<SqlName> key) {
    return read(
        field -> {
          for (int i = 0; i < key.size(); i++) {
            if (field.isKey() && field.from().equalsIgnoreCase(key.get(i).toString())) {
              return "changed._Key" + (i + 1);
            }
          }
          return field.from();
        });
  }

  /** The fields from a rejected row, opened as {@code j}. */
  public Projection fromJson() {
    return read(
        field -> {
          String text = "j.[" + field.jsonName() + "]";
          return field.type().family() == SqlType.Family.BINARY ? dialect.fromHex(text) : text;
        });
  }

  public String opened(String json) {
    return dialect.openJson(json, fields.stream().map(Field::jsonName).toList());
  }

  private Projection read(Function<Field, String> from) {
    Projection read = new Projection();
    fields.forEach(field -> read.add(field.name(), from.apply(field)));
    return read;
  }

  /** Whether a row can be bad. If none can, the conversions stand in the source's own SELECT. */
  public boolean isChecked() {
    return !checks().isEmpty();
  }

  /** The unchecked fields, converted where they are read. */
  public String converted(Projection read) {
    Projection converted = new Projection();
    for (int i = 0; i < fields.size(); i++) {
      String raw = read.value(i);
      boolean isPlain =
          new UserSql(raw).asColumn() != null || raw.matches("\\w+\\.(\\w+|\\[[^\\]]*])");
      String value =
          exactly(conversions.get(i), conversions.get(i).value(isPlain ? raw : "(" + raw + ")"));
      converted.add(
          fields.get(i).name(), value.replace("CAST((" + raw + ") AS", "CAST(" + raw + " AS"));
    }
    return converted.selects();
  }

  private String exactly(Conversion conversion, String value) {
    SourceType origin = conversion.pair().origin();
    boolean isExact =
        origin != null
            && conversion.pair().to().equals(origin.type())
            && conversion.pair().field().zone() == null;
    return isInTransit && !isExact ? Expressions.cast(value, conversion.pair().to()) : value;
  }

  /** Whether the first steps are needed, as the check before the read has found. */
  public String needsSteps() {
    boolean hasTimeStamp =
        fields.stream().anyMatch(field -> field.isStamp() && field.type().hasDate());
    return "@Fits = 0" + (hasTimeStamp ? " OR @StampType NOT IN ('date', 'time')" : "");
  }

  /** The select list of {@code s}. */
  public Projection steps() {
    Projection steps = new Projection();
    for (Conversion each : conversions) {
      Field field = each.pair().field();
      String step = each.step(field.of("r"));
      if (step != null) {
        steps.add(field.name(), step);
      }
    }
    return steps;
  }

  /** The select list of {@code v}. */
  public Projection values() {
    Projection values = new Projection();
    for (Conversion each : conversions) {
      Field field = each.pair().field();
      if (!value(each).equals(field.of("r"))) {
        values.add(field.name(), value(each));
      }
    }
    return values;
  }

  private String value(Conversion conversion) {
    Field field = conversion.pair().field();
    String raw = field.of("r");
    return exactly(
        conversion, conversion.value(raw, conversion.step(raw) == null ? raw : field.of("s")));
  }

  private String landed(Conversion conversion) {
    Field field = conversion.pair().field();
    return field.of(value(conversion).equals(field.of("r")) ? "r" : "v");
  }

  /** The values to land. One that did not convert is NULL, so that it matches no row. */
  public String landed() {
    return Projection.list(conversions.stream().map(this::landed).toList());
  }

  public List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    for (Conversion each : conversions) {
      Field field = each.pair().field();
      SourceType origin = each.pair().origin();
      if (field.isRequired() && (origin == null || origin.isNullable())) {
        checks.add(
            new Check(field.of("r") + " IS NULL", SqlText.literal(field.label() + " is NULL")));
      }
      if (each.mayFail()) {
        String failed =
            field.of("v")
                + " IS NULL"
                + (field.isRequired() ? "" : " AND " + field.of("r") + " IS NOT NULL");
        checks.add(new Check(failed, SqlText.prose(each.whyFailed())));
      }
    }
    return checks;
  }

  /** The text of a key that did not convert, and NULL for one that did. */
  public String badKey() {
    List<String> failed = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (SqlName name : identity) {
      Conversion each = conversion(name);
      String text =
          "RTRIM(" + Expressions.cast(each.json(name.of("r"), landed(each)), SqlType.TEXT) + ")";
      failed.add(landed(each) + " IS NULL");
      parts.add("COALESCE(" + text + TEXT + ", N'NULL')");
    }
    return "CAST(CASE WHEN %s\n          THEN %s END AS nvarchar(4000))"
        .formatted(String.join(" OR ", failed), String.join(" + N' | '\n               + ", parts));
  }

  /** The select list of the source row as JSON. */
  public String sourceJson() {
    return json(each -> each.json(each.pair().field().of("r"), landed(each)));
  }

  /** The select list of a landed row as JSON. */
  public String landedJson(String alias) {
    return json(
        each -> {
          Field field = each.pair().field();
          SourceType own = new SourceType(field.type().base().toString(), field.type(), true, null);
          return from(field, own, true).json(field.of(alias), field.of(alias));
        });
  }

  private String json(Function<Conversion, String> value) {
    Projection json = new Projection();
    for (Conversion each : conversions) {
      if (!each.pair().field().isStamp()) {
        json.add("[" + each.pair().field().jsonName() + "]", value.apply(each));
      }
    }
    return json.selects();
  }
}
