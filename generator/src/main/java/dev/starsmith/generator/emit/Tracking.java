package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Source;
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

/** Values for the feeds that follow the changes of source tables, and not a column. */
public final class Tracking {
  private final ShapeSql shape;
  private final Source source;
  private final Extract extract;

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

  Tracking(ShapeSql shape, Extract extract) {
    this.shape = shape;
    this.source = shape.source();
    this.extract = extract;
  }

  public List<Followed> followed() {
    Stream<UserSql> fields =
        extract.landing().fields().stream().map(field -> new UserSql(field.from()));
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
    Stream<UserSql> key = shape.reads().identity().stream().map(field -> new UserSql(field.from()));
    return names(Stream.concat(key, Stream.ofNullable(source.where())));
  }

  /** The source columns by which changed rows are read again. */
  public List<SqlName> readKey() {
    if (!source.key().isEmpty()) {
      return source.key().stream().map(Source.KeyColumn::name).toList();
    }
    return shape.table().keyColumns().stream()
        .map(column -> Objects.requireNonNull(column.source().asColumn()))
        .toList();
  }

  /** The select list of rows that are read again by their keys. */
  public Projection fromChangedKeys() {
    return extract.arrival().fromChanged(readKey());
  }

  /** The terms by which CDC images of one row are told apart from those of another. */
  public String imageKey(String alias) {
    return shape.reads().identity().stream()
        .map(
            field ->
                field.type().isText()
                    ? Expressions.cast(field.of(alias), field.type().roomy()) + Expressions.EXACTLY
                    : field.of(alias))
        .collect(Collectors.joining(", "));
  }

  public ObjectName wrapper(String prefix) {
    return shape.settings().serving(prefix, shape.table());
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
            extract.feed().watchesTurn()
                ? "CASE WHEN %s >= @TurnLsn THEN %s\n                      ELSE %s END"
                    .formatted(lsn, offset.formatted("DATEADD(hour, 1, " + time + ")"), usual)
                : usual,
            time);
  }
}
