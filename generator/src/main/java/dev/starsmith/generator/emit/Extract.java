package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code load/feed/extract.ftl} and the feeds: how a table's rows are read and landed.
 */
public final class Extract {
  private final ShapeSql shape;
  private final Source source;
  private final Source.Changes changes;
  private final Landing landing;
  private final Landing arrival;
  private final Screen screen;
  private final boolean isWhole;

  /** A variable that the feed's steps share. A stored one is part of the read position. */
  public record Variable(String name, String type, boolean isStored) {}

  /**
   * A source table whose changes are followed.
   *
   * @param names the names that the model may read from it, as literals
   * @param imageNames those of them whose values are taken from the feed
   * @param suffix sets its variables apart from those of other tracked tables
   */
  public record Followed(
      ObjectName table,
      String names,
      String imageNames,
      String suffix,
      Source.@Nullable Track track) {}

  private Extract(ShapeSql shape, List<Field> fields, boolean isWhole) {
    this.shape = shape;
    this.source = shape.source;
    this.changes = isWhole ? Source.Changes.SNAPSHOT : source.changes();
    this.isWhole = isWhole;
    this.screen = new Screen(shape, this);
    List<Landing.Envelope> envelope = new ArrayList<>();
    if (!isWhole && (screen.landsDeletes() || !shape.sourceKey.isEmpty())) {
      envelope.add(Landing.Envelope.OPERATION);
    }
    if (screen.isOrdered()) {
      envelope.addAll(List.of(Landing.Envelope.SEQUENCE, Landing.Envelope.TIME));
    }
    if (screen.isCaptured()) {
      envelope.add(Landing.Envelope.IN_COPY);
    }
    List<Conversion> conversions = fields.stream().map(shape::conversion).toList();
    boolean mayFail =
        shape.identity().stream()
            .map(shape::conversion)
            .anyMatch(
                each ->
                    each.mayFail() || Objects.requireNonNull(each.pair().origin()).isNullable());
    boolean hasBadKeys =
        !isWhole
            && (screen.isOrdered() || shape.quarantines())
            && (mayFail || screen.carriesRejects());
    this.landing =
        new Landing(
            "#Landed",
            conversions,
            envelope,
            hasBadKeys ? Field.names(shape.identity()) : List.of(),
            shape.settings.dialect(),
            false);
    this.arrival = isDirect() ? landing : landing.inTransit("#Arrived");
  }

  static Extract of(ShapeSql shape) {
    return new Extract(
        shape,
        Stream.concat(shape.fields().stream(), Stream.ofNullable(shape.stamp())).toList(),
        false);
  }

  /** A read of some fields of every source row, whatever the feed. */
  static Extract whole(ShapeSql shape, List<Field> fields) {
    return new Extract(shape, fields, true);
  }

  public Screen screen() {
    return screen;
  }

  /** What is left to convert once the rows have come from another database. */
  public Landing arrived() {
    return landing.arrived();
  }

  /** Whether a load reads by one scan of the source, with or without a condition. */
  public boolean isScanned() {
    return changes == Source.Changes.SNAPSHOT || !source.showsDeletes();
  }

  public TableSql target() {
    return shape.target;
  }

  public Source source() {
    return source;
  }

  public Landing landing() {
    return landing;
  }

  /** Where the source's SELECT puts its rows. */
  public Landing arrival() {
    return arrival;
  }

  /** The name of the feed's template. */
  public String feed() {
    return Keywords.of(changes).replace('_', '-');
  }

  public boolean isIncremental() {
    return changes != Source.Changes.SNAPSHOT;
  }

  public boolean isRemote() {
    return source.isRemote();
  }

  public @Nullable SqlName database() {
    SourceSystem system = source.system();
    return system == null || system.database() == null ? null : new SqlName(system.database());
  }

