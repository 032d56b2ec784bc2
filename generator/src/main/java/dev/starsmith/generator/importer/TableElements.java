package dev.starsmith.generator.importer;

import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a column or a constraint, as CREATE TABLE and ALTER TABLE write it. */
final class TableElements {
  private static final Set<String> CONSTRAINTS =
      Set.of("CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK", "DEFAULT", "INDEX");
  private static final Set<String> LAYOUT = Set.of("CLUSTERED", "NONCLUSTERED", "HASH");
  private static final Set<String> AFTER_EXPRESSION =
      Set.of("PERSISTED", "CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "REFERENCES");

  private TableElements() {}

  static void add(SourceTable table, Cursor element) {
    if (element.take("PERIOD", "FOR")) {
      return;
    }
    if (element.seesAny(CONSTRAINTS)) {
      readOptions(table, element, null);
      return;
    }
    String name = element.name();
    String type;
    String formula = null;
    if (element.take("AS")) {
      Cursor expression = element.until(AFTER_EXPRESSION);
      formula = expression.text();
      type = statedType(expression);
    } else {
      // A row version may be declared by the bare word, which then names the column too.
      type = !element.hasMore() && name.equalsIgnoreCase("timestamp") ? "timestamp" : type(element);
    }
    readOptions(table, element, new SourceColumn(name, type, true, false, null, formula));
  }

  /** A type in lower case; one outside {@code dbo} and {@code sys} keeps its schema. */
  static String type(Cursor sql) {
    if (sql.take("DOUBLE", "PRECISION")) {
      return "float";
    }
    boolean isNational = sql.take("NATIONAL");
    String word = typeName(sql.objectName()).replaceFirst("^character$", "char");
    StringBuilder type = new StringBuilder(isNational ? "n" : "");
    type.append(sql.take("VARYING") ? "var" : "").append(word);
    if (sql.sees('(')) {
      Cursor size = sql.group();
      type.append('(');
      while (size.hasMore()) {
        type.append(SqlName.fold(size.next().text()));
      }
      type.append(')');
    }
    return type.toString();
  }

  static String typeName(ObjectName name) {
    boolean isBare = name.schema().matches("dbo") || name.schema().matches("sys");
    return SqlName.fold(isBare ? name.name().text() : name.plain());
  }

  /** The type of an expression that is one conversion; only a server can work out any other. */
  private static @Nullable String statedType(Cursor expression) {
    Cursor sql = expression;
    while (sql.sees('(')) {
      Cursor inner = sql.group();
      if (sql.hasMore()) {
        return null;
      }
      sql = inner;
    }
    boolean isCast = sql.take("CAST") || sql.take("TRY_CAST");
    if (!isCast && !sql.take("CONVERT") && !sql.take("TRY_CONVERT")) {
      return null;
    }
    Cursor arguments = sql.group();
    if (isCast) {
      arguments.until(Set.of("AS"));
      arguments.next();
    }
    String type = type(arguments);
    // Without a length, a conversion and a column declaration mean different things.
    return sql.hasMore() || type.matches("n?(var)?(char|binary)") ? null : type;
  }

  /** Reads constraints, which without a column list are about the column that they follow. */
  private static void readOptions(SourceTable table, Cursor sql, @Nullable SourceColumn column) {
    List<String> own = column == null ? List.of() : List.of(column.name());
    List<String> referring = own;
    String constraint = "";
    String collation = null;
    boolean isNullable = true;
    boolean isPeriod = false;
    while (sql.hasMore()) {
      if (sql.take("CONSTRAINT") || sql.take("INDEX")) {
        constraint = sql.name();
      } else if (sql.take("PRIMARY", "KEY")) {
        table.keys.add(new SourceTable.Key(constraint, keyColumns(sql, own), true));
        // Only a server knows whether an expression can be NULL.
        isNullable &= column != null && column.formula() != null;
      } else if (sql.take("UNIQUE")) {
        table.keys.add(new SourceTable.Key(constraint, keyColumns(sql, own), false));
      } else if (sql.take("WHERE")) {
        String filtered = constraint;
        table.keys.removeIf(key -> key.name().equals(filtered));
      } else if (sql.take("FOREIGN", "KEY")) {
        referring = keyColumns(sql, own);
      } else if (sql.take("REFERENCES")) {
        ObjectName target = sql.objectName();
        table.foreignKeys.add(
            new SourceTable.ForeignKey(constraint, referring, target, keyColumns(sql, List.of())));
      } else if (sql.take("NOT", "NULL")) {
        isNullable = false;
      } else if (sql.take("IDENTITY")) {
        isNullable = false;
        own.forEach(name -> table.identities.add(SqlName.fold(name)));
      } else if (sql.take("DEFAULT")) {
        Optional<ObjectName> sequence = sequence(sql);
        List<String> of = sql.take("FOR") ? List.of(sql.name()) : own;
        sequence.ifPresent(
            drawn -> of.forEach(name -> table.sequences.put(SqlName.fold(name), drawn)));
      } else if (sql.take("COLLATE")) {
        collation = sql.name();
      } else if (sql.take("GENERATED", "ALWAYS", "AS", "ROW")) {
        isPeriod = true;
      } else {
        sql.skip();
      }
    }
    if (column != null) {
      table.put(
          new SourceColumn(
              column.name(), column.type(), isNullable, isPeriod, collation, column.formula()));
    }
  }

  /** The sequence that the default which comes next draws from. */
  static Optional<ObjectName> sequence(Cursor sql) {
    if (sql.sees('(')) {
      return sequence(sql.group());
    }
    return sql.take("NEXT", "VALUE", "FOR") ? Optional.of(sql.objectName()) : Optional.empty();
  }

  private static List<String> keyColumns(Cursor sql, List<String> otherwise) {
    while (sql.seesAny(LAYOUT)) {
      sql.next();
    }
    return sql.sees('(') ? sql.names() : otherwise;
  }
}
