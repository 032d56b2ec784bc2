package dev.starsmith.generator.cli;

import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.importer.Draft;
import dev.starsmith.generator.importer.ImportException;
import dev.starsmith.generator.importer.LiveCatalog;
import dev.starsmith.generator.importer.ScriptCatalog;
import dev.starsmith.generator.importer.SourceTable;
import dev.starsmith.generator.lock.LockText;
import dev.starsmith.generator.model.LoadRules.Deletes;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.runner.jdbc.ConnectionOptions;
import dev.starsmith.runner.jdbc.Endpoint;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    sortOptions = false,
    description = "Drafts a model from a database, or from CREATE TABLE scripts.")
final class ImportCommand implements Callable<Integer> {
  enum FactDeletes {
    REMOVE,
    KEEP
  }

  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "SCRIPT", description = "T-SQL files, or folders of them.")
  private List<Path> scripts = new ArrayList<>();

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "A new file for the draft, which gets a lock beside it (default: standard output).")
  private @Nullable Path out;

  @Option(
      names = "--warehouse",
      paramLabel = "NAME",
      description = "The warehouse's name (default: that of the --out file).")
  private @Nullable String warehouse;

  @Option(
      names = "--table",
      paramLabel = "PATTERN",
      description = "Takes only these tables, such as 'Sales.*'. May be repeated.")
  private List<String> tables = new ArrayList<>();

  @Option(names = "--fact", paramLabel = "PATTERN", description = "These tables are facts.")
  private List<String> facts = new ArrayList<>();

  @Option(names = "--dimension", paramLabel = "PATTERN", description = "These are dimensions.")
  private List<String> dimensions = new ArrayList<>();

  @Option(
      names = "--deletes",
      paramLabel = "remove|keep",
      description = "What a deleted source row does to a fact, where that must be decided.")
  private @Nullable FactDeletes deletes;

  @Option(
      names = "--adopt",
      description = "The tables are an existing warehouse: drafts the model that takes them over.")
  private boolean adopt;

  private Model.Engine engine = Model.Engine.SQLSERVER;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    try {
      Path lock = out == null ? null : ModelInput.lockOf(out);
      for (Path file : new @Nullable Path[] {out, lock}) {
        if (file != null && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
          throw new ImportException(
              file + " exists, and import never overwrites; choose another --out");
        }
      }
      Deletes stated = deletes == null ? null : Deletes.valueOf(deletes.name());
      Draft draft =
          Draft.of(catalog(), new Draft.Choices(name(), tables, facts, dimensions, stated, adopt));
      write(out, draft.yaml());
      if (lock != null && !adopt) {
        write(lock, LockText.of(new Lock(engine, "", draft.locked())));
      }
      err.printf(
          "Drafted %s dimension(s) and %s fact(s), with %s value(s) to decide.%n",
          draft.dimensions(), draft.facts(), draft.decisions());
      return 0;
    } catch (ImportException e) {
      err.println("error: " + e.getMessage());
      return 2;
    } catch (SQLException e) {
      err.println("error: " + ServerErrors.describe(e, Engine::locate));
      return 1;
    }
  }

  private List<SourceTable> catalog() throws SQLException {
    if (!scripts.isEmpty()) {
      if (connection.hasUrl()) {
        throw badCall("Give either scripts or --url.");
      }
      return ScriptCatalog.read(
          scripts, note -> spec.commandLine().getErr().println("note: " + note));
    }
    Endpoint source =
        connection
            .endpoint("the source", System.getenv())
            .orElseThrow(() -> badCall(ConnectionOptions.MISSING + " Or name scripts."));
    try (Session session = source.open()) {
      engine = session.isBabelfish() ? Model.Engine.BABELFISH : Model.Engine.SQLSERVER;
      List<SourceTable> found = LiveCatalog.read(session);
      if (found.isEmpty()) {
        throw new ImportException("the login sees no table; check databaseName in the URL");
      }
      return found;
    }
  }

  private String name() {
    if (warehouse != null) {
      return warehouse;
    }
    return out == null ? "warehouse" : ("" + out.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  private void write(@Nullable Path file, String yaml) {
    if (file == null) {
      spec.commandLine().getOut().append(yaml).flush();
      return;
    }
    try {
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(file, yaml, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw new ImportException("cannot write " + file + ": " + e);
    }
  }

  private ParameterException badCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
