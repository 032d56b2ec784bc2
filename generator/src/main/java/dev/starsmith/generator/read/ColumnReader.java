package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Opaque;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a table's columns, references and lags. */
record ColumnReader(Kind kind, Scd tableScd, Diagnostics diagnostics) {
  private static final List<Column.Aggregate> AGGREGATES = List.of(Column.Aggregate.values());

  /** The fields of an entry, in which a value that is no mapping stands for one key's. */
  static Fields withShorthand(
      Node.Entry entry, String key, List<String> keys, String what, Diagnostics diagnostics) {
    Node node = entry.value();
    if (!(node instanceof Node.Mapping)) {
      Node.Scalar implied = new Node.Scalar(key, true, entry.key().span());
      node = new Node.Mapping(List.of(new Node.Entry(implied, node)), node.span());
    }
    String owner = what + " '" + entry.key().text() + "'";
    return new Fields(node, keys, owner, entry.key().span(), diagnostics);
  }

  static SqlType type(String text) {
    try {
      return SqlType.parse(text);
    } catch (SqlType.UnknownType e) {
      String word = String.valueOf(e.getMessage());
      throw new IllegalArgumentException(Diagnostics.suggest(word, SqlType.names()), e);
    }
  }

  static Scd scd(String text) {
    String number = text.toLowerCase(Locale.ROOT).replace("type", "").strip();
    for (Scd scd : Scd.values()) {
      if (number.equals(Integer.toString(scd.number()))) {
        return scd;
      }
    }
    throw new IllegalArgumentException("write 0 (fixed), 1 (overwrite), 2 (keep history), 3 or 6");
  }

  List<Column> columns(Fields parent) {
    List<Column> columns = new ArrayList<>();
    for (Node.Entry entry : parent.named("columns")) {
      Fields fields = withShorthand(entry, "type", ModelKeys.COLUMN, "column", diagnostics);
      fields.require("type", "write a T-SQL type, such as int or nvarchar(50)");
      Opaque opaque =
          fields.node("type") instanceof Node.Scalar written
              ? Opaque.named(written.text()).orElse(null)
              : null;
      SqlType type =
          opaque != null
              ? opaque.carrier()
              : fields.value("type", ColumnReader::type, SqlType.UNREAD);
      if (opaque != null) {
        for (String key : List.of("unknown", "collation", "aggregate")) {
          fields.forbid(key, "is not for " + Keywords.of(opaque), "remove it");
        }
      }
      boolean isTyped = !type.equals(SqlType.UNREAD);
      if (kind.isFact()) {
        fields.forbid("scd", "is for dimensions", "a fact's `kind` says what a change does");
        fields.forbid("unknown", "is for dimensions", "a fact has no unknown member");
      } else {
        fields.forbid("aggregate", "is for facts", "group the rows in a source `query`");
      }
      if (kind == Kind.JUNK) {
        fields.forbid("scd", "is not for a junk dimension", "its members never change");
      }
      if (kind != Kind.DIMENSION) {
        fields.forbid(
            "personal",
            "is for dimensions with a source",
            "keep personal data in one of those, where it can be erased");
      }
      if (kind == Kind.CALENDAR) {
        fields.require("from", "write an expression over the calendar's own columns");
      }
      if (isTyped && !type.isText()) {
        fields.forbid("collation", "is for text columns", "remove it");
      }
      columns.add(
          new Column(
              entry.key().text(),
              type,
              opaque,
              fields.value("from", UserSql::columnOrExpression),
              fields.value("scd", ColumnReader::scd, tableScd),
              fields.flag("required"),
              fields.flag("personal"),
              isTyped ? fields.value("unknown", text -> fitting(text, type)) : null,
              fields.value("collation", ColumnReader::collation),
              fields.choice("aggregate", AGGREGATES),
              fields.text("description"),
              fields.name("renamed_from"),
              fields.value("adopted_from", UserSql::columnOrExpression),
              fields.span));
    }
    return columns;
  }

  private static String fitting(String value, SqlType type) {
    Literals.of(value, type);
    return value;
  }

  private static String collation(String text) {
    if (!text.matches("[A-Za-z][A-Za-z0-9_]{1,127}")) {
      throw new IllegalArgumentException("write a collation, such as Latin1_General_100_CS_AS");
    }
    return text;
  }

  List<Reference> references(Fields parent, Conventions conventions) {
    Scd usual =
        tableScd.opensVersion() ? Scd.VERSION : tableScd == Scd.FIXED ? Scd.FIXED : Scd.OVERWRITE;
    List<Reference> references = new ArrayList<>();
    for (Node.Entry entry : parent.named("references")) {
      String name = entry.key().text();
      Fields fields =
          withShorthand(entry, "dimension", ModelKeys.REFERENCE, "reference", diagnostics);
      if (kind.isFact()) {
        fields.forbid("scd", "is for dimensions", "a fact's `kind` says what a change does");
        fields.forbid("cascade", "is for dimensions", "`as_of` picks the version for a fact");
      } else {
        fields.forbid("as_of", "is for facts", "a dimension's row follows the other's versions");
      }
      Scd scd = fields.value("scd", ColumnReader::scd, usual);
      if (scd == Scd.PREVIOUS || scd == Scd.VERSION_AND_CURRENT) {
        fields.forbid("scd", "of a reference is 0, 1 or 2", "add a second reference of type 1");
      }
      Fields value =
          kind.isFact() && fields.node("as_of") instanceof Node.Mapping
              ? fields.mapping("as_of", ModelKeys.AS_OF)
              : null;
      if (value != null) {
        value.require("from", "name the source column with the time");
      }
      boolean isRequired = fields.flag("required");
      if (isRequired) {
        fields.forbid("nullable", "and `required` exclude each other", "keep one of them");
      }
      Located dimension = fields.located("dimension");
      references.add(
          new Reference(
              name,
              dimension == null ? new Located(name, fields.span) : dimension,
              fields.list("from", UserSql::columnOrExpression),
              fields.locatedList("by"),
              kind.isFact() && value == null ? fields.located("as_of") : null,
              value == null ? null : value.value("from", UserSql::columnOrExpression),
              fields.value("column", Fields::checkName, conventions.columnOf(name)),
              null,
              scd,
              !kind.isFact() && fields.flag("cascade"),
              fields.choice("missing", List.of(Reference.Missing.values())),
              isRequired,
              fields.flag("nullable"),
              fields.text("description"),
              fields.name("renamed_from"),
              fields.span));
    }
    return references;
  }

  List<Lag> lags(Fields parent) {
    List<Lag> lags = new ArrayList<>();
    for (Node.Entry entry : parent.named("lags")) {
      String name = entry.key().text();
      Fields fields =
          new Fields(
              entry.value(), ModelKeys.LAG, "lag '" + name + "'", entry.key().span(), diagnostics);
      fields.require("from", "name the column with the earlier date");
      fields.require("to", "name the column with the later date");
      Located from = fields.located("from");
      Located to = fields.located("to");
      if (from != null && to != null) {
        lags.add(new Lag(name, from, to, fields.span));
      }
    }
    return lags;
  }
}
