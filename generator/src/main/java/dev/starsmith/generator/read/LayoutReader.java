package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Clock;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Layout;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the keys that say which columns Starsmith adds to a table. */
record LayoutReader(Fields table, Kind kind, Conventions conventions) {

  Layout read(boolean isStaging) {
    return new Layout(
        !kind.isGenerated() && table.flag("durable_key"),
        kind == Kind.CLOCK ? table.choice("clock", Clock.MINUTE) : null,
        isStaging,
        surrogate(),
        types(),
        Set.copyOf(table.list("without", text -> Fields.choose(text, List.of(Role.IS_CURRENT)))),
        conventions.endOfTime(),
        false);
  }

  private Layout.@Nullable Surrogate surrogate() {
    if (!table.has("surrogate") || kind.isTime()) {
      return null;
    }
    Function<String, SqlType> type = text -> oneOf(text, "int", "bigint");
    SqlType usual = kind.isFact() ? SqlType.BIGINT : SqlType.INT;
    Layout.Surrogate surrogate;
    if (table.node("surrogate") instanceof Node.Mapping) {
      Fields parts = table.mapping("surrogate", ModelKeys.SURROGATE);
      if (kind == Kind.EXTERNAL) {
        parts.forbid("sequence", "is not for an external dimension", "remove it");
      }
      surrogate =
          new Layout.Surrogate(
              parts.value("type", type, usual),
              parts.value("sequence", text -> ObjectName.parse(text, conventions.schema())));
    } else {
      surrogate = new Layout.Surrogate(table.value("surrogate", type, usual), null);
    }
    return !kind.isFact() && surrogate.equals(new Layout.Surrogate(usual, null)) ? null : surrogate;
  }

  private Map<Role, SqlType> types() {
    Map<Role, SqlType> types = new EnumMap<>(Role.class);
    Fields given = table.mapping("types", ModelKeys.TYPES);
    for (Role role : Role.values()) {
      SqlType type =
          given.value(
              Keywords.of(role),
              text ->
                  switch (role) {
                    case CREATED_LOAD_ID, UPDATED_LOAD_ID -> oneOf(text, "int", "bigint");
                    case REVISION -> oneOf(text, "smallint", "int", "bigint");
                    default -> oneOf(text, "bit", "tinyint", "smallint", "int");
                  });
      if (type != null) {
        types.put(role, type);
      }
    }
    return types;
  }

  private static SqlType oneOf(String text, String... choices) {
    SqlType type = ColumnReader.type(text);
    if (!List.of(choices).contains(type.toString())) {
      throw new IllegalArgumentException("write one of " + String.join(", ", choices));
    }
    return type;
  }
}
