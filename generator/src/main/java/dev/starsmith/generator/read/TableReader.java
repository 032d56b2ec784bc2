package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Calendar;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Kind;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.LoadRules.Deletes;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Period;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.Literals;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.UserSql;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one dimension or fact. */
final class TableReader {
  private static final List<Kind> FACT_KINDS =
      Arrays.stream(Kind.values()).filter(Kind::isFact).toList();
  private static final String OF_LOADS =
      "source references deletes compare bad_rows first_load_batch hooks checks after foreign_keys";
  private static final int MOST_CALENDAR_YEARS = 1000;

  private final String name;
  private final Fields fields;
  private final Kind kind;
  private final Group group;
  private final Diagnostics diagnostics;

  private enum CalendarKey {
    NUMBER,
    DATE
  }

  /** The key of the model under which a table stands. */
  enum Group {
    DIMENSIONS("dimension", "Dim", ModelKeys.DIMENSION),
    FACTS("fact", "Fact", ModelKeys.FACT),
    STAGING("staging table", "Stg", ModelKeys.STAGING);

    private final String label;
    private final String prefix;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> keys;

    Group(String label, String prefix, List<String> keys) {
      this.label = label;
      this.prefix = prefix;
      this.keys = keys;
    }
  }

  TableReader(Node.Entry entry, Group group, Diagnostics diagnostics) {
    this.name = entry.key().text();
    this.group = group;
    this.diagnostics = diagnostics;
    this.fields =
        new Fields(
            entry.value(),
            group.keys,
            group.label + " '" + name + "'",
            entry.key().span(),
            diagnostics);
    if (group == Group.STAGING) {
      Kind stated = fields.choice("kind", List.of(Kind.TRANSACTION));
      kind = stated == null ? Kind.TRANSACTION : stated;
    } else if (group == Group.FACTS) {
      fields.require(
          "kind",
          "write transaction, revisioned, periodic_snapshot, accumulating_snapshot or timespan");
      Kind stated = fields.choice("kind", FACT_KINDS);
      kind = stated == null ? impliedKind() : stated;
    } else if (fields.has("calendar") || seemsMeant("calendar")) {
      kind = Kind.CALENDAR;
    } else if (fields.has("clock") || seemsMeant("clock")) {
      kind = Kind.CLOCK;
    } else if (fields.flag("junk") || seemsMeant("junk")) {
      kind = Kind.JUNK;
    } else {
      kind = fields.flag("external") || seemsMeant("external") ? Kind.EXTERNAL : Kind.DIMENSION;
    }
  }

  private boolean seemsMeant(String key) {
    return fields.isUnread(key) && !fields.has("source");
  }

  /** A stand-in for a kind that is missing or misspelled, chosen so that no more errors follow. */
  private Kind impliedKind() {
    if (fields.has("period")) {
      return Kind.PERIODIC_SNAPSHOT;
    }
    return fields.has("lags") ? Kind.ACCUMULATING_SNAPSHOT : Kind.TRANSACTION;
  }

  Table read(Conventions conventions, List<SourceSystem> systems) {
    String schema = conventions.schema();
    checkKeys();
    Scd scd =
        kind == Kind.REVISIONED || kind == Kind.TIMESPAN
            ? Scd.VERSION
            : fields.value("scd", ColumnReader::scd, Scd.OVERWRITE);
    ColumnReader reader = new ColumnReader(kind, scd, diagnostics);
    List<Column> columns = reader.columns(fields);
    Calendar calendar = null;
    if (kind == Kind.CALENDAR) {
      Fields days = fields.mapping("calendar", ModelKeys.CALENDAR);
      calendar = calendar(days);
      columns.addAll(reader.columns(days));
    }
    Source source = fields.has("source") ? new SourceReader(fields, systems).read() : null;
    Table table =
        new Table(
            name,
            kind,
            fields.value(
                "table",
                text -> ObjectName.parse(text, schema),
                ObjectName.of(schema, group.prefix + name)),
            fields.text("description"),
            source,
            calendar,
            kind == Kind.PERIODIC_SNAPSHOT ? period() : null,
            key(columns),
            scd,
            columns,
            reader.references(fields, conventions),
            reader.lags(fields),
            rules(source),
            physical(),
            new LayoutReader(fields, kind, conventions).read(group == Group.STAGING),
            Conventions.names(fields),
            fields.integer("unknown_key", Integer.MIN_VALUE, 1_000_000_000, -1),
            fields.flag("adopt"),
            fields.span);
    return kind == Kind.EXTERNAL ? table : table.named(conventions.namesFor(name));
  }

  /** The key under which the identifying columns stand. A staging table takes either word. */
  private String keyWord() {
    return group == Group.FACTS
            || (group == Group.STAGING && (fields.has("grain") || fields.isUnread("grain")))
        ? "grain"
        : "key";
  }

