package dev.starsmith.generator.dialect;

import dev.starsmith.generator.sql.SqlType;
import java.util.List;
import java.util.stream.Collectors;

/** The spellings that the dialects share. */
final class Casts {
  private Casts() {}

  static String plain(String value, SqlType type) {
    return "CAST(" + value + " AS " + type + ")";
  }

  static String attempt(String value, Object type) {
    return "TRY_CAST(" + value + " AS " + type + ")";
  }

  /** Each member in a form, one to a line. */
  static String each(String form, List<String> members) {
    return members.stream()
        .map(form::formatted)
        .collect(Collectors.joining(",\n    ", "\n    ", ""));
  }
}
