package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.schema.TableDef;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values for {@code recovery/erased.ftl}: how a dimension's personal columns are cleared. */
public record Erasure(ShapeSql shape, Extract extract) {

  static boolean isNeeded(Table table) {
    return table.columns().stream().anyMatch(Column::isPersonal);
  }

  public TableSql target() {
    return shape.target();
  }

  public Key key() {
    return extract.screen().key();
  }

  public List<Column> personal() {
    return target().table().columns().stream().filter(Column::isPersonal).toList();
  }

  private Dialect dialect() {
    return shape.settings().dialect();
  }

  private Optional<Column> personal(Field field) {
    return personal().stream().filter(column -> field.name().matches(column.name())).findAny();
  }

  private static String cleared(Column column) {
    return column.unknown() == null ? "NULL" : Literals.of(column.unknown(), column.type());
  }

  /** The personal columns of a landed row, with what they are set to. */
  public Projection landed() {
    Projection row = new Projection();
    for (Field field : fields()) {
      personal(field).ifPresent(column -> row.add(field.name(), cleared(column)));
    }
    return row;
  }

  /** The same for those that a table has, and for the columns that repeat them. */
  public Projection stored(TableDef table) {
    Projection row = new Projection();
    for (Column column : personal()) {
      String prefix = column.scd().companionPrefix();
      Stream.of(column.name(), prefix == null ? null : prefix + column.name())
          .filter(Objects::nonNull)
          .flatMap(name -> table.column(name).stream())
          .forEach(each -> row.add(each.name(), cleared(column)));
    }
    return row;
  }

  /** A key in the model's types, from the texts {@code p1._Key1}, {@code p2._Key2} and so on. */
  public Projection parsedParts() {
    List<Field> parts = key().fields();
    return parsed(part -> "p%s._Key%<s".formatted(parts.indexOf(part) + 1));
  }

  /** A key in the model's types, from a rejected row that is opened as {@code j}. */
  public Projection parsedJson() {
    return parsed(Erasure::member);
  }

  /** Text is not cast, which could cut it down to another member's key. */
  private Projection parsed(Function<Field, String> text) {
    Projection key = new Projection();
    for (Field part : key().fields()) {
      String given = text.apply(part);
      key.add(
          part.name(),
          switch (part.type().family()) {
            case TEXT ->
                given
                    + " COLLATE "
                    + Objects.requireNonNullElse(part.collation(), "DATABASE_DEFAULT");
            case BINARY -> dialect().fromHex(given);
            default -> dialect().tried(given, part.type());
          });
    }
    return key;
  }

  /** The text of a parsed key, in which text is whole. */
  public String keyText(String alias) {
    List<Field> whole =
        key().fields().stream()
            .map(part -> part.type().isText() ? part.as(SqlType.TEXT, null) : part)
            .toList();
    return Expressions.keyText(whole, alias, dialect());
  }

  private List<Field> fields() {
    return extract.landing().fields().stream().filter(field -> !field.isStamp()).toList();
  }

  public String opened(String json) {
    return dialect().openJson(json, fields().stream().map(Field::jsonName).toList());
  }

  private static String member(Field field) {
    return "j.[" + field.jsonName() + "]";
  }

  /**
   * The select list of the JSON {@code j} without its personal values. It also loses the members
   * that the model no longer has.
   */
  public String json() {
    Projection json = new Projection();
    for (Field field : fields()) {
      String value = personal(field).map(Erasure::clearedText).orElse(member(field));
      json.add("[" + field.jsonName() + "]", value);
    }
    return json.selects();
  }

  private static String clearedText(Column column) {
    String unknown = column.unknown();
    if (unknown == null) {
      return Expressions.cast("NULL", SqlType.TEXT);
    }
    boolean isBytes = column.type().family() == SqlType.Family.BINARY;
    return SqlText.literal(isBytes ? unknown.substring("0x".length()) : unknown);
  }

  /** That the bad row {@code n} is bad for a personal value. */
  public String blamesPersonal() {
    return fields().stream()
        .filter(field -> personal(field).isPresent())
        .map(field -> "CHARINDEX(" + SqlText.literal(field.label() + " is ") + ", n._Problem) = 1")
        .collect(Collectors.joining("\n OR "));
  }

  /** What else can be wrong with that row, whose source values are opened as {@code j}. */
  public List<Landing.Check> otherChecks() {
    List<Landing.Check> checks = new ArrayList<>();
    for (Field field : fields()) {
      if (personal(field).isEmpty()) {
        String why = extract.landing().conversion(field.name()).whyFailed();
        checks.add(
            new Landing.Check(
                field.of("n") + " IS NULL AND " + member(field) + " IS NOT NULL",
                SqlText.prose(why)));
        if (field.isRequired()) {
          checks.add(
              new Landing.Check(
                  field.of("n") + " IS NULL", SqlText.literal(field.label() + " is NULL")));
        }
      }
    }
    return checks;
  }
}