  /** Whether the load's own statements can read the source, by three-part names if need be. */
  public boolean isDirect() {
    if (isApart()) {
      return false;
    }
    if (isRemote() || database() == null) {
      return !isRemote();
    }
    boolean needsItsDatabase =
        switch (changes) {
          case ROWVERSION, CHANGE_TRACKING, TEMPORAL -> true;
          case SNAPSHOT, WATERMARK, SEQUENCE, CDC -> source.query() != null;
        };
    return !needsItsDatabase && shape.table.expressions().noneMatch(UserSql::namesObjects);
  }

  /** Whether the dialect can read the source only in a batch of its own. */
  public boolean isApart() {
    Stream<UserSql> sql =
        Stream.concat(shape.table.expressions(), Stream.ofNullable(source.query()));
    return !isRemote() && shape.settings.dialect().readsApart(database(), sql);
  }

  /** Whether a statement is put together at run time, or runs in another database. */
  public boolean isDynamic() {
    return (database() != null && !isDirect())
        || isApart()
        || changes == Source.Changes.TEMPORAL
        || changes == Source.Changes.CHANGE_TRACKING
        || (changes == Source.Changes.CDC && !isWrapped());
  }

  /** Whether this is a backfill's read, and not a load's. */
  public boolean isWhole() {
    return isWhole;
  }

  public List<ObjectName> tablesRead() {
    return Stream.concat(
            Stream.ofNullable(source.table()), source.tracks().stream().map(Source.Track::table))
        .toList();
  }

  /** What goes before the schema of a source object. */
  public String prefix() {
    return database() == null ? "" : database() + ".";
  }

  /** The source for a person to read. */
  public String description() {
    SourceSystem system = source.system();
    return (source.table() == null ? "a query" : source.table().plain())
        + (system == null ? "" : " in " + system.name());
  }

  /** What a stored position belongs to, as a literal. */
  public String identity() {
    SourceSystem system = source.system();
    String place =
        isRemote() && system != null
            ? "remote " + system.name()
            : "" + Objects.requireNonNullElse(database(), "local");
    Stream<Object> what =
        Stream.concat(
            Stream.of(Keywords.of(changes), source.changeColumn(), place, source.table()),
            source.tracks().stream().map(Source.Track::table));
    return SqlText.literal(
        SqlName.fold(
            what.filter(Objects::nonNull).map(Object::toString).collect(Collectors.joining(" "))));
  }

  /** A source in another database can be restored without the warehouse. */
  public boolean watchesRestores() {
    return isIncremental()
        && (isRemote() || database() != null)
        && shape.settings.dialect().hasRecoveryForks();
  }

  public List<Variable> variables() {
    List<Variable> variables = new ArrayList<>();
    if (!isIncremental()) {
      return variables;
    }
    Variable time = new Variable("MarkTime", "datetime2", true);
    Variable fromTime = new Variable("FromTime", "datetime2", false);
    switch (changes) {
      case WATERMARK -> variables.addAll(List.of(time, fromTime));
      case TEMPORAL -> {
        variables.addAll(List.of(time, fromTime));
        variables.add(new Variable("PeriodStart", "nvarchar(258)", false));
        variables.add(new Variable("PeriodEnd", "nvarchar(258)", false));
      }
      case SEQUENCE ->
          variables.addAll(
              List.of(
                  new Variable("MarkNumber", "bigint", true),
                  new Variable("FromNumber", "bigint", false)));
      case ROWVERSION, CHANGE_TRACKING -> {
        variables.add(new Variable("MarkNumber", "bigint", true));
        variables.add(new Variable("ToNumber", "bigint", false));
        if (changes == Source.Changes.CHANGE_TRACKING) {
          variables.add(new Variable("FeedState", "nvarchar(4000)", true));
        }
      }
      case CDC -> {
        variables.addAll(List.of(new Variable("MarkLsn", "binary(10)", true), time));
        variables.add(new Variable("CopiedUntil", "datetime2", true));
        Stream.of("FromLsn", "ToLsn", "MinLsn")
            .forEach(name -> variables.add(new Variable(name, "binary(10)", false)));
        if (watchesOffset()) {
          variables.add(new Variable("FeedState", "nvarchar(4000)", true));
        }
        if (watchesTurn()) {
          variables.add(new Variable("TurnLsn", "binary(10)", false));
        }
        if (checksDeletes()) {
          variables.add(new Variable("KeyMayRepeat", "bit", false));
        }
        for (Followed each : followed()) {
          variables.add(new Variable("Instance" + each.suffix(), "nvarchar(128)", false));
        }
      }
      case SNAPSHOT -> throw new IllegalStateException("a snapshot has no position");
    }
    if (watchesRestores()) {
      variables.add(new Variable("Fork", "uniqueidentifier", true));
    }
    return variables;
  }

