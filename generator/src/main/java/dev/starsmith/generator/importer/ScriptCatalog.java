package dev.starsmith.generator.importer;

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

  private static final List<String> PROPERTY_PARAMETERS =
      List.of(
          "@name @value @level0type @level0name @level1type @level1name @level2type @level2name"
              .split(" "));

  private final Map<String, SourceTable> tables = new LinkedHashMap<>();
  private final Map<String, String> aliases = new HashMap<>();
  private final Set<String> histories = new HashSet<>();

  /** Additions to tables that a later file may create. */
  private final Map<String, List<Consumer<SourceTable>>> waiting = new HashMap<>();

  private @Nullable String database;

  private ScriptCatalog() {}

  /** Reads files, and the {@code .sql} files at any depth below folders. */
  public static List<SourceTable> read(List<Path> paths) {
    ScriptCatalog catalog = new ScriptCatalog();
    for (Path path : paths) {
      files(path).forEach(file -> catalog.script(file.toString(), text(file)));
    }
    return catalog.finish();
  }

  static List<SourceTable> parse(String file, String text) {
    ScriptCatalog catalog = new ScriptCatalog();
    catalog.script(file, text);
    return catalog.finish();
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
      return text.toString();
    } catch (CharacterCodingException e) {
      throw new ImportException(file + " is neither UTF-8 nor UTF-16; save it as Unicode text");
    } catch (IOException e) {
      throw new ImportException(
          "cannot read " + file + (Files.exists(file) ? "" : ": there is no such file"));
    }
  }

  private void script(String file, String text) {
    for (Batch batch : Batch.split(text)) {
      try {
        Cursor sql = Cursor.over(batch.text());
        while (sql.hasMore()) {
          statement(sql);
        }
      } catch (Cursor.Stuck e) {
        throw new ImportException(file + ":" + batch.lineAt(e.offset) + ": " + e.getMessage());
      }
    }
  }

  private void statement(Cursor sql) {
    if (sql.take("CREATE", "TABLE")) {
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
    } else if (sql.take("CREATE") || sql.take("ALTER")) {
      // A routine is the rest of its batch, and the tables in it do not exist yet.
      boolean isRoutine = sql.seesAny(ROUTINES);
      while (isRoutine && sql.hasMore()) {
        sql.next();
      }
    } else if (sql.take("USE") && !sql.take("HINT") && !sql.take("PLAN")) {
      String name = sql.name();
      database = name.equalsIgnoreCase("master") || name.startsWith("$") ? null : name;
    } else if (sql.hasMore()) {
      procedureCall(SqlName.fold(sql.next().name()), sql);
    }
  }

  private void createTable(Cursor sql) {
    SourceTable table = new SourceTable(sql.objectName(), database);
    if (table.name.name().text().startsWith("#") || sql.take("AS")) {
      return;
    }
    sql.group().items().forEach(element -> TableElements.add(table, element));
    Cursor options = sql.until(STATEMENTS);
    while (options.hasMore()) {
      if (options.take("WITH") && options.sees('(')) {
        versioning(options.group()).accept(table);
      } else if (options.hasMore()) {
        options.skip();
      }
    }
    String id = SourceTable.id(table.name);
    SourceTable earlier = tables.put(id, table);
    if (earlier != null
        && earlier.database != null
        && !earlier.database.equalsIgnoreCase(database)) {
      throw new ImportException(
          table.name.plain() + " is created in two databases; import one database at a time");
    }
    waiting.getOrDefault(id, List.of()).forEach(change -> change.accept(table));
    waiting.remove(id);
  }

  private void alterTable(ObjectName name, Cursor sql) {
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
      change(name, table -> table.keys.add(new SourceTable.Key(index, columns, false)));
    }
  }

  private void procedureCall(String procedure, Cursor sql) {
    if (procedure.equals("sp_cdc_enable_table")) {
      Map<String, String> given = arguments(sql, List.of("@source_schema", "@source_name"));
      change(
          ObjectName.of(
              given.getOrDefault("@source_schema", ""), given.getOrDefault("@source_name", "")),
          table -> table.feeds.add(Changes.CDC));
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

  private List<SourceTable> finish() {
    histories.forEach(tables::remove);
    for (SourceTable table : tables.values()) {
      table.columns.replaceAll(
          (name, column) -> column.withType(aliases.getOrDefault(column.type(), column.type())));
    }
    return List.copyOf(tables.values());
  }
}
