package dev.starsmith.generator.emit;

import dev.starsmith.generator.dialect.Dialect;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Some landed fields that together identify something, as templates use them. */
public record Key(List<Field> fields, Dialect dialect) {
  public String names() {
    return Projection.list(Field.names(fields));
  }

  public String of(String alias) {
    return String.join(", ", Expressions.each(Field.names(fields), alias));
  }

  public String same(String left, String right) {
    return Expressions.sameKey(Field.names(fields), left, right);
  }

  /** As {@link #same}, where NULL equals NULL. */
  public String sameOrNull(String left, String right) {
    return join(field -> Expressions.sameIn(field, left, right));
  }

  /** Whether two keys that are the same are also spelled the same. */
  public String isSpelledAlike(String left, String right) {
    return fields.stream()
        .filter(field -> field.type().isText())
        .map(
            field ->
                Expressions.comparable(field.of(left), field.type())
                    + Expressions.EXACTLY
                    + " = "
                    + Expressions.comparable(field.of(right), field.type()))
        .collect(Collectors.joining(" AND "));
  }

  /** The assignments that give a key the spelling of another. */
  public String spelledAs(String alias) {
    return fields.stream()
        .filter(field -> field.type().isText())
        .map(field -> field.name() + " = " + field.of(alias))
        .collect(Collectors.joining(", "));
  }

  public String namesOf(String alias) {
    return Projection.list(Expressions.each(Field.names(fields), alias));
  }

  public String text(String alias) {
    return Expressions.keyText(fields, alias, dialect);
  }

  public String declarations() {
    return Projection.list(fields.stream().map(Expressions::declaration).toList());
  }

  /** The fields as a message lists them. */
  public String label() {
    return fields.stream().map(Field::label).collect(Collectors.joining(", "));
  }

  public String isKnown(String alias) {
    return join(field -> field.of(alias) + " IS NOT NULL");
  }

  private String join(Function<Field, String> condition) {
    return fields.stream().map(condition).collect(Collectors.joining(" AND "));
  }

  /** The fields as the source computes them, before any conversion. */
  public String unconverted() {
    Projection raw = new Projection();
    fields.forEach(field -> raw.add(field.name(), field.from()));
    return raw.selects();
  }

  /** The source columns that are read as they are, as literals. No column has the empty name. */
  public String plainColumns() {
    return fields.stream()
        .map(field -> new UserSql(field.from()).asColumn())
        .map(column -> column == null ? "N''" : column.literal())
        .collect(Collectors.joining(", "));
  }
}
