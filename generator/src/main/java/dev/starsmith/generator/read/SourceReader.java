package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Source.Changes;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a table's {@code source}. */
final class SourceReader {
  private static final Duration DEFAULT_LOOKBACK = Duration.ofHours(1);
  private static final int DEFAULT_LOOKBACK_NUMBERS = 1000;

  private final Fields fields;
  private final List<SourceSystem> systems;

  SourceReader(Fields table, List<SourceSystem> systems) {
    this.fields = table.mapping("source", ModelKeys.SOURCE);
    this.systems = systems;
  }

  Source read() {
    if (fields.has("query")) {
      fields.forbid("table", "and `query` exclude each other", "keep one of them");
    } else if (!fields.isUnread("query")) {
      fields.require("table", "write `table: dbo.Customer`, or `query: SELECT ...`");
      fields.forbid("tracks", "goes with `query`", "a table follows its own changes");
    }
    Changes changes;
    UserSql column = null;
    List<Fields> withLookback = new ArrayList<>(List.of(fields));
    if (fields.node("changes") instanceof Node.Mapping) {
      Fields feed = fields.mapping("changes", ModelKeys.CHANGES);
      changes = feedWithColumn(feed);
      column = feed.value(Keywords.of(changes), UserSql::columnOrExpression);
      withLookback.add(feed);
    } else {
      changes = fields.value("changes", SourceReader::feedWithoutColumn, Changes.SNAPSHOT);
    }
    boolean isKnown = !fields.isUnread("changes");
    Duration lookback = DEFAULT_LOOKBACK;
    int numbers = DEFAULT_LOOKBACK_NUMBERS;
    for (Fields place : withLookback) {
      if (changes == Changes.SEQUENCE) {
        numbers = place.integer("lookback", 0, Integer.MAX_VALUE, numbers);
      } else if (!isKnown || changes == Changes.WATERMARK || changes == Changes.TEMPORAL) {
        lookback = place.value("lookback", Durations::parse, lookback);
      } else {
        place.forbid("lookback", "is for `watermark`, `sequence` and `temporal`", "remove it");
      }
    }
    if (isKnown && changes != Changes.CDC) {
      fields.forbid("server_time_zone", "is for `cdc`", "`time_zone` is the zone of the data");
    }
    return new Source(
        system(),
        fields.value("table", text -> ObjectName.parse(text, "dbo")),
        fields.value("query", SourceReader::query),
        fields.value("where", UserSql::enclosed),
        changes,
        column,
        lookback,
        numbers,
        key(),
        fields.value("effective", UserSql::columnOrExpression),
        fields.value("time_zone", SourceReader::zone),
        fields.value("server_time_zone", SourceReader::zone),
        isKnown ? fields.value("start_at", text -> position(text, changes)) : null,
        tracks(),
        fields.choice("row_security", Source.RowSecurity.FAIL),
        fields.span);
  }

  private Changes feedWithColumn(Fields feed) {
    Changes changes =
        feed.has("rowversion")
            ? Changes.ROWVERSION
            : feed.has("sequence") ? Changes.SEQUENCE : Changes.WATERMARK;
    String key = Keywords.of(changes);
    if (feed.isUnread("rowversion") || feed.isUnread("sequence")) {
      fields.diagnostics.markUnread(fields.span, "changes");
    } else {
      feed.require(
          key, "write `{watermark: ModifiedAt}`, `{rowversion: Version}` or `{sequence: Id}`");
    }
    for (Changes other : Changes.values()) {
      if (other.hasColumn() && other != changes) {
        feed.forbid(Keywords.of(other), "and `" + key + "` exclude each other", "keep one of them");
      }
    }
    return changes;
  }

  private static Changes feedWithoutColumn(String text) {
    Changes changes = Fields.choose(text, List.of(Changes.values()));
    if (changes.hasColumn()) {
      throw new IllegalArgumentException("name the column: `{" + text + ": ColumnName}`");
    }
    return changes;
  }

  static UserSql query(String text) {
    UserSql query = UserSql.enclosed(text);
    if (query.startsWith("WITH") ? !query.hasOuter("SELECT") : !isSelect(query)) {
      throw new IllegalArgumentException("write one SELECT, which may start with WITH");
    }
    if (query.hasOuter("ORDER") && !query.hasOuter("TOP") && !query.hasOuter("OFFSET")) {
      throw new IllegalArgumentException("remove ORDER BY: the query becomes a derived table");
    }
    if (query.hasOuter("INTO") || query.hasOuter("OPTION")) {
      throw new IllegalArgumentException("remove INTO or OPTION: it becomes a derived table");
    }
    return query;
  }

