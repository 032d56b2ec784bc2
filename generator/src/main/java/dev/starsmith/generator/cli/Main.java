package dev.starsmith.generator.cli;

import dev.starsmith.generator.MigrationRefusedException;
import dev.starsmith.generator.ModelException;
import dev.starsmith.generator.render.TemplateFailure;
import dev.starsmith.runner.jdbc.UsageErrors;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code starsmith} command. Exit codes: 0 done, 1 a run or check failed, 2 bad input. */
@Command(
    name = "starsmith",
    version = "starsmith 0.1.0",
    description = "Compiles a star schema to T-SQL, and loads it.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(
        execute(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args));
  }

  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    Map<String, Supplier<Object>> commands = commands();
    // Building a command costs reflection and class loading, so build only the one that is called.
    if (args.length > 0 && commands.containsKey(args[0])) {
      commands.keySet().removeIf(name -> !name.equals(args[0]));
    }
    CommandLine line = new CommandLine(new Main());
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
    return UsageErrors.install(line)
        .setOut(out)
        .setErr(err)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, err))
        .execute(args);
  }

  static Map<String, Supplier<Object>> commands() {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("validate", ValidateCommand::new);
    commands.put("lock", LockCommand::new);
    commands.put("doctor", DoctorCommand::new);
    commands.put("generate", GenerateCommand::new);
    commands.put("migrate", MigrateCommand::new);
    commands.put("run", RunCommand::new);
    commands.put("test", TestCommand::new);
    commands.put("import", ImportCommand::new);
    commands.put("schema", SchemaCommand::new);
    commands.put("completion", CompletionCommand::new);
    commands.put("status", StatusCommand::new);
    commands.put("audit", AuditCommand::new);
    commands.put("history", HistoryCommand::new);
    commands.put("undo", UndoCommand::new);
    commands.put("erase", EraseCommand::new);
    commands.put("rejects", RejectsCommand::new);
    commands.put("retry", RetryCommand::new);
    commands.put("purge", PurgeCommand::new);
    commands.put("cancel-backfill", CancelBackfillCommand::new);
    return commands;
  }

  private static int report(Exception failure, PrintWriter err) throws Exception {
    if (failure instanceof UncheckedIOException || failure instanceof TemplateFailure) {
      err.println("error: " + failure.getMessage());
      return 2;
    }
    if (failure instanceof ModelException || failure instanceof MigrationRefusedException) {
      err.println(failure.getMessage());
      return failure instanceof ModelException ? 2 : 1;
    }
    throw failure;
  }
}
