package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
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

/** Values for {@code load/extract.ftl} and the feeds: how a table's rows are read and landed. */
public final class Extract {
  private final Shape shape;
  private final Source source;
  private final Source.Changes changes;
  private final Landing landing;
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

  private Extract(Shape shape, Landing landing, boolean isWhole) {
    this.shape = shape;
    this.source = shape.source;
    this.changes = isWhole ? Source.Changes.SNAPSHOT : source.changes();
    this.landing = landing;
    this.isWhole = isWhole;
  }

  static Extract of(Shape shape) {
    List<Landing.Envelope> envelope = new ArrayList<>(List.of(Landing.Envelope.OPERATION));
    Source source = shape.source;
    if (source.isOrdered()) {
      envelope.addAll(List.of(Landing.Envelope.SEQUENCE, Landing.Envelope.TIME));
    }
    if (source.changes() == Source.Changes.WATERMARK) {
      envelope.add(Landing.Envelope.STAMP);
    }
    if (source.isOrdered() && source.changes() == Source.Changes.CDC) {
      envelope.add(Landing.Envelope.IN_COPY);
    }
    Dialect dialect = shape.settings.dialect();
    boolean matchesBadKeys = source.isOrdered() || shape.quarantines();
    Landing landing =
        new Landing(
            "#Landed",
            shape.fields(),
            envelope,
            dialect,
            false,
            Field.names(shape.parent()),
            matchesBadKeys ? Field.names(shape.identity()) : List.of());
    return new Extract(shape, landing, false);
  }

  /** A read of some fields of every source row, whatever the feed. */
  static Extract whole(Shape shape, List<Field> fields) {
    List<Landing.Envelope> envelope = List.of(Landing.Envelope.OPERATION);
    return new Extract(
        shape, new Landing("#Landed", fields, envelope, shape.settings.dialect()), true);
  }

  public Target target() {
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
    return isDirect() ? landing : landing.inTransit("#Arrived");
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
      case WATERMARK ->
          variables.addAll(List.of(time, fromTime, new Variable("FromDay", "datetime2", false)));
      case TEMPORAL -> {
        variables.addAll(List.of(time, fromTime));
        variables.add(new Variable("PeriodStart", "nvarchar(258)", false));
        variables.add(new Variable("PeriodEnd", "nvarchar(258)", false));
      }
      case ROWVERSION, SEQUENCE, CHANGE_TRACKING -> {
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
  public String fromChangedKeys() {
    return arrival().fromChanged(readKey());
  }

  /** Whether a resync must land the rows outside {@code where}: it removes no others. */
  public boolean readsLeavers() {
    return source.where() != null && shape.table.rules().deletes() == LoadRules.Deletes.UNSTATED;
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
    return arrival().fields().stream()
        .filter(field -> arrival().exact().contains(field.name()))
        .map(
            field ->
                new Conversion(field, landing.dialect())
                    .compared(alias + "." + field.from(), !isDirect()))
        .toList();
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

  /** The comparison that lets a local table land only the keys that differ, where one can. */
  public @Nullable Differing differing() {
    boolean compares =
        !isWhole
            && !isIncremental()
            && isDirect()
            && source.table() != null
            && shape.effective == null
            && !shape.table.isAggregated();
    return compares ? new Differing(shape) : null;
  }
}
