package dev.starsmith.generator.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Values for {@code load/differing.ftl}: one pass that compares the source with the table. */
public final class Differing {
  private final Shape shape;

  Differing(Shape shape) {
    this.shape = shape;
  }

  public List<String> declarations() {
    return shape.key.stream()
        .map(field -> field.name() + " " + field.type() + field.collate() + " NULL")
        .toList();
  }

  public boolean findsDeletes() {
    return !shape.keepsDeleted();
  }

  /** The references whose business key is in their dimension. */
  public List<Link> joined() {
    return shape.links.stream().filter(link -> !link.dimension().isCalendar()).toList();
  }

  /** A stored row in the fields that are landed. */
  public Projection stored() {
    Projection stored =
        new Projection().copy(Field.names(shape.key), "o").copy(Field.names(shape.values), "o");
    for (Link link : shape.links) {
      Target dimension = link.dimension();
      for (int i = 0; i < link.fields().size(); i++) {
        stored.add(
            link.fields().get(i).name(),
            dimension.isCalendar()
                ? "NULLIF(" + link.column().of("o") + ", " + dimension.unknownKey() + ")"
                : dimension.key().get(i).of(link.alias("was").toString()));
      }
    }
    return stored;
  }

  /** The source row's key in the table's types. */
  public Projection convertedKey() {
    Projection key = new Projection();
    shape.key.forEach(field -> key.add(convertedName(field), converted(field)));
    return key;
  }

  private String convertedName(Field field) {
    return "_Key" + (shape.key.indexOf(field) + 1);
  }

  public Projection key() {
    Projection key = new Projection();
    shape.key.forEach(
        field ->
            key.add(
                field.name(), "COALESCE(" + field.of("o") + ", s." + convertedName(field) + ")"));
    return key;
  }

  public String joins() {
    return Expressions.sameKey(
        Expressions.each(shape.target.key(), "o"),
        shape.key.stream().map(field -> "s." + convertedName(field)).toList());
  }

  public String hasBadKey() {
    return shape.key.stream()
        .map(field -> field.name() + " IS NULL")
        .collect(Collectors.joining(" OR "));
  }

  public String differs() {
    List<String> same = new ArrayList<>();
    shape.key.forEach(field -> same.add(conversion(field).isStored(field.of("o"))));
    shape.values.forEach(field -> same.add(same(field, conversion(field).isStored(field.of("o")))));
    for (Link link : shape.links) {
      for (Field field : link.fields()) {
        String equal =
            link.dimension().isCalendar()
                ? Expressions.dateKey(converted(field)) + " = " + field.of("o")
                : conversion(field).isStored(field.of("o"));
        same.add(same(field, equal));
      }
    }
    return Expressions.differs(same);
  }

  private static String same(Field field, String equal) {
    return field.isRequired() ? equal : Expressions.orBothNull(equal, field.of("s"), field.of("o"));
  }

  private String converted(Field field) {
    return conversion(field).convert(field.of("s"));
  }

  private Conversion conversion(Field field) {
    return new Conversion(field, shape.settings.dialect());
  }

  /**
   * Whether an open reject is closed only by a row that lands, which an unchanged one would not.
   */
  public boolean mustSeeRejected() {
    return shape.quarantines() && shape.keepsDeleted();
  }

  public Key landedKey() {
    return new Key(shape.key, shape.settings.dialect());
  }
}
