package dev.starsmith.generator.life;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of src.S. Its values are small numbers, so that rows often meet. */
record SourceRow(int id, Map<SourceRow.Field, Integer> values) {

  /** Each takes a value from 0 to below its bound. */
  enum Field {
    CODE(17),
    NAME(5),
    AMOUNT(4),
    DAY(5),
    OWNER(3),
    /** 1 puts the row outside {@code where}. */
    HIDDEN(2),
    /** 1 spoils the amount, 2 the name and 3 the key, as far as the source's types allow. */
    FLAW(4);

    final int bound;

    Field(int bound) {
      this.bound = bound;
    }
  }

  /** Some lie before the first load, and some come due during a life. */
  private static final List<String> DAYS =
      List.of("2023-12-01", "2023-12-10", "2023-12-20", "2024-01-04", "2024-01-14");

  static LocalDateTime day(int number) {
    return LocalDate.parse(DAYS.get(number)).atStartOfDay();
  }

  int get(Field field) {
    return values.getOrDefault(field, 0);
  }

  SourceRow with(Field field, int value) {
    Map<Field, Integer> changed = new HashMap<>(values);
    changed.put(field, value);
    return new SourceRow(id, changed);
  }

  int code() {
    return get(Field.CODE);
  }

  int parent() {
    return code() / 2;
  }

  /** Two names differ in case alone, and one is NULL. */
  @Nullable String name(Design design) {
    return switch (get(Field.NAME)) {
      case 0 -> "a";
      case 1 -> "b";
      case 2 -> "c";
      case 3 -> design.isAggregate() ? "d" : "A";
      default -> null;
    };
  }

  LocalDateTime at() {
    return day(get(Field.DAY));
  }

  boolean isBad() {
    return get(Field.FLAW) > 0;
  }

  boolean isRead(Design design) {
    return !design.has(Trait.WHERE) || get(Field.HIDDEN) == 0;
  }

  /** What only one row at a time may stand for. */
  String slot(Design design) {
    return code() + (design.isDated() ? " " + at() : "");
  }
}
