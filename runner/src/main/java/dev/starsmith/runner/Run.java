package dev.starsmith.runner;

import dev.starsmith.runner.TableResult.Status;
import dev.starsmith.runner.jdbc.Cancellation;
import dev.starsmith.runner.jdbc.Literals;
import dev.starsmith.runner.jdbc.ServerErrors;
import dev.starsmith.runner.jdbc.Session;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a plan: verify the files, deploy or migrate if need be, then load. Use it once. */
public final class Run {

  static final String INTERRUPTED = "The run was interrupted.";

  private static final int CLEAN_UP_SECONDS = 60;
  private static final int BAD_ARGUMENT = 50021;

  private final Job job;
  private final Map<String, RemoteCopy> copies = new HashMap<>();
  private final List<String> scriptsRun = new ArrayList<>();
  private final List<TableResult> tables = new ArrayList<>();
  private @Nullable LocalDateTime clock;

  public Run(Plan plan, Scripts scripts, Servers servers, RunOptions options, Reporter reporter) {
    job = new Job(plan, scripts, servers, options, reporter, new Cancellation());
  }

  /** Runs to the end. Every failure is in the result. */
  public RunResult execute() {
    RunResult result = attempt();
    job.reporter().finished(result);
    return result;
  }

  /** As {@link #execute}, and on Ctrl-C the JVM stays until the run has stopped cleanly. */
  public RunResult executeUntilInterrupted() {
    CountDownLatch ended = new CountDownLatch(1);
    Thread hook = new Thread(() -> cancelAndAwait(ended), "starsmith-interrupt");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      return execute();
    } finally {
      ended.countDown();
    }
  }

  /** Stops the running statements, logs their tables as failed and skips the rest. */
  public void cancel() {
    job.cancellation().cancel(INTERRUPTED);
  }

  private void cancelAndAwait(CountDownLatch ended) {
    cancel();
    try {
      if (!ended.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
        job.reporter().note("The server does not answer. The next run will close the log rows.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private RunResult attempt() {
    List<Load> loads;
    try {
      loads = Selection.of(job.plan().loads(), job.options());
    } catch (RunException e) {
      return result(2, e.getMessage(), e);
    }
    try {
      run(loads);
    } catch (RunException e) {
      return result(1, e.getMessage(), e);
    } catch (SQLException e) {
      return result(
          e.getErrorCode() == BAD_ARGUMENT ? 2 : 1,
          ServerErrors.describe(e, job.servers().locator()),
          e);
    }
    boolean complete =
        tables.stream().allMatch(t -> t.status() == Status.SUCCEEDED || job.options().dryRun);
    return result(complete ? 0 : 1, null, null);
  }

  private void run(List<Load> loads) throws SQLException, RunException {
    SqlFile deploy = SqlFile.read(job.scripts(), job.plan().deploy());
    for (Load load : job.plan().loads()) {
      if (load.transfer() != null) {
        copies.put(load.table(), RemoteCopy.read(job.scripts(), load.transfer()));
      }
    }
    try (Session session = job.connect()) {
      boolean existed = new Deployer(job, session, deploy, scriptsRun).bringUpToDate();
      if (job.options().dryRun) {
        announce(loads, existed ? backfills(session, loads) : Map.of());
        if (scriptsRun.isEmpty()) {
          announceRebuilds(session, loads);
        }
        return;
      }
      job.control().requireOptions(session, job.options(), loads);
      try (Coordinator coordinator = new Coordinator(job, session)) {
        clock = coordinator.ticket().clock();
        String verb = job.options().preview ? "Previewing " : "Loading ";
        job.reporter()
            .note(verb + job.plan().warehouse() + " at " + Literals.plain(clock) + " UTC");
        if (job.options().preview) {
          tables.addAll(new Preview(job, session, coordinator.ticket(), copies).run(loads));
        } else {
          load(loads, coordinator, backfills(session, loads));
        }
      }
    }
  }

  private Map<String, List<Backfill>> backfills(Session session, List<Load> loads)
      throws SQLException, RunException {
    return Backfill.pending(
            job, session, loads.stream().map(Load::table).collect(Collectors.toSet()))
        .stream()
        .collect(Collectors.groupingBy(Backfill::table));
  }

  private void load(
      List<Load> loads, Coordinator coordinator, Map<String, List<Backfill>> backfills) {
    Scheduler scheduler =
        new Scheduler(
            job.options().loadsAtOnce(),
            load ->
                new TableLoader(
                        job,
                        coordinator,
                        load,
                        copies.get(load.table()),
                        backfills.getOrDefault(load.table(), List.of()))
                    .run(),
            job.cancellation()::isCancelled,
            job.reporter()::table);
    tables.addAll(scheduler.run(loads));
  }

  private void announce(List<Load> loads, Map<String, List<Backfill>> backfills) {
    for (Load load : loads) {
      StringBuilder steps = new StringBuilder("would ");
      for (Backfill backfill : backfills.getOrDefault(load.table(), List.of())) {
        steps.append("run ").append(backfill.script().path()).append(", then ");
      }
      if (load.transfer() != null) {
        steps.append("copy from ").append(load.transfer().system()).append(", then ");
      }
      String verb = job.options().resync ? "resync" : "load";
      steps
          .append(Selection.isRebuilt(load, job) ? "rebuild" : verb)
          .append(" by ")
          .append(load.procedure());
      TableResult planned = TableResult.untouched(load, Status.PLANNED, steps.toString());
      tables.add(planned);
      job.reporter().table(planned);
    }
  }

  private void announceRebuilds(Session session, List<Load> loads) throws SQLException {
    job.control().requireOptions(session, job.options(), loads);
    for (Load load : loads) {
      if (Selection.isRebuilt(load, job)) {
        job.reporter().note("Rebuilding " + load.table() + " would touch:");
        job.control().stakes(session, load).forEach(line -> job.reporter().note("  " + line));
      }
    }
  }

  private RunResult result(int exitCode, @Nullable String error, @Nullable Exception cause) {
    return new RunResult(
        job.plan().warehouse(),
        exitCode,
        job.options().dryRun,
        job.options().preview,
        List.copyOf(scriptsRun),
        clock,
        List.copyOf(tables),
        error,
        cause);
  }
}
