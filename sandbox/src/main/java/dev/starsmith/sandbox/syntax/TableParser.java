package dev.starsmith.sandbox.syntax;

import dev.starsmith.sandbox.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the definitions of tables and indexes. */
final class TableParser {
  private final Tokens in;
  private final ExpressionParser expressions;

  private record Storage(Ddl.@Nullable Place place, Ddl.@Nullable Versioning versioning) {}

  TableParser(Tokens in, ExpressionParser expressions) {
    this.in = in;
    this.expressions = expressions;
  }

  Ddl createTable() {
    Name name = in.name();
    Ddl.Elements elements = in.parenthesized(this::elements);
    Storage storage = storage();
    return new Ddl.CreateTable(name, elements, storage.versioning(), storage.place());
  }

  /** Its boundaries are skipped, since no row is stored apart. */
  Ddl createPartitionFunction() {
    String name = in.identifier();
    Expr.TypeName type = in.parenthesized(expressions::type);
    in.expect("AS", "RANGE");
    in.acceptAny("LEFT", "RIGHT");
    in.expect("FOR", "VALUES");
    in.skipGroup();
    return new Ddl.CreatePartitionFunction(name, type);
  }

  Ddl createPartitionScheme() {
    String name = in.identifier();
    in.expect("AS", "PARTITION");
    String function = in.identifier();
    in.accept("ALL");
    in.expect("TO");
    in.skipGroup();
    return new Ddl.CreatePartitionScheme(name, function);
  }

  /** Of the storage options, only the place and system versioning have an effect. */
  private Storage storage() {
    Ddl.Place place = null;
    Ddl.Versioning versioning = null;
    while (true) {
      if (in.accept("ON")) {
        place = new Ddl.Place(in.next().text(), in.columns());
      } else if (in.accept("TEXTIMAGE_ON")) {
        in.next();
      } else if (in.accept("WITH", "FILLFACTOR", "=")) {
        in.integer();
      } else if (in.at("WITH", "(")) {
        in.next();
        versioning = options();
      } else {
        return new Storage(place, versioning);
      }
    }
  }

  private Ddl.@Nullable Versioning options() {
    Ddl.Versioning versioning = null;
    in.expect("(");
    do {
      if (in.at("IGNORE_DUP_KEY", "=", "ON")
          || in.at("MEMORY_OPTIMIZED", "=", "ON")
          || in.at("DROP_EXISTING", "=", "ON")) {
        throw new Refusal(in.peek().upper());
      }
      if (in.accept("SYSTEM_VERSIONING", "=")) {
        versioning = versioning();
      } else {
        in.next();
        in.expect("=");
        in.next();
      }
    } while (in.accept(","));
    in.expect(")");
    return versioning;
  }

  private Ddl.Versioning versioning() {
    boolean on = in.expectAny("ON", "OFF").equals("ON");
    Name history = null;
    if (in.accept("(")) {
      do {
        in.refuse("HISTORY_RETENTION_PERIOD");
        if (in.accept("HISTORY_TABLE", "=")) {
          history = in.name();
        } else {
          in.expect("DATA_CONSISTENCY_CHECK", "=");
          in.expectAny("ON", "OFF");
        }
      } while (in.accept(","));
      in.expect(")");
    }
    return new Ddl.Versioning(on, history);
  }