  private List<Located> key(List<Column> columns) {
    return kind == Kind.JUNK
        ? columns.stream().map(column -> new Located(column.name(), column.span())).toList()
        : fields.locatedList(keyWord());
  }

  private void forbid(String keys, String what) {
    for (String key : keys.split(" ", -1)) {
      fields.forbid(key, "is not for " + what, "remove it");
    }
  }

  private void checkGenerated() {
    String what = kind == Kind.JUNK ? "a junk dimension" : "a " + Keywords.of(kind);
    forbid(
        OF_LOADS
            + " scd durable_key"
            + (kind == Kind.CALENDAR ? "" : " adopt")
            + (kind.isTime() ? " surrogate" : ""),
        what);
    fields.forbid(
        "key",
        "is not for " + what,
        "its key is "
            + (kind == Kind.JUNK
                ? "all its columns"
                : kind == Kind.CLOCK ? "the time" : "the date"));
    String own = Keywords.of(kind);
    for (String other : List.of("clock", "junk", "external")) {
      if (!other.equals(own)) {
        fields.forbid(
            other,
            "and `" + own + "` exclude each other",
            other.equals("external") && kind == Kind.CALENDAR
                ? "give an existing calendar `external: true` and its date column as `key`"
                : "keep one of them");
      }
    }
    if (kind == Kind.JUNK) {
      requireColumns();
    } else if (kind == Kind.CLOCK) {
      forbid("columns", what);
    }
  }

  private void requireColumns() {
    fields.require("columns", "list the columns with their types");
    if (fields.node("columns") instanceof Node.Mapping columns && columns.entries().isEmpty()) {
      fields.forbid("columns", "is empty", "list the columns with their types");
    }
  }

  private void checkKeys() {
    if (kind != Kind.CALENDAR) {
      fields.forbid("fiscal_year_start", "is for a calendar", "remove it");
    }
    if (kind.isGenerated()) {
      checkGenerated();
      return;
    }
    if (kind == Kind.EXTERNAL) {
      forbid(OF_LOADS + " adopt", "an external dimension");
    } else {
      fields.require("source", "write `source: {table: dbo." + name + "}`");
    }
    if (!kind.isFact() || !(fields.has("references") || fields.isUnread("references"))) {
      requireColumns();
    }
    String key = keyWord();
    fields.require(key, "name the columns that identify a row");
    if (fields.has(key) && fields.items(key).isEmpty()) {
      fields.forbid(key, "is empty", "name the columns that identify a row");
    }
    if (key.equals("grain")) {
      fields.forbid("key", "and `grain` exclude each other", "keep one of them");
    }
    if (kind == Kind.DIMENSION) {
      fields.require("scd", "write `scd: 2` to keep history, or `scd: 1` to overwrite");
    }
    if (kind == Kind.EXTERNAL) {
      for (String physical : List.of("storage", "compression", "filegroup", "indexes")) {
        fields.forbid(physical, "is not for an external dimension", "remove it");
      }
    }
    if (kind == Kind.PERIODIC_SNAPSHOT) {
      fields.require("period", "write day, week or month");
    } else if (!fields.isUnread("kind")) {
      fields.forbid("period", "is for `kind: periodic_snapshot`", "remove it or change the kind");
      fields.forbid("offset", "is for `kind: periodic_snapshot`", "remove it or change the kind");
    }
    if (kind != Kind.ACCUMULATING_SNAPSHOT && kind != Kind.TIMESPAN && !fields.isUnread("kind")) {
      fields.forbid(
          "lags", "is for `accumulating_snapshot` and `timespan`", "remove it or change the kind");
    }
  }

  private LoadRules rules(@Nullable Source source) {
    Deletes deletes =
        fields.choice(
            "deletes", List.of(kind.isFact() ? Deletes.REMOVE : Deletes.FLAG, Deletes.KEEP));
    boolean isDated = source != null && source.effective() != null;
    if (kind == Kind.PERIODIC_SNAPSHOT) {
      if (deletes == Deletes.KEEP) {
        fields.forbid("deletes", "cannot be `keep`: a load replaces its period", "remove it");
      }
      deletes = Deletes.REMOVE;
    } else if (fields.isUnread("kind")
        || (source != null && diagnostics.isUnread(source.span(), "changes"))) {
      deletes = kind.isFact() ? Deletes.UNSTATED : deletes;
    } else if (group == Group.STAGING) {
      deletes = deletes == null ? Deletes.REMOVE : deletes;
    } else if (kind.isFact() && source != null && source.showsDeletes()) {
      fields.require(
          "deletes",
          "write `deletes: remove` if a deleted source row is cancelled,"
              + " or `deletes: keep` if the source only purges old rows");
    } else if (isDated && !kind.isFact()) {
      String hint = "write `deletes: keep`, and keep a status column in the source";
      if (deletes == Deletes.FLAG) {
        fields.forbid("deletes", "cannot be `flag` with `effective`: a delete has no date", hint);
      } else if (source != null && source.isIncremental() && source.showsDeletes()) {
        fields.require("deletes", "a delete has no effective date: " + hint);
      }
      deletes = Deletes.KEEP;
    }
    Fields hooks = fields.mapping("hooks", ModelKeys.HOOKS);
    return new LoadRules(
        deletes != null ? deletes : kind.isFact() ? Deletes.UNSTATED : Deletes.FLAG,
        fields.choice("compare", LoadRules.Compare.COLUMNS),
        fields.choice("bad_rows", LoadRules.BadRows.FAIL),
        fields.locatedList("replace_by"),
        fields.integer("first_load_batch", 1, Integer.MAX_VALUE, 0),
        hooks.value("before", UserSql::statements),
        hooks.value("after", UserSql::statements),
        fields.locatedList("after"),
        CheckReader.read(fields, diagnostics));
  }

