package dev.starsmith.runner.jdbc;

import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports a bad call without repeating an argument that may be a URL, a user or a password. */
public final class UsageErrors {

  private static final Pattern SECRET_OPTION = Pattern.compile("--(url|user|password)");

  /** A JDBC URL, a connection string, or USER:PASSWORD@HOST. A drive letter is no user. */
  private static final Pattern URL =
      Pattern.compile(
          "(?is)jdbc:|(password|pwd|secret|token)\\s*=|://.*@|^(--[a-z-]+=)?[^\\s/\\\\:]+:(?![/\\\\]).*@");

  /** T-SQL may well mention a password, so in these options only a URL at the start counts. */
  private static final Pattern SQL_OPTION = Pattern.compile("--(set|query)");

  private static final Pattern STARTS_WITH_URL =
      Pattern.compile("(?i)([\\w.-]+=)*(jdbc:|\\w+:\\S*@|\\S*[;?&](password|pwd)\\s*=)");

  private UsageErrors() {}

  /** Applies to the command and to the subcommands that it already has. */
  public static CommandLine install(CommandLine command) {
    return command
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(UsageErrors::report)
        .setExecutionStrategy(UsageErrors::execute);
  }

  /** A command would repeat a stray URL, as the name of a file or a table that it cannot find. */
  private static int execute(ParseResult parsed) {
    if (hasStrayUrl(parsed.originalArgs())) {
      List<CommandLine> commands = parsed.asCommandLineList();
      CommandLine called = commands.get(commands.size() - 1);
      throw new ParameterException(called, strayUrl(called));
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static boolean hasStrayUrl(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      String argument = args.get(i);
      boolean isJoined = argument.matches("(?s)--[a-z-]+=.*");
      String option = isJoined ? argument.split("=", 2)[0] : i > 0 ? args.get(i - 1) : "";
      boolean isStray =
          SQL_OPTION.matcher(option).matches()
              ? STARTS_WITH_URL.matcher(argument).lookingAt()
              : !SECRET_OPTION.matcher(option).matches() && looksLikeUrl(argument);
      if (isStray) {
        return true;
      }
    }
    return false;
  }

  private static String strayUrl(CommandLine command) {
    return command.getCommandSpec().findOption("--url") == null
        ? "An argument looks like a URL, and this command takes none."
        : "An argument looks like a URL. Put --url before the URL.";
  }

  /** Whether an argument is a connection string, wherever it was put. */
  public static boolean looksLikeUrl(String argument) {
    return URL.matcher(argument).find();
  }

  private static boolean hintsAtLogin(String argument) {
    return looksLikeUrl(argument) || SECRET_OPTION.matcher(argument).lookingAt();
  }

  private static int report(ParameterException error, String[] args) {
    CommandLine command = error.getCommandLine();
    PrintWriter err = command.getErr();
    err.println(message(error, args));
    UnmatchedArgumentException.printSuggestions(error, err);
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    err.flush();
    return CommandLine.ExitCode.USAGE;
  }

  private static String message(ParameterException error, String[] args) {
    boolean takesLogin = error.getCommandLine().getCommandSpec().findOption("--password") != null;
    if (!takesLogin && Stream.of(args).noneMatch(UsageErrors::hintsAtLogin)) {
      return String.valueOf(error.getMessage());
    }
    if (error instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String first = unmatched.getUnmatched().get(0);
      String name = first.split("=", 2)[0];
      if (name.matches("--[a-z-]+")) {
        return "Unknown option " + name + ".";
      } else if (first.matches("-[A-Za-z].*")) {
        return "Unknown option " + first.substring(0, 2) + ".";
      } else if (first.equals(args[0]) && !error.getCommandLine().getSubcommands().isEmpty()) {
        return "Unknown command '" + (looksLikeUrl(first) ? Secrets.HIDDEN : first) + "'.";
      }
      return "An argument belongs to no option. Put quotes around a value that holds a space.";
    }
    if (hasStrayUrl(List.of(args))) {
      return strayUrl(error.getCommandLine());
    }
    String message = String.valueOf(error.getMessage());
    for (int i = 0; i < args.length; i++) {
      String[] parts = args[i].split("=", 2);
      boolean secret =
          looksLikeUrl(args[i])
              || (i > 0 && SECRET_OPTION.matcher(args[i - 1]).matches())
              || (parts.length == 2 && SECRET_OPTION.matcher(parts[0]).matches());
      if (secret) {
        message = message.replace("'" + args[i] + "'", Secrets.HIDDEN);
        message = message.replace("'" + parts[parts.length - 1] + "'", Secrets.HIDDEN);
      }
    }
    return message;
  }
}
