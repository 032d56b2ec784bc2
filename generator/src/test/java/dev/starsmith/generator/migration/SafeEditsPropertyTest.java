package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.scenario.TestDatabases;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** After random safe edits the schema is that of a fresh deployment, and no version has opened. */
class SafeEditsPropertyTest {
  private static final String SOURCE =
      """
      CREATE TABLE src.T (Id int, Other int, SeenOn date, S0 smallint, S1 varchar(5), S2 decimal(5,2), S3 date, S4 real);
      INSERT INTO src.T VALUES (1, 2, '2024-01-01', 7, 'ab ', 1.25, '2020-02-29', 0.5), (2, NULL, NULL, NULL, '', NULL, NULL, NULL);
      """;
  private static final List<List<String>> WIDENINGS =
      List.of(
          List.of("smallint", "int", "bigint", "decimal(24,2)"),
          List.of("varchar(5)", "varchar(50)", "nvarchar(50)", "nvarchar(max)"),
          List.of("decimal(5,2)", "decimal(9,2)", "decimal(19,4)"),
          List.of("date", "datetime2(0)", "datetime2(6)"),
          List.of("real", "float"));
  private static final String SCHEMA =
      """
      SELECT CONCAT(t.name, '.', c.name, ' ', TYPE_NAME(c.system_type_id), ' ', c.max_length, ' ', c.precision, ' ', c.scale, ' ', c.is_nullable)
      FROM sys.tables AS t JOIN sys.columns AS c ON c.object_id = t.object_id
      WHERE NOT EXISTS (SELECT 1 FROM etl.KeptColumn AS k WHERE k.TableName = t.name AND k.ColumnName = c.name)
      UNION ALL
      SELECT CONCAT(t.name, ' index ', i.name, ' ', i.is_unique, ' ', k.key_ordinal, ' ', c.name)
      FROM sys.tables AS t
      JOIN sys.indexes AS i ON i.object_id = t.object_id
      JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
      JOIN sys.columns AS c ON c.object_id = k.object_id AND c.column_id = k.column_id
      WHERE SCHEMA_NAME(t.schema_id) = 'dw' AND i.is_primary_key = 0
      UNION ALL
      SELECT CONCAT(type, ' ', name) FROM sys.objects WHERE type IN ('P', 'V', 'F') AND SCHEMA_NAME(schema_id) IN ('dw', 'etl')
      """;
  private static final String VERSIONS =
      "SELECT (SELECT COUNT(*) FROM dw.DimD), (SELECT COUNT(*) FROM dw.FactF)";

  private static final class Part {
    String name = "";
    String renamedFrom = "";
    int source;
    int width;
    int scd;
  }

  private static final class Draft {
    final List<List<Part>> tables = List.of(new ArrayList<>(), new ArrayList<>());
    final Set<String> switches = new TreeSet<>();
    final String kind;
    int names;

    Draft(String kind) {
      this.kind = kind;
    }

    void edit(Random random) {
      List<Part> parts = tables.get(random.nextInt(2));
      Part part = parts.isEmpty() ? null : parts.get(random.nextInt(parts.size()));
      int choice = part == null ? 0 : random.nextInt(8);
      if (choice <= 1) {
        Part added = new Part();
        added.name = "C" + names++;
        added.renamedFrom = "new";
        added.source = random.nextInt(WIDENINGS.size());
        added.scd = List.of(0, 1, 2, 3, 6).get(random.nextInt(5));
        parts.add(added);
      } else if (choice == 2) {
        part.width = Math.min(part.width + 1, WIDENINGS.get(part.source).size() - 1);
      } else if (choice == 3 && part.renamedFrom.isEmpty()) {
        part.renamedFrom = part.name;
        part.name = "C" + names++;
      } else if (choice == 4) {
        part.scd = random.nextBoolean() ? 2 : 6;
      } else if (choice == 5 && part.scd != 2 && part.scd != 6) {
        parts.remove(part);
      } else {
        String name =
            List.of("hash", "reference", "as_of", "foreign_keys", "bigint", "index")
                .get(random.nextInt(6));
        if (!switches.add(name) && !name.equals("bigint")) {
          switches.remove(name);
        }
      }
    }

    String on(String name, String text) {
      return switches.contains(name) ? text : "";
    }

    String columns(int table) {
      StringBuilder text =
          new StringBuilder("Id: " + (switches.contains("bigint") ? "bigint" : "int"));
      for (Part part : tables.get(table)) {
        text.append(
            ", %s: {type: '%s', from: S%d"
                .formatted(part.name, WIDENINGS.get(part.source).get(part.width), part.source));
        text.append(table == 0 ? ", scd: " + part.scd : "");
        text.append(part.renamedFrom.startsWith("C") ? ", renamed_from: " + part.renamedFrom : "")
            .append('}');
        part.renamedFrom = "";
      }
      return text.toString();
    }

    String yaml() {
      String shared =
          "source: {table: src.T}"
              + on("hash", ", compare: hash")
              + on("foreign_keys", ", foreign_keys: true");
      String references =
          on("reference", ", references: {D: {from: Other" + on("as_of", ", as_of: SeenOn") + "}}");
      return """
          warehouse: w
          dimensions: {D: {%s, key: Id, scd: 1, columns: {Always: {type: int, from: Id}, %s}}}
          facts: {F: {%s, kind: %s, grain: Id, deletes: remove, columns: {SeenOn: date, %s}%s%s}}
          """
          .formatted(
              shared,
              columns(0),
              shared,
              kind,
              columns(1),
              references,
              on("index", ", indexes: {IX_Seen: [SeenOn, Id]}"));
    }
  }

  @Property(tries = 12, seed = "6", shrinking = ShrinkingMode.OFF)
  void migratingEqualsDeployingAfresh(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    Draft draft =
        new Draft(List.of("transaction", "revisioned", "timespan").get(random.nextInt(3)));
    StringBuilder history = new StringBuilder();
    try (Workspace migrated = TestDatabases.fresh();
        Workspace fresh = TestDatabases.fresh()) {
      migrated.script("source", SOURCE);
      fresh.script("source", SOURCE);
      Compilation model = null;
      for (int release = 0; release < 4; release++) {
        IntStream.range(0, 5).forEach(edit -> draft.edit(random));
        String yaml = draft.yaml();
        history.append(yaml);
        model = Models.compile(yaml);
        assertThat(migrated.run(model, "--migrate").failures()).as("%s", history).isEmpty();
        assertThat(Models.rows(migrated, VERSIONS)).as("%s", history).containsExactly("[3, 2]");
        assertThat(Models.rows(migrated, "EXEC etl.Audit")).as("%s", history).isEmpty();
      }
      Models.load(fresh, model);
      assertThat(Models.rows(migrated, SCHEMA))
          .as("%s", history)
          .containsExactlyInAnyOrderElementsOf(Models.rows(fresh, SCHEMA));
      for (Part part : draft.tables.get(1)) {
        String values = "SELECT " + part.name + " FROM dw.FactF ORDER BY Id";
        assertThat(Models.rows(migrated, values))
            .as("%s", history)
            .isEqualTo(Models.rows(fresh, values));
      }
    }
  }
}