  public List<Variable> position() {
    return variables().stream().filter(Variable::isStored).toList();
  }

  public List<Followed> followed() {
    Stream<UserSql> fields = landing.fields().stream().map(field -> new UserSql(field.from()));
    List<UserSql> read =
        Stream.concat(fields, Stream.of(source.where(), source.query()).filter(Objects::nonNull))
            .toList();
    if (source.table() != null) {
      String names = names(read.stream());
      return List.of(new Followed(source.table(), names, names, "", null));
    }
    List<Followed> followed = new ArrayList<>();
    for (Source.Track track : source.tracks()) {
      List<UserSql> keys =
          Stream.concat(
                  track.columns().stream().map(column -> UserSql.column(column.text())),
                  Stream.ofNullable(track.keys()))
              .toList();
      // CDC records no update that touches only columns which it does not capture.
      String names = names(Stream.concat(keys.stream(), read.stream()));
      String suffix = "" + (followed.size() + 1);
      followed.add(new Followed(track.table(), names, names(keys.stream()), suffix, track));
    }
    return followed;
  }

  private static String names(Stream<UserSql> read) {
    return Projection.list(
        read.flatMap(sql -> sql.names().stream()).distinct().map(SqlText::literal).toList());
  }

  /** The names by which CDC's image of an old row is filtered and keyed, as literals. */
  public String imageNames() {
    Stream<UserSql> key = shape.identity().stream().map(field -> new UserSql(field.from()));
    return names(Stream.concat(key, Stream.ofNullable(source.where())));
  }

  /** The source columns by which changed rows are read again. */
  public List<SqlName> readKey() {
    if (!source.key().isEmpty()) {
      return source.key().stream().map(Source.KeyColumn::name).toList();
    }
    return shape.table.keyColumns().stream()
        .map(column -> Objects.requireNonNull(column.source().asColumn()))
        .toList();
  }

  /** The select list of rows that are read again by their keys. */
  public Projection fromChangedKeys() {
    return arrival().fromChanged(readKey());
  }

  /** Whether a resync must land the rows outside {@code where}: it removes no others. */
  public boolean readsLeavers() {
    return !isWhole
        && source.where() != null
        && shape.table.rules().deletes() == LoadRules.Deletes.UNSTATED;
  }

  /** Whether a resync first reads the changes that the feed still holds. */
  public boolean drains() {
    return changes == Source.Changes.CDC && source.isOrdered();
  }

  /** Whether commit times start versions, and no zone is given that would convert them. */
  public boolean watchesOffset() {
    return drains() && shape.appliesInOrder() && source.serverTimeZone() == null;
  }

  /** Whether commit times start versions, in a zone whose clocks may go back. */
  public boolean watchesTurn() {
    return drains() && shape.appliesInOrder() && source.serverTimeZone() != null;
  }

  /** The keys that are read again before a delete or a duplicate is believed, if any can be. */
  public @Nullable SecondRead secondRead() {
    SecondRead read = new SecondRead(shape, this);
    return isWhole || !read.isNeeded() ? null : read;
  }

  /** Whether a captured delete must be checked against other source rows with the same key. */
  public boolean checksDeletes() {
    return changes == Source.Changes.CDC && source.isOrdered() && !shape.keepsDeleted();
  }

  public boolean keepsDeleted() {
    return shape.keepsDeleted();
  }

  /** What tells one source row from another. */
  public Key rowKey() {
    return new Key(shape.identity(), shape.settings.dialect());
  }

