package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.source.Feed;
import dev.starsmith.generator.plan.source.Snapshot;
import dev.starsmith.generator.plan.source.Transport;
import dev.starsmith.generator.plan.source.Variable;
import dev.starsmith.generator.schema.WorkColumns;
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
  private static final Variable SCHEDULED = Variable.local("Scheduled", "bit");

  private final ShapeSql shape;
  private final Source source;
  private final Feed feed;
  private final Transport transport;
  private final Landing landing;
  private final Landing arrival;
  private final Screen screen;
  private final boolean isWhole;

  private Extract(ShapeSql shape, List<Field> fields, boolean isWhole) {
    this.shape = shape;
    this.source = shape.source();
    this.feed = isWhole ? new Snapshot() : shape.feed();
    this.transport = Transport.of(shape.table(), source, feed, shape.settings().dialect());
    this.isWhole = isWhole;
    this.screen = new Screen(shape, this);
    List<Landing.Envelope> envelope = new ArrayList<>();
    if (!isWhole && (screen.landsDeletes() || !shape.reads().sourceKey().isEmpty())) {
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
        shape.reads().identity().stream()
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
            hasBadKeys ? Field.names(shape.reads().identity()) : List.of(),
            WorkColumns.free("_BadKey", shape.table()),
            shape.settings().dialect(),
            false);
    this.arrival = isDirect() ? landing : landing.inTransit("#Arrived");
  }

  static Extract of(ShapeSql shape) {
    return new Extract(
        shape,
        Stream.concat(
                shape.reads().fields().stream(),
                Stream.ofNullable(shape.reads().stamp(shape.feed())))
            .toList(),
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

  public TableSql target() {
    return shape.target();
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

  public Feed feed() {
    return feed;
  }

  public Tracking tracking() {
    return new Tracking(shape, this);
  }

  public @Nullable SqlName database() {
    return Transport.databaseOf(source);
  }

  public boolean isDirect() {
    return transport == Transport.DIRECT;
  }

  public boolean isApart() {
    return transport == Transport.APART;
  }

  public boolean isWrapped() {
    return feed.isWrapped(transport);
  }

  /** Whether a statement is put together at run time, or runs in another database. */
  public boolean isDynamic() {
    return feed.isDynamic(transport)
        || switch (transport) {
          case DIRECT -> false;
          case OTHER_DATABASE, APART -> true;
          case REMOTE -> database() != null;
        };
  }

  public List<Variable> variables() {
    List<Variable> variables = new ArrayList<>(feed.variables());
    if (watchesRestores()) {
      variables.add(Variable.stored("Fork", "uniqueidentifier"));
    }
    return variables;
  }

  public boolean isIncremental() {
    return feed.isIncremental();
  }

  public boolean isRemote() {
    return transport == Transport.REMOTE;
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
            Stream.of(Keywords.of(feed.kind()), source.changeColumn(), place, source.table()),
            source.tracks().stream().map(Source.Track::table));
    return SqlText.literal(
        SqlName.fold(
            what.filter(Objects::nonNull).map(Object::toString).collect(Collectors.joining(" "))));
  }

  /** A source in another database can be restored without the warehouse. */
  public boolean watchesRestores() {
    return isIncremental()
        && (isRemote() || database() != null)
        && shape.settings().dialect().hasRecoveryForks();
  }

  public List<Variable> position() {
    return variables().stream().filter(Variable::isStored).toList();
  }

  /** Whether a resync must land the rows outside {@code where}: it removes no others. */
  public boolean readsLeavers() {
    return !isWhole
        && source.where() != null
        && shape.table().rules().deletes() == LoadRules.Deletes.UNSTATED;
  }

  /** The keys that are read again before a delete or a duplicate is believed, if any can be. */
  public @Nullable SecondRead secondRead() {
    SecondRead read = new SecondRead(shape, this);
    return isWhole || !read.isNeeded() ? null : read;
  }

  public boolean keepsDeleted() {
    return shape.keepsDeleted();
  }

  /** What tells one source row from another. */
  public Key rowKey() {
    return new Key(shape.reads().identity(), shape.settings().dialect());
  }

  /** The parts of {@link #rowKey}, as converted, in a row of the source. */
  public List<String> matchedKey() {
    return rowKey().fields().stream().map(this::matched).toList();
  }

  /** The parent whose rows are replaced together, as converted, in a source row of some name. */
  public List<String> parentOf(String alias) {
    return isWhole
        ? List.of()
        : shape.reads().parent().stream()
            .map(field -> matched(field, alias + "." + field.from()))
            .toList();
  }

  public boolean keepsHistory() {
    return shape.apply().hasTimeline();
  }

  /** The name of the source's system, which also names its set-up script. */
  public String systemName() {
    return source.system() == null ? "local" : source.system().name();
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
    Conversion.Pair stamp = landing.conversion(WorkColumns.STAMP).pair();
    if (stamp.origin() == null) {
      return "";
    }
    return stamp.parses() ? "text" : SqlType.DATE.equals(stamp.from()) ? "date" : "time";
  }

  /** What the check before the read found, and the read needs to know. */
  public List<Variable> findings() {
    List<Variable> findings = new ArrayList<>();
    if (landing.guesses()) {
      findings.add(Variable.local("Fits", "bit"));
    }
    if (SqlType.DATETIME2.equals(feed.stampType()) && stampType().isEmpty()) {
      findings.add(Variable.local("StampType", "varchar(20)"));
    }
    if (!screen().columnsOfKey().isEmpty()) {
      findings.add(Variable.local("KeysUnique", "bit"));
    }
    return findings;
  }

  /** The variables that a batch in the source's database sees. */
  public List<Variable> shared() {
    List<Variable> shared = new ArrayList<>(findings());
    if (secondRead() != null) {
      shared.add(Variable.local("Pass", "int"));
    }
    if (isIncremental()) {
      shared.addAll(
          List.of(Variable.local("IsFull", "bit"), Variable.local("Resync", "bit"), SCHEDULED));
    }
    shared.addAll(variables());
    return shared;
  }

  /** The columns of {@code #Position}, which travels to a remote source and back. */
  public List<Variable> sent() {
    List<Variable> sent = new ArrayList<>(findings());
    if (isIncremental()) {
      sent.add(SCHEDULED);
    }
    sent.addAll(position());
    return sent;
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
            && !shape.facts().sharesCollation(field);
    return arrival.conversion(field.name()).matched(raw)
        + (isUnknown ? " COLLATE Latin1_General_CI_AI" : "");
  }

  String matched(Field field) {
    boolean isColumn = new UserSql(field.from()).asColumn() != null;
    return matched(field, isColumn ? field.from() : "(" + field.from() + ")");
  }

  public String startApart() {
    return ApartBatch.start(this);
  }
}
