package dev.starsmith.generator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.generator.read.Models;
import dev.starsmith.generator.scenario.TestDatabases;
import dev.starsmith.runner.RunResult;
import dev.starsmith.runner.jdbc.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that means something to T-SQL or to sqlcmd stays text, wherever a model puts it. */
class HostileTextTest {
  private static final String TEXT = "a]b 'c' */ /* $(x) -- ${y} é\nGO\n:r other\n  end\\\nlast\\";

  /** The backslash is joined to its line break, because T-SQL drops that pair from a literal. */
  private static final String LITERAL =
      "N'" + TEXT.replace("'", "''").replace("\\\n", "\\' + N'\n") + "'";

  private static String yaml(String text) {
    return new JsonPrimitive(text).toString();
  }

  private static String model(String name) {
    String column = new SqlName(name).toString();
    return """
        warehouse: NAME
        dimensions:
          NAME:
            description: TEXT
            source: {query: QUERY}
            key: NAME
            scd: 2
            bad_rows: quarantine
            names: {valid_from: SINCE}
            indexes: {NAME: NAME}
            hooks: {before: HOOK, after: HOOK}
            columns:
              NAME: {type: int, description: TEXT}
              Note: {type: nvarchar(99), scd: 6, unknown: TEXT}
        facts:
          Sale:
            kind: revisioned
            description: TEXT
            source: {table: src.Rows, where: WHERE}
            grain: Id
            deletes: remove
            foreign_keys: true
            columns:
              Id: int
              Note: {type: nvarchar(99), from: VALUE}
            references:
              NAME: {from: Id, column: Member, description: TEXT}
        """
        .replace("NAME", yaml(name))
        .replace("SINCE", yaml("Since " + name))
        .replace("TEXT", yaml(TEXT))
        .replace(
            "QUERY",
            yaml("SELECT Id AS " + column + ", " + LITERAL + " AS Note FROM src.Rows -- $(x)"))
        .replace("HOOK", yaml("INSERT INTO src.Calls (Note) VALUES (" + LITERAL + ") /*\nGO\n*/"))
        .replace("WHERE", yaml(LITERAL + " <> N'' -- it's\\"))
        .replace("VALUE}", yaml(LITERAL) + "}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Plain", "a]b 'c' */ /* $(x) -- GO ${y} \\"})
  void staysTextWhenDeployedAndLoaded(String written) throws SQLException {
    try (Workspace database = TestDatabases.fresh()) {
      // Babelfish takes no bracket in a name, and its IDENTITY_INSERT needs a tamer table name.
      boolean isBabelfish = database.kind() == Engine.Kind.BABELFISH;
      String name = isBabelfish ? written.replace("]", "") : written;
      ObjectName table = ObjectName.of("dw", isBabelfish ? "DimPlain" : "Dim" + name);
      List<String> sets = new ArrayList<>(TestDatabases.sets());
      sets.add("dimensions." + name + ".table=" + table);
      Compilation compilation = Models.compile(model(name), sets.toArray(String[]::new));
      database.script(
          "source",
          "CREATE TABLE src.Rows (Id int); CREATE TABLE src.Calls (Note nvarchar(99));\nGO\n"
              + "INSERT INTO src.Rows VALUES (1);");
      RunResult result = database.run(compilation);
      assertThat(result.exitCode()).as("%s", result).isZero();

      List<Row> notes =
          database
              .session()
              .query(
                  "SELECT Note FROM "
                      + table
                      + " UNION ALL SELECT Note FROM dw.FactSale UNION ALL SELECT Note FROM src.Calls;");
      assertThat(notes).hasSize(5).extracting(row -> row.text(0)).containsOnly(TEXT);
      assertThat(compilation.files().get("deploy.sql")).doesNotContain("$(x)", "\n:r other");
    }
  }
}