  /** The parent whose rows are replaced together, as converted, in a source row of some name. */
  public List<String> parentOf(String alias) {
    return isWhole
        ? List.of()
        : shape.parent().stream().map(field -> matched(field, alias + "." + field.from())).toList();
  }

  /** The terms by which CDC images of one row are told apart from those of another. */
  public String imageKey(String alias) {
    return shape.identity().stream()
        .map(
            field ->
                field.type().isText()
                    ? Expressions.cast(field.of(alias), field.type().roomy()) + Expressions.EXACTLY
                    : field.of(alias))
        .collect(Collectors.joining(", "));
  }

  /** Whether the load reads CDC through the wrapper functions in the warehouse. */
  public boolean isWrapped() {
    return changes == Source.Changes.CDC && source.table() != null && isDirect();
  }

  public ObjectName wrapper(String prefix) {
    return shape.settings.serving(prefix, shape.table);
  }

  public boolean keepsHistory() {
    return shape.appliesInOrder() || shape.effective != null;
  }

  /** The name of the source's system, which also names its set-up script. */
  public String systemName() {
    return source.system() == null ? "local" : source.system().name();
  }

  /** A CDC commit time, which is the source server's local time, in UTC. */
  public String commitToUtc(String local, String lsn) {
    String time = Expressions.cast(local, SqlType.DATETIME2);
    String zone = source.serverTimeZone();
    if (zone == null) {
      return "DATEADD(minute, -DATEPART(tzoffset, SYSDATETIMEOFFSET()), " + time + ")";
    }
    String offset = "DATEPART(tzoffset, %s" + Expressions.zone(zone) + ")";
    String usual = offset.formatted(time);
    return "DATEADD(minute, -%s, %s)"
        .formatted(
            watchesTurn()
                ? "CASE WHEN %s >= @TurnLsn THEN %s\n                      ELSE %s END"
                    .formatted(lsn, offset.formatted("DATEADD(hour, 1, " + time + ")"), usual)
                : usual,
            time);
  }

  public long lookbackSeconds() {
    return Math.max(1, source.lookback().toSeconds());
  }

  public String localClock() {
    return Expressions.localClock(source.timeZone());
  }

  /**
   * What the lock says of the watermark: {@code date}, {@code text} or {@code time}. Empty without
   * one.
   */
  public String stampType() {
    Conversion.Pair stamp = landing.conversion(Field.STAMP).pair();
    if (stamp.origin() == null) {
      return "";
    }
    return stamp.parses() ? "text" : SqlType.DATE.equals(stamp.from()) ? "date" : "time";
  }

  /** What the check before the read found, and the read needs to know. */
  public List<Variable> findings() {
    List<Variable> findings = new ArrayList<>();
    if (landing.guesses()) {
      findings.add(new Variable("Fits", "bit", false));
    }
    if (changes == Source.Changes.WATERMARK && stampType().isEmpty()) {
      findings.add(new Variable("StampType", "varchar(20)", false));
    }
    return findings;
  }

  /** The variables that a batch in the source's database sees. */
  public List<Variable> shared() {
    List<Variable> shared = new ArrayList<>(findings());
    if (secondRead() != null) {
      shared.add(new Variable("Pass", "int", false));
    }
    if (isIncremental()) {
      shared.addAll(
          List.of(new Variable("IsFull", "bit", false), new Variable("Resync", "bit", false)));
    }
    shared.addAll(variables());
    return shared;
  }

  /** The columns of {@code #Position}, which travels to a remote source and back. */
  public List<Variable> sent() {
    return Stream.concat(findings().stream(), position().stream()).toList();
  }

  /**
   * A source value as it would be compared with the landed ones. Elsewhere, text matches
   * generously.
   */
  String matched(Field field, String raw) {
    boolean isUnknown =
        !isDirect()
            && field.type().isText()
            && field.collation() == null
            && !shape.facts.sharesCollation(field);
    return arrival.conversion(field.name()).matched(raw)
        + (isUnknown ? " COLLATE Latin1_General_CI_AI" : "");
  }

  public String startApart() {
    return ApartBatch.start(this);
  }
}