  private static boolean isSelect(UserSql query) {
    return query.startsWith("SELECT") || query.text().startsWith("(");
  }

  private static String zone(String text) {
    if (!text.matches("[A-Za-z][A-Za-z0-9 .()+-]{1,60}")) {
      throw new IllegalArgumentException(
          "SQL Server takes Windows zone names, such as 'W. Europe Standard Time' or 'UTC'");
    }
    return text;
  }

  private static String position(String text, Changes changes) {
    return switch (changes) {
      case WATERMARK, TEMPORAL -> Literals.of(text.replace("'", ""), SqlType.DATETIME2);
      case CDC -> {
        if (text.length() != 22) {
          throw new IllegalArgumentException("write the last loaded LSN as 0x and 20 hex digits");
        }
        yield Literals.of(text, SqlType.parse("binary(10)"));
      }
      case ROWVERSION, CHANGE_TRACKING ->
          text.matches("0[xX]\\p{XDigit}{1,16}")
              ? Long.toString(Long.parseUnsignedLong(text.substring(2), 16))
              : Literals.of(text, SqlType.BIGINT);
      case SEQUENCE -> Literals.of(text, SqlType.BIGINT);
      case SNAPSHOT -> throw new IllegalArgumentException("a snapshot has no position");
    };
  }

  private @Nullable SourceSystem system() {
    Located name = fields.located("system");
    if (name == null || fields.diagnostics.isSectionUnread("systems")) {
      return null;
    }
    for (SourceSystem system : systems) {
      if (system.name().equalsIgnoreCase(name.text())) {
        return system;
      }
    }
    fields.diagnostics.markUnread(fields.span, "system");
    fields.diagnostics.unknown(
        "unknown-system",
        name.span(),
        "'" + name.text() + "' is not declared under `systems`",
        name.text(),
        systems.stream().map(SourceSystem::name).toList());
    return null;
  }

  private List<Source.KeyColumn> key() {
    if (!(fields.node("key") instanceof Node.Mapping)) {
      return fields.locatedList("key").stream()
          .map(name -> new Source.KeyColumn(new SqlName(name.text()), null, name.span()))
          .toList();
    }
    List<Source.KeyColumn> key = new ArrayList<>();
    for (Node.Entry entry : fields.named("key")) {
      SqlType type =
          Fields.isEmpty(entry.value())
              ? null
              : fields.parse(entry.value(), "the type of a source key", ColumnReader::type);
      key.add(new Source.KeyColumn(new SqlName(entry.key().text()), type, entry.key().span()));
    }
    return key;
  }

  private List<Source.Track> tracks() {
    List<Source.Track> tracks = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Node.Entry entry : fields.named("tracks")) {
      Node.Scalar name = entry.key();
      Fields track =
          ColumnReader.withShorthand(entry, "key", ModelKeys.TRACK, "track", fields.diagnostics);
      if (track.has("keys")) {
        track.forbid("key", "and `keys` exclude each other", "keep one of them");
      } else if (!track.isUnread("keys")) {
        track.require("key", "name its columns that hold the key, or give `keys: SELECT ...`");
      }
      ObjectName table =
          fields.parse(name, "a tracked table", text -> ObjectName.parse(text, "dbo"));
      List<SqlName> columns = track.list("key", text -> new SqlName(Fields.checkName(text)));
      if (track.has("key") && track.items("key").isEmpty()) {
        track.forbid("key", "is empty", "name its columns that hold the key");
      }
      UserSql keys = track.value("keys", SourceReader::query);
      if (keys != null && keys.startsWith("WITH")) {
        track.forbid("keys", "cannot start with WITH", "use a derived table");
      }
      if (table != null && !seen.add(SqlName.fold(table.toString()))) {
        fields.diagnostics.error(
            "duplicate", name.span(), table.plain() + " is tracked twice", null);
      } else if (table != null) {
        tracks.add(new Source.Track(table, columns, keys, name.span()));
      }
    }
    return tracks;
  }
}
