package dev.starsmith.generator.importer;

import dev.starsmith.generator.importer.Omissions.Cause;
import dev.starsmith.generator.model.Source.Changes;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlLexer;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.runner.jdbc.Batch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * Finds the tables that T-SQL scripts create. It runs nothing, and passes over other statements.
 */
public final class ScriptCatalog {
  private static final int MOST_BYTES = 64 << 20;
  private static final Set<String> ROUTINES =
      Set.of("PROC", "PROCEDURE", "FUNCTION", "TRIGGER", "VIEW");

  /** Semicolons are optional, so a statement also ends where one of these starts another. */
  private static final Set<String> STATEMENTS =
      Set.of(
          ("ALTER BEGIN BULK CREATE DECLARE DROP EXEC EXECUTE GRANT IF INSERT MERGE PRINT RAISERROR"
                  + " SELECT TRUNCATE USE")
              .split(" "));

  private static final Set<String> INDIRECT = Set.of("VIEW", "SYNONYM");
  private static final Pattern INCLUDE = Pattern.compile("(?im)^[ \\t]*:r\\s");
  private static final Pattern TABLE_DDL =
      Pattern.compile("(?i)\\b(CREATE|ALTER)\\s+TABLE\\s+(?!#)");

  private static final List<String> PROPERTY_PARAMETERS =
      List.of(
          "@name @value @level0type @level0name @level1type @level1name @level2type @level2name"
              .split(" "));

  private final Map<String, SourceTable> tables = new LinkedHashMap<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final Set<String> histories = new HashSet<>();

  private final Omissions omissions = new Omissions();

  /** By the database's folded name. */
  private final Map<String, String> collations = new HashMap<>();

  /** The tables that the current file has created. */
  private final Set<String> ofThisFile = new HashSet<>();

  /** Notes that hold unless a table of that id is there in the end. */
  private final Map<String, Runnable> unlessCreated = new LinkedHashMap<>();

  /** Additions to tables that a later file may create. */
  private final Map<String, List<Consumer<SourceTable>>> waiting = new HashMap<>();

  private @Nullable String database;
  private Supplier<String> place = () -> "";

  private ScriptCatalog() {}

  /**
   * Reads files, and the {@code .sql} files at any depth below folders.
   *
   * @param notes is told of what the scripts define and the result lacks
   */
  public static List<SourceTable> read(List<Path> paths, Consumer<String> notes) {
    ScriptCatalog catalog = new ScriptCatalog();
    for (Path path : paths) {
      files(path).forEach(file -> catalog.script(file.toString(), text(file)));
    }
    return catalog.finish(notes);
  }

  static List<SourceTable> parse(String file, String text, Consumer<String> notes) {
    ScriptCatalog catalog = new ScriptCatalog();
    catalog.script(file, text);
    return catalog.finish(notes);
  }

