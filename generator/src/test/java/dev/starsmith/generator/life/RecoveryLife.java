package dev.starsmith.generator.life;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.engine.ChangeCapture;
import dev.starsmith.generator.engine.Engine;
import dev.starsmith.generator.engine.Workspace;
import dev.starsmith.runner.RunResult;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Plays a {@link Life} with previews between its loads. Then it resyncs a range, rebuilds, undoes
 * all the way back, and erases a member.
 */
final class RecoveryLife {
  private static final String SECRET = "zq";
  private static final List<String> ANYTHING = List.of("resync", "allow-mass-delete");

  /**
   * The warehouse as it was before some runs, of which this is the number after which they came.
   */
  private record Moment(long lastRun, Contents contents) {}

  private final Workspace workspace;
  private final Stage stage;
  private final World world;
  private final Random random;
  private final boolean isRealTime;
  private final Deque<Moment> past = new ArrayDeque<>();

  private RecoveryLife(
      Workspace workspace, Stage stage, World world, Random random, boolean isRealTime) {
    this.isRealTime = isRealTime;
    this.workspace = workspace;
    this.stage = stage;
    this.world = world;
    this.random = random;
  }

  static Optional<Finding> play(Engine engine, long seed) throws SQLException {
    Life drawn = Life.draw(seed);
    Life life = new Life(drawn.design().with(Trait.KEEP_UNDO, "yes"), drawn.events());
    Set<String> feeds = new HashSet<>(Set.of(life.design().get(Trait.FEED)));
    for (Event event : life.events()) {
      if (event instanceof Event.Migrate migrate && migrate.trait() == Trait.FEED) {
        feeds.add(migrate.value());
      }
    }
    try (Workspace workspace = engine.newWorkspace()) {
      Stage stage = new Stage(workspace, life.design());
      try {
        World world = new World(stage, life.design(), feeds, new Twin(new ArrayList<>(), false));
        Random random = new Random(new SplittableRandom(~seed).nextLong());
        new RecoveryLife(
                workspace,
                stage,
                world,
                random,
                feeds.contains("cdc") || feeds.contains("temporal"))
            .play(life.events());
        return Optional.empty();
      } catch (Violation violation) {
        return Optional.of(stage.finding(violation));
      } catch (SQLException e) {
        return Optional.of(stage.finding(new Violation("Each statement runs", e.toString())));
      }
    }
  }

  private void play(List<Event> events) throws SQLException, Violation {
    for (Event event : events) {
      if (event instanceof Event.Load load) {
        load(load);
      } else if (event != Event.Mishap.LEAVE_MODEL) {
        event.happen(world);
        if (event == Event.Mishap.RETRY || event == Event.Mishap.EMPTY_FACT) {
          past.clear();
        }
      }
    }
    for (Event event : new Events(random).draw()) {
      if (event instanceof Event.Change || event instanceof Event.Delete) {
        event.happen(world);
      }
    }
    if (!world.design().isDimension() && !world.design().is(Trait.KIND, "periodic_snapshot")) {
      range();
    }
    rebuild();
    while (!past.isEmpty()) {
      undo(random.nextInt(3) == 0 && past.size() > 1 ? 2 : 1);
    }
    if (world.design().isDimension()) {
      erase();
    }
  }

  private void load(Event.Load load) throws SQLException, Violation {
    if (!world.isLoaded()) {
      stage.load(world.design(), "now", List.of("preview"));
    } else if (random.nextInt(3) == 0) {
      Contents before = Contents.of(stage, Contents.ALL);
      stage.load(
          world.design(),
          "now",
          random.nextBoolean() ? List.of("preview") : List.of("preview", "rebuild=T"));
      before.require("A preview changes nothing", Contents.of(stage, Contents.ALL));
    }
    long model = number("SELECT MAX(ManifestId) FROM etl.Manifest");
    remember();
    world.load(load.resync(), 0);
    if (model != number("SELECT MAX(ManifestId) FROM etl.Manifest")) {
      past.clear();
    }
  }

  private long number(String query) throws SQLException {
    return Long.parseLong(Objects.requireNonNullElse(stage.query(query).get(0).get(0), "0"));
  }

  private void remember() throws SQLException {
    past.push(
        new Moment(number("SELECT MAX(RunId) FROM etl.Run"), Contents.of(stage, Contents.LOADED)));
  }

  /** A run that can be undone. It may fail, as for a bad row. */
  private boolean run(List<String> flags) throws SQLException, Violation {
    remember();
    return succeeded(stage.load(world.design(), clock(), flags));
  }

  /** In a life with a clock of its own, a load at the real time would prune the journal. */
  private String clock() {
    return isRealTime ? "now" : world.time() + ":00";
  }

  private static boolean succeeded(RunResult result) throws Violation {
    if (result.causes().stream()
        .anyMatch(e -> !(e instanceof SQLException sql) || sql.getErrorCode() <= 50000)) {
      throw new Violation("Each failure is one of Starsmith's own", result.failures());
    }
    return result.exitCode() == 0;
  }

