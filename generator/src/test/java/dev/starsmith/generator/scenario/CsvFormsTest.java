package dev.starsmith.generator.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.engine.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CSV files as spreadsheets save them and people type them. */
class CsvFormsTest {
  @TempDir Path folder;

  private List<Object> read(String csv) throws IOException, SQLException, ScenarioFailure {
    try (Workspace database = TestDatabases.fresh()) {
      database.script("table", "CREATE TABLE src.T (Day date, Town nvarchar(9));");
      new CsvFile(Files.writeString(folder.resolve("rows.csv"), csv))
          .insertInto(database.session(), "src.T");
      return database.session().query("SELECT MONTH(Day), Town FROM src.T;").get(0).values();
    }
  }

  @Test
  void readsASeparatorLineAndSlashesAfterAYear() throws IOException, SQLException, ScenarioFailure {
    assertThat(read("sep=;\r\nDay;Town\r\n2024/03/04;Oslo\r\n")).containsExactly(3, "Oslo");
  }

  @Test
  void refusesASpaceAfterEachSeparator() {
    assertThatThrownBy(() -> read("Day, Town\n2024-03-04, Oslo\n"))
        .hasMessageContaining("remove the space after each separator");
  }
}
