package dev.starsmith.sandbox.scalar;

import dev.starsmith.sandbox.error.Refusal;
import dev.starsmith.sandbox.error.SqlError;
import dev.starsmith.sandbox.types.Kind;
import dev.starsmith.sandbox.types.SqlType;
import dev.starsmith.sandbox.types.Wire;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and reads JSON. */
public final class Json {
  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:\\.\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\.([\\p{L}_][\\p{L}\\d_]*)|\\[(\\d+)])");

  private Json() {}

  static void register() {
    Functions.define(
        "JSON_VALUE",
        2,
        2,
        in ->
            in.text(0)
                .map(
                    "CASE WHEN length(%1$s) <= 4000 THEN %1$s END"
                        .formatted("tsql.json_scalar(" + at(document(in.text(0)), in.get(1)) + ")"),
                    SqlType.sized(Kind.NVARCHAR, 4000).collate(in.text(0).type().collation())));
    Functions.define(
        "JSON_QUERY",
        1,
        2,
        in ->
            in.text(0)
                .map(
                    "tsql.json_fragment("
                        + (in.size() > 1
                            ? at(document(in.text(0)), in.get(1))
                            : document(in.text(0)))
                        + ")",
                    SqlType.LONG_TEXT.collate(in.text(0).type().collation())));
    Functions.define(
        "ISJSON",
        1,
        1,
        in ->
            Value.computed(
                "(%1$s IS JSON OBJECT OR %1$s IS JSON ARRAY)::int4".formatted(in.text(0).text()),
                SqlType.INT));
  }

  public static String document(Value text) {
    return "tsql.to_document(" + Strings.text(text).text() + ")";
  }

  public static String at(String json, Value path) {
    if (path.constant() instanceof String text) {
      return at(json, text);
    }
    throw SqlError.compile(13610, "A JSON path must be a string literal.");
  }

  /** The SQL for the part of a document that a path names. */
  public static String at(String json, String path) {
    if (path.startsWith("strict")) {
      throw new Refusal("strict JSON paths");
    }
    String steps = (path.startsWith("lax") ? path.substring(3) : path).strip();
    StringBuilder sql = new StringBuilder("(" + json);
    Matcher step = STEP.matcher(steps.isEmpty() ? "" : steps.substring(1));
    int end = 0;
    while (step.find()) {
      sql.append(" -> ")
          .append(
              step.group(3) != null
                  ? step.group(3)
                  : step.group(2) != null
                      ? Wire.quote(step.group(2))
                      : "(" + Wire.quote('"' + step.group(1) + '"') + "::json #>> '{}')");
      end = step.end();
    }
    if (!steps.startsWith("$") || end != steps.length() - 1) {
      throw SqlError.of(13607, "JSON path is not properly formatted: %s", path);
    }
    return sql + ")";
  }

  /** One column of OPENJSON ... WITH. */
  public static Value read(String json, SqlType type, boolean fragment) {
    Value text =
        Value.computed(
            (fragment ? "tsql.json_fragment(" : "tsql.json_scalar(") + json + ")",
            SqlType.LONG_TEXT);
    return Casts.implicit(
        type.kind().isBinary()
            ? Value.computed(
                "decode(" + text.text() + ", 'base64')", SqlType.sized(Kind.VARBINARY, SqlType.MAX))
            : text,
        type);
  }

  public static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      json.append(
          c < ' '
              ? String.format(Locale.ROOT, "\\u%04x", (int) c)
              : c == '"' || c == '\\' || c == '/' ? "\\" + c : c);
    }
    return json.append('"').toString();
  }

  /** The SQL for one row of FOR JSON PATH. */
  public static String object(List<String> names, List<Value> values, boolean nulls) {
    StringJoiner members = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (name.isEmpty()) {
        throw SqlError.compile(
            13605,
            "Column expressions and data sources without names or aliases cannot be formatted as JSON text using FOR JSON clause.");
      }
      if (name.contains(".")) {
        throw new Refusal("nested FOR JSON PATH objects, as in " + name);
      }
      if (names.indexOf(name) != i) {
        throw SqlError.compile(
            13601,
            "Property '%s' cannot be generated in JSON output due to a conflict with another column name or alias.",
            name);
      }
      members.add(
          Wire.quote(quote(name) + ":")
              + " || "
              + (nulls ? "COALESCE(" + write(values.get(i)) + ", 'null')" : write(values.get(i))));
    }
    return "'{' || array_to_string(ARRAY[" + members + "], ',') || '}'";
  }

  private static String write(Value value) {
    Kind kind = value.kind();
    if (kind == Kind.BIT) {
      return "(" + value.sql() + " = 1)::text";
    }
    String text =
        kind.isBinary()
            ? "translate(encode(" + value.sql() + ", 'base64'), chr(10), '')"
            : Casts.convert(value, SqlType.LONG_TEXT, Casts.Mode.CAST, kind.isMoney() ? 2 : 126)
                .text();
    if (kind == Kind.DATETIMEOFFSET) {
      text = "replace(" + text + ", '+00:00', 'Z')";
    }
    return kind.isNumber() ? text : "replace(to_json(" + text + ")::text, '/', '\\/')";
  }
}