  /** Where the feed has lost its changes, only what depends on the position is not compared. */
  private void undo(int steps) throws SQLException, Violation {
    Moment moment = past.pop();
    for (int i = 1; i < steps; i++) {
      moment = past.pop();
    }
    // A run that failed before its load began has nothing to undo.
    long first = number("SELECT MIN(RunId) FROM etl.UndoState WHERE RunId > " + moment.lastRun());
    String pruned =
        """
        SELECT COUNT(*) FROM etl.LoadLog
        WHERE RunId > %s AND RunId < %s AND Kind = 'load' AND Status = 'succeeded'
          AND DATEADD(day, 7, Clock) < (SELECT MAX(Clock) FROM etl.LoadLog WHERE Kind = 'load')""";
    if (number(pruned.formatted(moment.lastRun(), first == 0 ? Integer.MAX_VALUE : first)) > 0) {
      past.clear();
      return;
    }
    Contents expected = moment.contents();
    try {
      if (first > 0) {
        stage.sql("EXEC etl.Undo " + first + ";");
      }
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("--skip-changes")) {
        throw e;
      }
      stage.sql("EXEC etl.Undo " + first + ", @SkipChanges = 1;");
      expected.tables().remove("etl.TableState");
    }
    expected.require("An undo gives every row back", Contents.of(stage, Contents.LOADED));
  }

  private List<String> live(String condition) throws SQLException {
    Stored stored = world.stored();
    return Contents.rows(
        stage, stored.select(stored.values(), stored.isLive() + " AND " + condition));
  }

  /** A source row with a key of its own can move into the range, and so leave a key outside it. */
  private void range() throws SQLException, Violation {
    String inside = "t.Code BETWEEN 1 AND 7";
    String outside = "SELECT * FROM dw.FactT AS t WHERE NOT " + inside;
    String position = "SELECT Source, MarkTime, MarkNumber, MarkLsn FROM etl.TableState";
    List<String> others = Contents.rows(stage, outside);
    List<String> was = Contents.rows(stage, position);
    boolean isRanged = run(List.of("resync", "allow-mass-delete", "only=T", "range=Code:1..7"));
    Contents.require("A range keeps the position", was, Contents.rows(stage, position));
    boolean mayMove = world.design().is(Trait.IDENTITY, "named");
    if (!mayMove) {
      Contents.require("A range touches nothing outside it", others, Contents.rows(stage, outside));
    }
    List<String> ranged = live(inside);
    undo(1);
    boolean waits = world.design().is(Trait.FEED, "cdc") && world.design().hasVersions();
    if (run(List.of("resync", "allow-mass-delete", "only=T")) && isRanged && !mayMove && !waits) {
      Contents.require("Inside a range is as after a resync", live(inside), ranged);
    }
  }

  private void rebuild() throws SQLException, Violation {
    if (world.design().hasReference()) {
      run(List.of("rebuild=Owner", "only=Owner"));
    }
    String rows =
        "SELECT t.Code, %s, t.Amount FROM %%s.%s AS t%s"
            .formatted(
                world.stored().name(),
                world.stored().table().substring("dw.".length()),
                world.design().isDimension() ? " WHERE t.TKey > 0 AND t.IsInferred = 0" : "");
    List<String> before = Contents.rows(stage, rows.formatted("dw"));
    if (!run(List.of("rebuild=T", "only=T", "allow-mass-delete"))) {
      Contents.require(
          "A rebuild that fails changes nothing",
          before,
          Contents.rows(stage, rows.formatted("dw")));
      return;
    }
    stage.expect("The audit is clean after a rebuild", "EXEC etl.Audit;", List.of());
    boolean keepsBadRows =
        world.design().isDated() && !world.knowledge.troubled(world.design()).isEmpty();
    if (!keepsBadRows
        && runOther(
            compile("schema=fresh", "control_schema=freshetl"),
            List.of("resync", "at=" + clock()))) {
      Contents.require(
          "A rebuild gives the rows of a new warehouse",
          Contents.rows(stage, rows.formatted("fresh")),
          Contents.rows(stage, rows.formatted("dw")));
    }
  }

  private Compilation compile(String... sets) {
    return Compiler.compile(Stage.input(ModelText.of(world.design())).with(List.of(sets)));
  }

  private boolean runOther(Compilation model, List<String> flags) throws SQLException, Violation {
    new ChangeCapture(workspace).catchUp();
    Stream<String> options = Stream.concat(Stream.of("migrate"), flags.stream());
    return succeeded(
        workspace.run(model, options.map(option -> "--" + option).toArray(String[]::new)));
  }

  private void erase() throws SQLException, Violation {
    String name = world.design().get(Trait.NAME_COLUMN);
    Compilation model = compile("dimensions.T.columns." + name + ".personal=true");
    runOther(model, ANYTHING);
    int code = random.nextInt(3);
    for (String change : List.of("", "", ", Amount = NULL")) {
      confide(code, change);
      runOther(model, List.of("allow-mass-delete"));
    }
    Contents before = Contents.of(stage, Contents.ALL);
    try {
      stage.sql("EXEC etl.Erase N'DimT', N'" + code + "';");
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("holds nothing")) {
        throw e;
      }
      before.requireNo("An erasure finds what there is", SECRET);
      return;
    }
    String rule = "An erasure leaves no trace";
    Contents.of(stage, Contents.ALL).requireNo(rule, SECRET);
    long last = number("SELECT MAX(RunId) FROM etl.Run");
    runOther(model, ANYTHING);
    confide(code, ", Amount = 1");
    runOther(model, List.of("allow-mass-delete"));
    stage.expect("The audit is clean after an erasure", "EXEC etl.Audit;", List.of());
    runOther(model, List.of("rebuild=T", "allow-mass-delete"));
    Contents.of(stage, Contents.ALL).requireNo(rule + " after more loads", SECRET);
    stage.sql(
        "EXEC etl.Undo %s, @SkipChanges = 1;"
            .formatted(number("SELECT MIN(RunId) FROM etl.Run WHERE RunId > " + last)));
    Contents.of(stage, Contents.ALL).requireNo(rule + " after an undo", SECRET);
  }

  private void confide(int code, String change) throws SQLException {
    stage.sql(
        "UPDATE src.S SET Name = '%s%s', Stamp = SYSUTCDATETIME(), Number += 1000%s WHERE TRY_CAST(Code AS int) = %s;"
            .formatted(SECRET, random.nextInt(100), change, code));
  }
}
