package dev.starsmith.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderScriptsTest {

  @TempDir Path folder;

  @Test
  void acceptsAByteOrderMarkAndCrlf() throws Exception {
    Files.writeString(folder.resolve("a.sql"), "\uFEFFSELECT N'é'\r\nGO\r\n");
    String text = "SELECT N'é'\nGO\n";
    assertThat(new FolderScripts(folder).read(Script.of("a.sql", text))).isEqualTo(text);
  }

  @Test
  void checksEveryFileOfAMigration() throws Exception {
    Path migration = Files.createDirectories(folder.resolve("migrations/m"));
    Scripts scripts = new FolderScripts(folder);
    assertThatThrownBy(() -> scripts.migration("migrations/m", List.of(), List.of()))
        .hasMessageContaining("starsmith migrate");

    Files.writeString(migration.resolve("upgrade.sql"), "U");
    Files.writeString(migration.resolve("fill in.sql"), "F");
    Files.writeString(migration.resolve("unlisted.sql"), "X");
    Files.writeString(
        migration.resolve("SHA256SUMS"),
        Script.checksum("U") + "  upgrade.sql\r\n" + Script.checksum("F") + " *fill in.sql\r\n");
    assertThat(scripts.migration("migrations/m", List.of(), List.of()))
        .isEqualTo(Map.of("migrations/m/upgrade.sql", "U", "migrations/m/fill in.sql", "F"));

    Files.writeString(migration.resolve("fill in.sql"), "G");
    assertThatThrownBy(() -> scripts.migration("migrations/m", List.of(), List.of()))
        .hasMessageContaining("fill in.sql has changed");
  }

  @Test
  void readsNothingOutsideTheFolder() throws Exception {
    Files.writeString(folder.resolve("outside.sql"), "X");
    Scripts scripts = new FolderScripts(Files.createDirectory(folder.resolve("output")));
    assertThatThrownBy(() -> scripts.find("../outside.sql"))
        .hasMessageContaining("outside the output folder");
  }
}
