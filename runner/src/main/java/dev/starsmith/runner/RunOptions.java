package dev.starsmith.runner;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What a run does, for {@code starsmith run} and for every generated runner. */
public final class RunOptions {

  @Option(names = "--only", paramLabel = "TABLE", description = "Load only this table. Repeatable.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = Clock.class,
      description = "The run's clock, in UTC unless it has an offset. Default: now.")
  @Nullable LocalDateTime at;

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description = "The model's environment, which names the source databases.")
  @Nullable String environment;

  @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
  boolean dryRun;

  @Option(names = "--preview", description = "Run the loads, show what they change, and roll back.")
  boolean preview;

  @Option(
      names = "--range",
      paramLabel = "COLUMN:FROM..TO",
      description = "With --resync and one --only: touch nothing outside this range.")
  @Nullable String range;

  @Option(names = "--migrate", description = "Upgrade a warehouse that has another model.")
  boolean migrate;

  @Option(
      names = "--restate",
      paramLabel = "TABLE.COLUMN",
      description = "With --migrate: this column's new `from` is a correction. Repeatable.")
  List<String> restate = new ArrayList<>();

  @Option(names = "--resync", description = "Reconcile each table with a full read of its source.")
  boolean resync;

  @Option(
      names = "--rebuild",
      paramLabel = "TABLE",
      description =
          "Build this table from what its source holds now, and forget the rest. Repeatable.")
  List<String> rebuild = new ArrayList<>();

  @Option(
      names = "--accept",
      paramLabel = "CHECK",
      description = "Load although this check fails. Repeatable.")
  List<String> accept = new ArrayList<>();

  @Option(names = "--allow-mass-delete", description = "Let a load delete most of a table.")
  boolean allowMassDelete;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = Count.class,
      description = "Stop a table or a deployment that takes longer. Default: no limit.")
  int timeout;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      converter = Count.class,
      description = "How long to wait for another run to end. Default: 30.")
  int wait = 30;

  @Option(
      names = "--retries",
      paramLabel = "N",
      converter = Count.class,
      description = "Further tries after a deadlock or a lost connection. Default: 3.")
  int retries = 3;

  @Option(
      names = "--retry-wait",
      paramLabel = "SECONDS",
      converter = Count.class,
      description = "The first pause for a server that is away. It grows to 60. Default: 5.")
  int retryWait = 5;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = Positive.class,
      description = "How many tables load at once. Default: 1.")
  int threads = 1;

  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  /** The options of a command line; a bad one raises {@link CommandLine.ParameterException}. */
  public static RunOptions parse(String... args) {
    return CommandLine.populateCommand(new RunOptions(), args);
  }

  /** The accepted checks as the warehouse takes them. */
  @Nullable String accepted() {
    return accept.isEmpty() ? null : String.join(",", accept);
  }

  /** A rebuild changes the tables that point at its own, so nothing may load beside it. */
  int loadsAtOnce() {
    return rebuild.isEmpty() ? threads : 1;
  }

  public boolean dryRun() {
    return dryRun;
  }

  public boolean json() {
    return json;
  }

  static final class Clock implements ITypeConverter<@Nullable LocalDateTime> {
    @Override
    public @Nullable LocalDateTime convert(String value) {
      String text = value.strip().toUpperCase(Locale.ROOT).replaceFirst(" ", "T").replace(" ", "");
      if (text.equals("NOW")) {
        return null;
      }
      try {
        LocalDateTime time = parse(text);
        if (time.getYear() < 1 || time.getYear() > 9999) {
          throw new TypeConversionException("the year must be between 1 and 9999");
        }
        return time.withNano(time.getNano() / 100 * 100);
      } catch (DateTimeParseException e) {
        throw new TypeConversionException(
            "write a time as 2024-03-31, 2024-03-31T22:00:00, 2024-03-31T22:00:00+02:00 or now");
      }
    }

    private static LocalDateTime parse(String text) {
      if (!text.contains("T")) {
        return LocalDate.parse(text).atStartOfDay();
      } else if (text.matches(".*T.*[Z+-].*")) {
        return OffsetDateTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
      }
      return LocalDateTime.parse(text);
    }
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String value) {
      return whole(value, 0);
    }
  }

  static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String value) {
      return whole(value, 1);
    }
  }

  private static int whole(String value, int least) {
    if (!value.matches("\\d{1,6}") || Integer.parseInt(value) < least) {
      throw new TypeConversionException("write a whole number from " + least + " to 999999");
    }
    return Integer.parseInt(value);
  }
}