  Ddl.Elements elements() {
    Ddl.Elements elements =
        new Ddl.Elements(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    do {
      if (in.accept("PERIOD", "FOR", "SYSTEM_TIME")) {
        in.tuple(in::identifier);
      } else if (in.atIdentifier()) {
        elements.columns().add(column(elements));
      } else if (!constraint(elements, List.of())) {
        throw in.unexpected();
      }
    } while (in.accept(",") && !in.at(")"));
    return elements;
  }

  private Ddl.ColumnDef column(Ddl.Elements elements) {
    String name = in.identifier();
    Expr computed = in.accept("AS") ? expressions.scalar() : null;
    Expr.TypeName type = computed == null ? expressions.type() : null;
    String collation = null;
    Boolean nullable = null;
    Ddl.Identity identity = null;
    int generated = 0;
    boolean hidden = false;
    while (true) {
      if (in.accept("COLLATE")) {
        collation = in.identifier();
      } else if (in.accept("NULL")) {
        nullable = true;
      } else if (in.accept("NOT", "NULL")) {
        nullable = false;
      } else if (in.accept("IDENTITY")) {
        identity = identity();
      } else if (in.accept("GENERATED", "ALWAYS", "AS", "ROW")) {
        generated = in.expectAny("START", "END").equals("START") ? 1 : 2;
      } else if (in.accept("HIDDEN")) {
        hidden = true;
      } else if (!in.acceptAny("PERSISTED", "SPARSE", "ROWGUIDCOL")
          && !in.accept("NOT", "FOR", "REPLICATION")
          && !constraint(elements, List.of(name))) {
        return new Ddl.ColumnDef(
            name, type, collation, nullable, identity, computed, generated, hidden);
      }
    }
  }

  private Ddl.Identity identity() {
    if (!in.accept("(")) {
      return new Ddl.Identity(1, 1);
    }
    long seed = in.integer();
    in.expect(",");
    long step = in.integer();
    in.expect(")");
    return new Ddl.Identity(seed, step);
  }

  /**
   * Parses a constraint or an index, if one comes next. {@code own} is the column that it follows.
   */
  private boolean constraint(Ddl.Elements elements, List<String> own) {
    String name = in.accept("CONSTRAINT") ? in.identifier() : "";
    if (in.accept("PRIMARY", "KEY")) {
      elements.keys().add(key(name, Ddl.Role.PRIMARY_KEY, clustered(), own));
    } else if (in.accept("UNIQUE")) {
      elements.keys().add(key(name, Ddl.Role.UNIQUE_CONSTRAINT, clustered(), own));
    } else if (in.accept("INDEX")) {
      String index = in.identifier();
      Ddl.Role role = in.accept("UNIQUE") ? Ddl.Role.UNIQUE_INDEX : Ddl.Role.INDEX;
      Boolean clustered = clustered();
      elements
          .keys()
          .add(key(index, in.accept("COLUMNSTORE") ? Ddl.Role.COLUMNSTORE : role, clustered, own));
    } else if (in.accept("CHECK")) {
      Token first = in.peek();
      elements
          .rules()
          .add(new Ddl.Check(name, in.parenthesized(expressions::condition), in.since(first)));
    } else if (in.accept("DEFAULT")) {
      Token first = in.peek();
      Expr value = expressions.scalar();
      String text = "(" + in.since(first) + ")";
      if (own.isEmpty()) {
        in.expect("FOR");
      }
      elements
          .rules()
          .add(
              new Ddl.DefaultValue(
                  name,
                  own.isEmpty() ? in.identifier() : own.get(0),
                  value,
                  text,
                  in.accept("WITH", "VALUES")));
    } else if (in.accept("FOREIGN", "KEY") || in.at("REFERENCES")) {
      elements.rules().add(foreignKey(name, in.at("(") ? in.columns() : own));
    } else if (name.isEmpty()) {
      return false;
    } else {
      throw in.unexpected();
    }
    return true;
  }

  private Ddl.ForeignKey foreignKey(String name, List<String> columns) {
    in.expect("REFERENCES");
    Name table = in.name();
    List<String> referenced = in.columns();
    StringBuilder actions = new StringBuilder();
    while (in.accept("ON")) {
      String event = in.expectAny("DELETE", "UPDATE");
      if (in.accept("SET", "NULL")) {
        actions.append(" ON ").append(event).append(" SET NULL");
      } else if (!in.accept("NO", "ACTION")) {
        in.refuse("SET");
        actions.append(" ON ").append(event).append(' ').append(in.expectAny("CASCADE"));
      }
    }
    return new Ddl.ForeignKey(name, columns, table, referenced, actions.toString());
  }

  private @Nullable Boolean clustered() {
    return in.atAny("CLUSTERED", "NONCLUSTERED")
        ? Boolean.valueOf(in.next().is("CLUSTERED"))
        : null;
  }

  private Ddl.Key key(String name, Ddl.Role role, @Nullable Boolean clustered, List<String> own) {
    List<String> columns =
        !in.at("(")
            ? own
            : in.tuple(
                () -> {
                  String column = in.identifier();
                  in.acceptAny("ASC", "DESC");
                  return column;
                });
    if (columns.isEmpty() && role != Ddl.Role.COLUMNSTORE) {
      throw in.unexpected();
    }
    List<String> included = in.accept("INCLUDE") ? in.columns() : List.of();
    Token first = in.peek(1);
    Expr filter = in.accept("WHERE") ? expressions.condition() : null;
    String text = filter == null ? "" : "(" + in.since(first) + ")";
    return new Ddl.Key(name, role, clustered, columns, included, filter, text, storage().place());
  }

  Ddl createIndex() {
    Ddl.Role role = in.accept("UNIQUE") ? Ddl.Role.UNIQUE_INDEX : Ddl.Role.INDEX;
    Boolean clustered = clustered();
    role = in.accept("COLUMNSTORE") ? Ddl.Role.COLUMNSTORE : role;
    in.expect("INDEX");
    String name = in.identifier();
    in.expect("ON");
    return new Ddl.CreateIndex(in.name(), key(name, role, clustered, List.of()));
  }

  Ddl alterTable() {
    Name table = in.name();
    boolean checked = in.accept("WITH", "CHECK");
    boolean unchecked = in.accept("WITH", "NOCHECK");
    if (in.accept("ADD")) {
      return new Ddl.Add(table, elements(), !unchecked);
    }
    if (in.accept("ALTER", "COLUMN")) {
      if (in.peek(1).is("ADD") || in.peek(1).is("DROP")) {
        throw new Refusal("ALTER COLUMN with " + in.peek(1).upper() + " " + in.peek(2).upper());
      }
      Ddl.Elements extra = new Ddl.Elements(List.of(), new ArrayList<>(), new ArrayList<>());
      Ddl.ColumnDef column = column(extra);
      if (column.type() == null
          || column.identity() != null
          || !extra.keys().isEmpty()
          || !extra.rules().isEmpty()) {
        throw in.error(
            156, "Incorrect syntax: ALTER COLUMN takes a type, a collation and nullability only.");
      }
      return new Ddl.AlterColumn(table, column);
    }
    if (in.accept("DROP")) {
      in.refuse("PERIOD");
      List<Ddl.Part> parts = new ArrayList<>();
      boolean column = false;
      do {
        column = in.accept("COLUMN") || (!in.accept("CONSTRAINT") && column);
        boolean ifExists = in.accept("IF", "EXISTS");
        parts.add(new Ddl.Part(column, in.identifier(), ifExists));
      } while (in.accept(","));
      return new Ddl.DropParts(table, parts);
    }
    if (in.atAny("CHECK", "NOCHECK")) {
      boolean on = in.next().is("CHECK");
      in.expect("CONSTRAINT");
      return new Ddl.Enforce(
          table, in.accept("ALL") ? List.of() : in.list(in::identifier), on, checked);
    }
    if (in.atAny("ENABLE", "DISABLE") && in.peek(1).is("CHANGE_TRACKING")) {
      boolean on = in.next().is("ENABLE");
      in.next();
      storage();
      return new Ddl.Track(table, on);
    }
    if (in.accept("REBUILD")) {
      storage();
      return new Ddl.Maintain(table);
    }
    if (!in.accept("SET")) {
      throw new Refusal("ALTER TABLE " + in.next().upper());
    }
    Ddl.Versioning versioning = options();
    return versioning == null ? new Ddl.Maintain(table) : new Ddl.SetVersioning(table, versioning);
  }

  Ddl alterIndex() {
    in.next();
    in.expect("ON");
    Name table = in.name();
    if (!in.acceptAny("REBUILD", "REORGANIZE")) {
      throw new Refusal("ALTER INDEX " + in.next().upper());
    }
    storage();
    return new Ddl.Maintain(table);
  }
}
