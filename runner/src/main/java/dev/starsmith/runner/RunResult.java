package dev.starsmith.runner;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run did.
 *
 * @param exitCode 0 done, 1 something failed, 2 a bad call
 * @param scripts the deployment and upgrade scripts that ran, or that a dry run would run
 * @param clock the run's clock, once it has begun
 * @param error what stopped the run as a whole
 */
public record RunResult(
    String warehouse,
    int exitCode,
    boolean dryRun,
    boolean preview,
    List<String> scripts,
    @Nullable LocalDateTime clock,
    List<TableResult> tables,
    @Nullable String error,
    @Nullable Exception cause) {

  /** A run that never reached the server. */
  public static RunResult refused(String warehouse, int exitCode, String error) {
    return new RunResult(
        warehouse, exitCode, false, false, List.of(), null, List.of(), error, null);
  }

  public long count(TableResult.Status status) {
    return tables.stream().filter(table -> table.status() == status).count();
  }

  /** Every failure message, one to a line, each after the name of its table. */
  public String failures() {
    Stream<String> ofTables =
        tables.stream()
            .filter(table -> table.status() == TableResult.Status.FAILED)
            .map(table -> table.load().table() + ": " + table.message());
    return Stream.concat(Stream.ofNullable(error), ofTables).collect(Collectors.joining("\n"));
  }

  /** The exceptions behind {@link #failures}. */
  public List<Exception> causes() {
    return Stream.concat(Stream.ofNullable(cause), tables.stream().map(TableResult::cause))
        .filter(Objects::nonNull)
        .toList();
  }
}
