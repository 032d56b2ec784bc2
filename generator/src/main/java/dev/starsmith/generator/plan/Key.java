package dev.starsmith.generator.plan;

import dev.starsmith.generator.sql.UserSql;
import java.util.List;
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

  public String text(String alias) {
    return Expressions.keyText(fields, alias, dialect);
  }

  public List<String> declarations() {
    return new Landing("", fields, List.of(), dialect).declarations();
  }

  /** Whether the converted source row {@code v} may have the key of a row. */
  public String mayBeRead(String row, boolean isElsewhere) {
    return fields.stream()
        .map(
            field ->
                field.of(row)
                    + " = "
                    + field.of("v")
                    + new Conversion(field, dialect).generously(isElsewhere))
        .collect(Collectors.joining(" AND "));
  }

  /** As {@link #same}, where NULL equals NULL. */
  public String sameOrNull(String left, String right) {
    return fields.stream()
        .map(field -> field.same(left, right))
        .collect(Collectors.joining(" AND "));
  }

  /** The fields as a message lists them. */
  public String label() {
    return fields.stream().map(Field::label).collect(Collectors.joining(", "));
  }

  public String isKnown(String alias) {
    return fields.stream()
        .map(field -> field.of(alias) + " IS NOT NULL")
        .collect(Collectors.joining(" AND "));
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