  private Calendar calendar(Fields days) {
    days.require("from", "write the first day, such as 2020-01-01");
    days.require("to", "write the last day, such as 2030-12-31");
    LocalDate from = days.value("from", text -> Literals.dateTime(text).toLocalDate());
    LocalDate to = days.value("to", text -> Literals.dateTime(text).toLocalDate());
    int fiscal =
        days.value(
            "fiscal_year_start",
            TableReader::month,
            fields.value("fiscal_year_start", TableReader::month, 1));
    if (from != null
        && to != null
        && (to.isBefore(from) || to.getYear() - from.getYear() > MOST_CALENDAR_YEARS)) {
      days.forbid("to", "must be after `from`, by at most 1,000 years", "loads add other days");
    }
    boolean isKeyedByDate = days.choice("key", CalendarKey.NUMBER) == CalendarKey.DATE;
    if (isKeyedByDate) {
      fields.forbid(
          "unknown_key",
          "is not for a calendar that is keyed by its date",
          "remove it: a reference without a date is NULL");
    }
    return new Calendar(
        Objects.requireNonNullElse(from, LocalDate.EPOCH),
        Objects.requireNonNullElse(to, LocalDate.EPOCH),
        fiscal,
        isKeyedByDate,
        days.value("date_column", Fields::checkName, Calendar.COLUMNS.get(0)),
        !days.has("standard_columns") || days.flag("standard_columns"));
  }

  private static int month(String text) {
    String word = text.strip().toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (word.matches("0?" + month.getValue() + "(-0?1)?")
          || (word.length() >= 3 && month.name().startsWith(word))) {
        return month.getValue();
      }
    }
    throw new IllegalArgumentException("write the first month, such as 7 or July");
  }

  private Period period() {
    Period.Unit unit = fields.choice("period", Period.Unit.DAY);
    return fields.value(
        "offset",
        text -> {
          // A snapshot never belongs to a future period, so a minus sign says nothing more.
          String back = text.toLowerCase(Locale.ROOT).replaceFirst("^-", "");
          String count = back.replaceFirst(" *" + Keywords.of(unit) + "s?$", "");
          return count.matches("\\d{1,3}")
              ? new Period(unit, Integer.parseInt(count), Duration.ZERO)
              : new Period(unit, 0, Durations.parse(back));
        },
        new Period(unit, 0, Duration.ZERO));
  }

  private Physical physical() {
    Physical.Partition partition = null;
    if (fields.has("partition")) {
      Fields parts = fields.mapping("partition", ModelKeys.PARTITION);
      parts.require("scheme", "name a partition scheme that exists in the warehouse");
      parts.require("column", "name the column to divide by");
      String scheme = parts.name("scheme");
      Located column = parts.located("column");
      partition = scheme == null || column == null ? null : new Physical.Partition(scheme, column);
    }
    List<Physical.ExtraIndex> indexes = new ArrayList<>();
    for (Node.Entry entry : fields.named("indexes")) {
      Fields index =
          ColumnReader.withShorthand(entry, "columns", ModelKeys.INDEX, "index", diagnostics);
      if (index.items("columns").isEmpty() && !index.isUnread("columns")) {
        diagnostics.error("missing-key", index.span, index.owner + " needs `columns`", null);
      }
      indexes.add(
          new Physical.ExtraIndex(
              entry.key().text(),
              index.locatedList("columns"),
              index.locatedList("include"),
              index.span));
    }
    return new Physical(
        fields.choice("storage", Physical.Storage.ROWSTORE),
        fields.choice("compression", Physical.Compression.NONE),
        fields.name("filegroup"),
        partition,
        indexes,
        fields.flag("foreign_keys"));
  }
}
