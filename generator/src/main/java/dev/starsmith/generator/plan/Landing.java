package dev.starsmith.generator.plan;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Values for {@code load/landing.ftl}: the one shape in which every source lands.
 *
 * @param envelope the columns that say what happened to a row, and when
 * @param isInTransit the rows are converted in another database, whose code page may differ, so
 *     text stays Unicode until it has arrived
 * @param exact the fields beside keys that name other rows, and so must not land altered
 * @param identity the fields whose text lands in {@code _BadKey} if one does not convert
 */
public record Landing(
    String table,
    List<Field> fields,
    List<Envelope> envelope,
    Dialect dialect,
    boolean isInTransit,
    List<SqlName> exact,
    List<SqlName> identity) {

  /** A column that a source may fill, and its value otherwise. */
  public record Envelope(String name, String type, String usual) {
    static final Envelope OPERATION = new Envelope("_Operation", "char(1)", "'U'");
    static final Envelope SEQUENCE = new Envelope("_Sequence", "bigint", "0");
    static final Envelope TIME = new Envelope("_Time", "datetime2", "CAST(NULL AS datetime2)");
    static final Envelope STAMP =
        new Envelope("_Stamp", "datetimeoffset", "CAST(NULL AS datetimeoffset)");
    static final Envelope IN_COPY = new Envelope("_InCopy", "bit", "0");
  }

  public record Check(String condition, String reason) {}

  Landing(String table, List<Field> fields, List<Envelope> envelope, Dialect dialect) {
    this(table, fields, envelope, dialect, false, List.of(), List.of());
  }

  /** The same rows on their way from another database or server. */
  Landing inTransit(String name) {
    List<Field> widened =
        fields.stream()
            .map(
                field -> field.type().isNarrowText() ? field.as(field.type().roomy(), null) : field)
            .toList();
    return new Landing(name, widened, envelope, dialect, true, exact, identity);
  }

  /** Some of the fields as a reject holds them, where an effective time is already in UTC. */
  Landing ofRejects(String name, List<Field> which) {
    List<Field> inUtc = which.stream().map(field -> field.as(field.type(), null)).toList();
    return new Landing(name, inUtc, envelope, dialect, false, exact, identity);
  }

  public boolean hasBadKeys() {
    return !identity.isEmpty();
  }

  /** The text of a key that did not convert, and NULL for one that did. */
  public String badKey() {
    return badKey(this::value, "r");
  }

  private String badKey(Function<Field, String> converted, String raw) {
    List<String> failed = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (Field field : fields) {
      if (identity.contains(field.name())) {
        String value = converted.apply(field);
        String read =
            field.type().family() == SqlType.Family.BINARY
                ? dialect.toHex(field.of("s"))
                : "RTRIM("
                    + dialect.text(field.of(raw), SqlType.parse("nvarchar(4000)"))
                    + ") COLLATE DATABASE_DEFAULT";
        failed.add(value + " IS NULL");
        parts.add(
            field.type().hasLength() || identity.size() == 1
                ? "COALESCE(" + read + ", N'NULL')"
                : "COALESCE(%s, %s, N'NULL')"
                    .formatted(Expressions.text(value, field.type(), dialect), read));
      }
    }
    return "CAST(CASE WHEN %s\n          THEN %s END AS nvarchar(4000))"
        .formatted(
            String.join("\n            OR ", failed),
            String.join(" + N' | '\n               + ", parts));
  }

  public String arrivalBadKey() {
    return narrow().stream().noneMatch(field -> identity.contains(field.name()))
        ? "s._BadKey"
        : "COALESCE(s._BadKey COLLATE DATABASE_DEFAULT,\n" + badKey(this::arrivalValue, "s") + ")";
  }

  public List<String> declarations() {
    List<String> lines = new ArrayList<>();
    for (Field field : fields) {
      lines.add(field.name() + " " + field.type() + field.collate() + " NULL");
    }
    return lines;
  }

  public String names() {
    return Projection.list(Field.names(fields));
  }

  public String namesOf(String alias) {
    return Projection.list(Expressions.each(Field.names(fields), alias));
  }

  /** The fields as the source computes them. */
  public String fromSource() {
    return read(Field::from).selects();
  }

  /** The fields from a relation that already names them. */
  public String fromNamed(String alias) {
    return read(field -> field.of(alias)).selects();
  }

  /** The fields from a left join, with each key column taken from the list of changed keys. */
  String fromChanged(List<SqlName> key) {
    return read(field -> {
          for (int i = 0; i < key.size(); i++) {
            if (field.isKey() && field.from().equalsIgnoreCase(key.get(i).toString())) {
              return "changed._Key" + (i + 1);
            }
          }
          return field.from();
        })
        .selects();
  }

  /** The fields from a rejected row, opened as {@code j}. */
  public String fromJson() {
    return read(field -> conversion(field).fromJson("j.[" + field.jsonName() + "]")).selects();
  }

  public String opened(String json) {
    return dialect.openJson(json, fields.stream().map(Field::jsonName).toList());
  }

  private Projection read(Function<Field, String> from) {
    Projection read = new Projection();
    fields.forEach(field -> read.add(field.name(), from.apply(field)));
    return read;
  }

  /** The row {@code r} with room for values that are too long. */
  public String widened() {
    return read(field -> conversion(field).read(field.of("r"))).selects();
  }

  /** The values to land, by name. */
  public String selects() {
    return read(this::value).selects();
  }

  /** The select list of the source row {@code r} as JSON. */
  public String wholeJson() {
    Projection json = new Projection();
    fields.forEach(field -> json.add("[" + field.jsonName() + "]", conversion(field).wholeJson()));
    return json.selects();
  }

  public String conversions() {
    return conversions(fields);
  }

  private String conversions(List<Field> which) {
    Projection converted = new Projection();
    which.forEach(field -> converted.add(field.name(), conversion(field).convert(field.of("s"))));
    return converted.selects();
  }

  /** The values to land. A key that did not convert whole is NULL, so that it matches no row. */
  public String values() {
    return Projection.list(fields.stream().map(this::value).toList());
  }

  private String value(Field field) {
    return (field.isKey() || exact.contains(field.name())) && !field.isEffective()
        ? "CASE WHEN "
            + conversion(field).isLossy()
            + "\n     THEN NULL ELSE "
            + field.of("v")
            + " END"
        : field.of("v");
  }

  public List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    for (Field field : fields) {
      if (field.isRequired()) {
        String why = field.label() + (field.isEffective() ? " is NULL or no time" : " is NULL");
        checks.add(new Check(field.of("s") + " IS NULL", SqlText.literal(why)));
      }
      if (!field.isEffective()) {
        checks.add(lossCheck(field));
      }
    }
    return checks;
  }

  private Check lossCheck(Field field) {
    Conversion conversion = conversion(field);
    return new Check(conversion.isLossy(), SqlText.literal(conversion.whyLossy()));
  }

  /** The select list of a row as JSON. */
  public String json(String alias) {
    Projection json = new Projection();
    for (Field field : fields) {
      json.add("[" + field.jsonName() + "]", conversion(field).toJson(field.of(alias)));
    }
    return json.selects();
  }

  private List<Field> narrow() {
    return fields.stream().filter(field -> field.type().isNarrowText()).toList();
  }

  /** What is left to convert once rows have arrived: text into the warehouse's code page. */
  public String arrivalConversions() {
    return conversions(narrow());
  }

  public List<Check> arrivalChecks() {
    return narrow().stream().map(this::lossCheck).toList();
  }

  public String arrivalValues() {
    return Projection.list(fields.stream().map(this::arrivalValue).toList());
  }

  private String arrivalValue(Field field) {
    return field.type().isNarrowText() ? value(field) : field.of("s");
  }

  private Conversion conversion(Field field) {
    return new Conversion(field, dialect);
  }

  /** Whether several changes of one row can land, told apart by their sequence. */
  public boolean isOrdered() {
    return envelope.contains(Envelope.SEQUENCE);
  }
}
