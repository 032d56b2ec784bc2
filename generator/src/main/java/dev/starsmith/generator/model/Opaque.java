package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.SqlType;
import java.util.Optional;
import java.util.stream.Stream;

/** A type whose values cannot be compared. They are read, landed and compared in another one. */
public enum Opaque {
  GEOGRAPHY,
  GEOMETRY,
  XML;

  public static Optional<Opaque> named(String type) {
    return Stream.of(values())
        .filter(each -> each.name().equalsIgnoreCase(type.strip()))
        .findFirst();
  }

  public SqlType carrier() {
    return this == XML ? SqlType.LONG_TEXT : SqlType.parse("varbinary(max)");
  }

  /** A value of this type, from one of either. */
  public String stored(String value) {
    return "CAST(" + value + " AS " + Keywords.of(this) + ")";
  }

  /** A value of the carrier, from one of either type. */
  public String carried(String value) {
    return "CAST(" + value + " AS " + carrier() + ")";
  }

  /** What is read for a source value. XML is spelled as it will be once stored. */
  public String read(String value) {
    return carried(this == XML ? stored(value) : value);
  }
}