  private static List<Path> files(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> all = Files.walk(path)) {
      return all.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".sql"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new ImportException("cannot read the folder " + path + ": " + e.getMessage());
    }
  }

  private static String text(Path file) {
    StringWriter text = new StringWriter();
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe or a device reports no size, so count what is read.
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new ImportException(file + " is larger than 64 MB; script the schema without data");
      }
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return text.toString().replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new ImportException(file + " is neither UTF-8 nor UTF-16; save it as Unicode text");
    } catch (IOException e) {
      throw new ImportException(
          "cannot read " + file + (Files.exists(file) ? "" : ": there is no such file"));
    }
  }

  private void script(String file, String text) {
    ofThisFile.clear();
    for (Batch batch : Batch.split(text)) {
      INCLUDE
          .matcher(batch.code())
          .results()
          .forEach(
              found ->
                  omissions.add(Cause.INCLUDE, ":r", file + ":" + batch.lineAt(found.start())));
      try {
        Cursor sql = Cursor.over(batch.text());
        while (sql.hasMore()) {
          int start = sql.offset();
          place = () -> file + ":" + batch.lineAt(start);
          statement(sql);
        }
      } catch (Cursor.Stuck e) {
        throw new ImportException(file + ":" + batch.lineAt(e.offset) + ": " + e.getMessage());
      }
    }
  }

  private void statement(Cursor sql) {
    if (sql.take("CREATE", "TABLE") || sql.take("CREATE", "EXTERNAL", "TABLE")) {
      // GRANT CREATE TABLE names a permission.
      if (!sql.sees(',') && !sql.take("TO")) {
        createTable(sql);
      }
    } else if (sql.take("ALTER", "TABLE")) {
      alterTable(sql.objectName(), sql);
    } else if (sql.take("CREATE", "TYPE")) {
      String name = TableElements.typeName(sql.objectName());
      if (sql.take("FROM")) {
        aliases.put(name, TableElements.type(sql));
      }
    } else if (sql.take("CREATE", "UNIQUE")) {
      uniqueIndex(sql.until(STATEMENTS));
    } else if (sql.take("CREATE", "DATABASE") || sql.take("ALTER", "DATABASE")) {
      databaseOptions(sql.until(STATEMENTS));
    } else if (sql.take("ALTER", "SCHEMA")) {
      omissions.add(Cause.RENAME, "ALTER SCHEMA", place.get());
    } else if (sql.take("DROP", "TABLE")) {
      dropTables(sql);
    } else if (sql.take("SELECT")) {
      selectInto(sql.until(STATEMENTS));
    } else if (sql.take("CREATE", "OR", "ALTER") || sql.take("CREATE") || sql.take("ALTER")) {
      // A routine is the rest of its batch, and the tables in it do not exist yet.
      boolean isRoutine = sql.seesAny(ROUTINES);
      if (sql.seesAny(INDIRECT)) {
        sql.next();
        if (sql.seesName() && !sql.take("TO")) {
          omit(Cause.VIEW, sql.objectName());
        }
      }
      while (isRoutine && sql.hasMore()) {
        sql.next();
      }
    } else if (sql.take("USE") && !sql.take("HINT") && !sql.take("PLAN")) {
      String name = sql.name();
      database = name.equalsIgnoreCase("master") || name.startsWith("$") ? null : name;
    } else if (sql.hasMore()) {
      SqlLexer.Token token = sql.next();
      if (token.kind() != SqlLexer.Kind.STRING) {
        procedureCall(SqlName.fold(token.name()), sql);
      } else if (TABLE_DDL.matcher(token.text()).find()) {
        omissions.add(Cause.DYNAMIC, "a string", place.get());
      }
    }
  }

  private void omit(Cause cause, ObjectName name) {
    if (!name.name().text().startsWith("#")) {
      omissions.add(cause, name.plain(), place.get());
    }
  }

  private void omitUnlessCreated(Cause cause, ObjectName name) {
    if (!name.name().text().startsWith("#")) {
      String where = place.get();
      unlessCreated.putIfAbsent(
          SourceTable.id(name), () -> omissions.add(cause, name.plain(), where));
    }
  }

  private void databaseOptions(Cursor sql) {
    String name = sql.hasMore() ? sql.next().name() : "";
    sql.until(Set.of("COLLATE"));
    if (sql.take("COLLATE") && sql.hasMore()) {
      String collation = sql.next().name();
      if (collation.matches("\\w+")) {
        collations.put(
            SqlName.fold(name.equalsIgnoreCase("CURRENT") && database != null ? database : name),
            collation);
      }
    }
  }

  private void selectInto(Cursor sql) {
    sql.until(Set.of("INTO"));
    if (sql.take("INTO") && sql.seesName()) {
      omitUnlessCreated(Cause.QUERY, sql.objectName());
    }
  }

  /** Files come in any order, so a drop counts only after the same file has created the table. */
  private void dropTables(Cursor sql) {
    sql.take("IF", "EXISTS");
    while (sql.seesName()) {
      ObjectName name = sql.objectName();
      if (ofThisFile.remove(SourceTable.id(name))) {
        tables.remove(SourceTable.id(name));
        omitUnlessCreated(Cause.DROPPED, name);
      }
      if (!sql.take(',')) {
        return;
      }
    }
  }

  private void createTable(Cursor sql) {
    List<String> stated = new ArrayList<>();
    ObjectName name = sql.objectName(stated::add);
    SourceTable table =
        new SourceTable(
            name, stated.isEmpty() || stated.get(0).startsWith("$") ? database : stated.get(0));
    if (name.name().text().startsWith("#")) {
      return;
    }
    if (sql.take("AS") || sql.take("WITH")) {
      omitUnlessCreated(Cause.QUERY, name);
      return;
    }
    Cursor elements = sql.group();
    Cursor options = sql.until(STATEMENTS);
    while (options.hasMore()) {
      if (options.take("WITH") && options.sees('(')) {
        versioning(options.group()).accept(table);
      } else if (options.take("AS")) {
        if (!options.take("NODE") && !options.take("EDGE")) {
          omitUnlessCreated(Cause.QUERY, name);
          return;
        }
      } else if (options.hasMore()) {
        options.skip();
      }
    }
    elements.items().forEach(element -> TableElements.add(table, element));
    String id = SourceTable.id(table.name);
    SourceTable earlier = tables.put(id, table);
    if (earlier != null
        && earlier.database != null
        && !earlier.database.equalsIgnoreCase(table.database)) {
      throw new ImportException(
          table.name.plain() + " is created in two databases; import one database at a time");
    }
    waiting.getOrDefault(id, List.of()).forEach(change -> change.accept(table));
    waiting.remove(id);
    ofThisFile.add(id);
  }

  private void alterTable(ObjectName name, Cursor sql) {
    requireTable(name);
    if (sql.take("WITH")) {
      sql.next();
    }
    if (sql.take("ADD") || sql.take("ALTER", "COLUMN")) {
      SourceTable added = new SourceTable(name, database);
      sql.until(STATEMENTS).items().forEach(element -> TableElements.add(added, element));
      change(
          name,
          table -> {
            added.columns.values().stream().filter(ScriptCatalog::declares).forEach(table::put);
            table.keys.addAll(added.keys);
            table.identities.addAll(added.identities);
            table.sequences.putAll(added.sequences);
            table.foreignKeys.addAll(added.foreignKeys);
          });
    } else if (sql.take("SET")) {
      change(name, versioning(sql.group()));
    } else if (sql.take("ENABLE", "CHANGE_TRACKING")) {
      change(name, table -> table.feeds.add(Changes.CHANGE_TRACKING));
    } else if (sql.take("DROP")) {
      drop(tables.get(SourceTable.id(name)), sql);
    }
  }

  /** In ALTER COLUMN, ADD and DROP stand where a type would, and change only a property. */
  private static boolean declares(SourceColumn column) {
    return !"add".equals(column.type()) && !"drop".equals(column.type());
  }

  private static void drop(@Nullable SourceTable table, Cursor sql) {
    boolean isColumn = false;
    do {
      isColumn = sql.take("COLUMN") || (!sql.take("CONSTRAINT") && isColumn);
      sql.take("IF", "EXISTS");
      String name = sql.name();
      if (table != null && isColumn) {
        table.columns.remove(SqlName.fold(name));
      } else if (table != null) {
        table.keys.removeIf(key -> key.name().equalsIgnoreCase(name));
        table.foreignKeys.removeIf(key -> key.name().equalsIgnoreCase(name));
      }
    } while (sql.take(','));
  }

  /** What a list of table options says of system versioning. */
  private Consumer<SourceTable> versioning(Cursor options) {
    for (Cursor option : options.items()) {
      if (option.take("SYSTEM_VERSIONING") && option.take('=') && option.take("ON")) {
        for (Cursor detail : option.sees('(') ? option.group().items() : List.<Cursor>of()) {
          if (detail.take("HISTORY_TABLE") && detail.take('=')) {
            histories.add(SourceTable.id(detail.objectName()));
          }
        }
        return table -> table.feeds.add(Changes.TEMPORAL);
      }
    }
    return table -> {};
  }

  private void uniqueIndex(Cursor sql) {
    sql.until(Set.of("INDEX"));
    sql.next();
    String index = sql.name();
    sql.take("ON");
    ObjectName name = sql.objectName();
    List<String> columns = sql.names();
    sql.until(Set.of("WHERE"));
    if (!sql.hasMore()) {
      requireTable(name);
      change(name, table -> table.keys.add(new SourceTable.Key(index, columns, false)));
    }
  }

  private void procedureCall(String procedure, Cursor sql) {
    if (procedure.equals("sp_cdc_enable_table")) {
      Map<String, String> given = arguments(sql, List.of("@source_schema", "@source_name"));
      ObjectName name =
          ObjectName.of(
              given.getOrDefault("@source_schema", "?"), given.getOrDefault("@source_name", "?"));
      requireTable(name);
      change(name, table -> table.feeds.add(Changes.CDC));
    } else if (procedure.equals("sp_addtype")) {
      Map<String, String> given = arguments(sql, List.of("@typename", "@phystype"));
      String base = given.getOrDefault("@phystype", "");
      if (base.matches("\\s*\\w[\\w\\s]*(\\([\\w\\s,]+\\))?\\s*")) {
        aliases.put(
            SqlName.fold(given.getOrDefault("@typename", "")),
            TableElements.type(Cursor.over(base)));
      }
    } else if (procedure.equals("sp_rename")) {
      omissions.add(Cause.RENAME, "sp_rename", place.get());
    } else if (procedure.equals("sp_addextendedproperty")) {
      Map<String, String> given = arguments(sql, PROPERTY_PARAMETERS);
      String text = given.get("@value");
      if (text != null
          && given.getOrDefault("@name", "").matches("(?i)(MS_)?Description")
          && given.getOrDefault("@level2type", "COLUMN").equalsIgnoreCase("COLUMN")) {
        String column = SqlName.fold(given.getOrDefault("@level2name", ""));
        change(
            ObjectName.of(
                given.getOrDefault("@level0name", ""), given.getOrDefault("@level1name", "")),
            table -> table.descriptions.put(column, text));
      }
    }
  }

  /** A call's constant arguments by parameter, whether they are named or in order. */
  private static Map<String, String> arguments(Cursor sql, List<String> parameters) {
    Map<String, String> given = new HashMap<>();
    int position = 0;
    for (Cursor argument : sql.until(STATEMENTS).items()) {
      String parameter = position < parameters.size() ? parameters.get(position++) : "";
      SqlLexer.Token value = argument.next();
      if (argument.take('=')) {
        parameter = SqlName.fold(value.text());
        value = argument.next();
      }
      value = value.is("N") && argument.hasMore() ? argument.next() : value;
      String text = value.text();
      if (value.kind() == SqlLexer.Kind.STRING) {
        given.put(parameter, text.substring(1, text.length() - 1).replace("''", "'"));
      } else if (!value.is("NULL") && !text.startsWith("@")) {
        given.put(parameter, value.name());
      }
    }
    return given;
  }

  private void change(ObjectName name, Consumer<SourceTable> change) {
    String id = SourceTable.id(name);
    SourceTable table = tables.get(id);
    if (table == null) {
      waiting.computeIfAbsent(id, unused -> new ArrayList<>()).add(change);
    } else {
      change.accept(table);
    }
  }

  private void requireTable(ObjectName name) {
    if (!tables.containsKey(SourceTable.id(name))) {
      omitUnlessCreated(Cause.NO_TABLE, name);
    }
  }

  /** A table of no stated database is in the only one that the scripts give a collation. */
  private @Nullable String collationOf(SourceTable table) {
    if (table.database != null) {
      return collations.get(SqlName.fold(table.database));
    }
    return collations.size() == 1 ? collations.values().iterator().next() : null;
  }

  private List<SourceTable> finish(Consumer<String> notes) {
    unlessCreated.keySet().removeAll(tables.keySet());
    unlessCreated.values().forEach(Runnable::run);
    omissions.notes().forEach(notes);
    histories.forEach(tables::remove);
    for (SourceTable table : tables.values()) {
      table.columns.replaceAll(
          (name, column) ->
              column
                  .withType(aliases.getOrDefault(column.type(), column.type()))
                  .inDatabaseOf(collationOf(table)));
    }
    return List.copyOf(tables.values());
  }
}
