package dev.starsmith.generator.importer;

import static dev.starsmith.generator.importer.DraftText.scalar;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.LoadRules.Deletes;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Source.Changes;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes one dimension or fact of a draft. */
final class TableDraft {
  /** An index key's 1,700 bytes, less the start of a version. */
  private static final int WIDEST_KEY = 1692;

  /** A foreign key to a dimension, with its columns in the order of that dimension's key. */
  private record Link(Draft.Entry dimension, List<SourceColumn> from) {}

  private final Draft.Entry entry;
  private final SourceTable table;
  private final boolean isFact;
  private final String calendar;
  private final DraftText text;
  private final List<SourceColumn> key;
  private final List<Link> links = new ArrayList<>();

  /** For a column of a foreign key that makes no reference, why not. */
  private final Map<SourceColumn, String> unlinked = new HashMap<>();

  private final Map<Link, String> references = new LinkedHashMap<>();
  private final Names names = new Names();
  private final Map<SourceColumn, String> stored = new LinkedHashMap<>();

  TableDraft(Draft.Entry entry, Map<String, Draft.Entry> all, String calendar, DraftText text) {
    this.entry = entry;
    this.table = entry.table();
    this.isFact = entry.role().isFact();
    this.calendar = calendar;
    this.text = text;
    this.key = indexableKey(table);
    table.foreignKeys.forEach(each -> link(each, all.get(SourceTable.id(each.target()))));
    List<SourceColumn> order = List.copyOf(table.columns.values());
    links.sort(Comparator.comparingInt(link -> order.indexOf(link.from().get(0))));
    nameColumns();
    links.forEach(
        link ->
            references.put(link, names.claim(wantedName(link), wantedName(link) + "Ref", "Key")));
  }

  /** Whether a table's key is two references, each to the key of a dimension. */
  static boolean linksDimensions(SourceTable table, Map<String, Draft.Entry> all) {
    List<SourceTable.ForeignKey> ends = Guesses.linkedBy(table);
    return !ends.isEmpty()
        && !indexableKey(table).isEmpty()
        && ends.stream()
            .allMatch(end -> linkOf(table, end, all.get(SourceTable.id(end.target()))).isPresent());
  }

  private static List<SourceColumn> indexableKey(SourceTable table) {
    List<SourceColumn> key = table.key();
    int bytes =
        key.stream()
            .map(column -> StoredType.of(column).inKey())
            .filter(Objects::nonNull)
            .mapToInt(SqlType::bytes)
            .sum();
    return bytes > WIDEST_KEY ? List.of() : key;
  }

  private static Optional<Link> linkOf(
      SourceTable table, SourceTable.ForeignKey foreign, Draft.@Nullable Entry target) {
    if (target == null || target.role().isFact()) {
      return Optional.empty();
    }
    List<SourceColumn> own = table.columnsNamed(foreign.columns());
    List<SourceColumn> theirs = indexableKey(target.table());
    List<SourceColumn> referenced =
        foreign.referenced().isEmpty() ? theirs : target.table().columnsNamed(foreign.referenced());
    boolean fits =
        !own.isEmpty()
            && own.size() == theirs.size()
            && own.size() == referenced.size()
            && referenced.containsAll(theirs);
    return fits
        ? Optional.of(
            new Link(
                target, theirs.stream().map(part -> own.get(referenced.indexOf(part))).toList()))
        : Optional.empty();
  }

  private void link(SourceTable.ForeignKey foreign, Draft.@Nullable Entry target) {
    Optional<Link> link = linkOf(table, foreign, target);
    if (link.isPresent()) {
      link.filter(found -> !links.contains(found)).ifPresent(links::add);
      return;
    }
    String obstacle =
        target == null
            ? "which is not in this draft"
            : target.role().isFact()
                ? "a fact. To use that table's columns here, join it in a source `query`"
                : "but not to its key, so it stays a column";
    for (SourceColumn column : table.columnsNamed(foreign.columns())) {
      unlinked.put(column, "refers to " + foreign.target().plain() + ", " + obstacle + ".");
    }
  }

  /** Every bookkeeping name is avoided, so that another {@code kind} or {@code scd} stays valid. */
  private void nameColumns() {
    for (Role role : Role.values()) {
      if (role != Role.KEY || !isFact) {
        names.reserve(role.defaultName(entry.name()));
      }
    }
    Set<SourceColumn> replaced = new HashSet<>();
    links.forEach(link -> replaced.addAll(link.from()));
    replaced.removeAll(unlinked.keySet());
    if (isFact) {
      Guesses.eventDates(table).forEach(replaced::remove);
    }
    for (SourceColumn column : table.columns.values()) {
      boolean isPlumbing = column.isPeriod() || column.isRowVersion();
      // With no key yet, any column may turn out to be a part of it.
      if ((key.contains(column) && !entry.isBridge())
          || (!isPlumbing && (key.isEmpty() || !replaced.contains(column)))) {
        stored.put(column, names.reserve(column.name()) ? column.name() : "");
      }
    }
    stored.replaceAll(
        (column, name) ->
            name.isEmpty() ? names.claim(column.name(), "Source" + column.name()) : name);
  }

  /** {@code isBridged} says that a bridge links this dimension. */
  void write(@Nullable Deletes deletes, boolean isBridged) {
    text.line(0, "");
    if (!entry.role().reason().isEmpty()) {
      text.check(
          1, (isFact ? "a fact" : "a dimension") + ", because " + entry.role().reason() + ".");
    }
    text.line(1, scalar(entry.name()) + ":");
    description("").ifPresent(words -> text.line(2, "description: " + words));
    if (isFact) {
      text.check(2, "a changed row overwrites the old one; `revisioned` would keep both.");
      text.line(2, "kind: transaction");
    }
    boolean showsDeletes = writeSource();
    String parts =
        key.isEmpty()
            ? text.decide(2, "the columns that identify a row. The source has no key that fits.")
            : DraftText.list(keyNames());
    text.line(2, (isFact ? "grain: " : "key: ") + parts);
    if (!isFact) {
      text.line(2, "scd: 2");
      if (isBridged) {
        text.comment(2, "A bridge reaches all versions of a member by this.");
        text.line(2, "durable_key: true");
      }
    } else if (entry.isBridge() && !Guesses.role(table, false).isFact()) {
      text.check(
          2,
          "a link that leaves the source leaves the bridge; `kind: timespan` would keep its past.");
      text.line(2, "deletes: remove");
    } else if (showsDeletes) {
      text.line(2, "deletes: " + text.deletes(deletes));
    }
    if (!stored.isEmpty()) {
      text.line(2, "columns:");
    }
    stored.forEach(this::writeColumn);
    writeReferences();
  }

  private List<String> keyNames() {
    return entry.isBridge()
        ? links.stream().filter(link -> key.containsAll(link.from())).map(references::get).toList()
        : key.stream().map(this::nameOf).toList();
  }

  /** Writes the source, and says whether its feed shows deletes. */
  private boolean writeSource() {
    table.remarks.forEach(remark -> text.check(2, remark));
    text.line(2, "source:");
    if (entry.system() != null) {
      text.line(3, "system: " + entry.system());
    }
    text.line(3, "table: " + DraftText.table(table.name));
    // A feed finds a row by the source's own key, which a CAST would hide.
    boolean isFollowable = key.stream().noneMatch(part -> StoredType.of(part).isCast());
    for (Changes feed : List.of(Changes.TEMPORAL, Changes.CDC, Changes.CHANGE_TRACKING)) {
      if (isFollowable && table.feeds.contains(feed)) {
        text.line(3, "changes: " + Keywords.of(feed));
        return true;
      }
    }
    Optional<String> byVersion = feed("rowversion", SourceColumn::isRowVersion);
    Optional<String> feed = byVersion.or(() -> feed("watermark", Guesses::isChangeStamp));
    if (feed.isEmpty()) {
      return true;
    }
    String misses = byVersion.isPresent() ? "deletes" : "deletes, and edits that keep the stamp";
    boolean isFollowed = isFact && !entry.isBridge();
    if (isFollowed) {
      text.check(3, "this feed misses " + misses + ". Without it, each load reads every row.");
      text.line(3, feed.get());
    } else {
      text.check(
          3, "each load reads every row. The next line reads less, and misses " + misses + ".");
      text.comment(3, feed.get());
    }
    return !isFollowed;
  }

  private Optional<String> feed(String kind, Predicate<SourceColumn> suits) {
    return table.columns.values().stream()
        .filter(suits)
        .findFirst()
        .map(column -> "changes: {" + kind + ": " + scalar(StoredType.read(column)) + "}");
  }

  private void writeColumn(SourceColumn column, String name) {
    StoredType as = StoredType.of(column);
    boolean isKey = key.contains(column) && !entry.isBridge();
    SqlType type = isKey ? as.inKey() : as.type();
    String formula = column.formula();
    if (formula != null && type == null) {
      text.check(
          3,
          "computed, so CDC gives NULL for it. It needs a type, and an expression that runs in the warehouse.");
      text.comment(
          3,
          scalar(name)
              + ": {type: TYPE, from: "
              + (formula.isEmpty() ? "EXPRESSION" : scalar(formula))
              + "}");
      return;
    }
    if (!isKey && column.type() == null) {
      text.check(3, "computed, and left out because a script does not show its type.");
      text.comment(3, scalar(name) + ": TYPE");
      return;
    }
    if (!isKey && Guesses.isSecret(column)) {
      text.check(3, "left out, because it may hold a secret.");
      text.comment(3, scalar(name) + ": " + type);
      return;
    }
    Map<String, String> keys = new LinkedHashMap<>();
    if (unlinked.containsKey(column)) {
      text.check(3, unlinked.get(column));
    }
    if (as.isCast()) {
      text.check(3, column.type() + " in the source.");
    }
    if (!as.equals(StoredType.asRead(column))) {
      text.check(3, "Unicode, to keep the letters of " + column.collation() + ".");
    }
    if (formula != null) {
      text.check(3, "computed here as in the source, because CDC gives NULL for it.");
    }
    String declared = Objects.requireNonNullElse(column.type(), "computed");
    keys.put(
        "type",
        type == null
            ? text.decide(3, "its type. In the source it is " + declared + ".")
            : type.toString());
    if (as.isCast() || formula != null || !name.equals(column.name())) {
      keys.put("from", scalar(StoredType.read(column)));
    }
    if (isKey && type != null && type.isText()) {
      Collations.ofKey(column.collation()).ifPresent(collation -> keys.put("collation", collation));
    }
    if (!isFact && !isKey && Guesses.isChangeStamp(column)) {
      text.check(3, "overwritten, so that a new stamp alone opens no version.");
      keys.put("scd", "1");
    }
    description(column.name()).ifPresent(words -> keys.put("description", words));
    text.line(3, scalar(name) + ": " + DraftText.column(keys));
  }

  private void writeReferences() {
    List<SourceColumn> dates = isFact ? Guesses.eventDates(table) : List.of();
    if (links.isEmpty() && dates.isEmpty()) {
      return;
    }
    text.line(2, "references:");
    Optional<String> asOf =
        dates.stream()
            .filter(date -> !entry.isBridge())
            .min(Comparator.comparing(SourceColumn::isNullable))
            .map(this::nameOf);
    if (isFact && !entry.isBridge() && !links.isEmpty()) {
      text.check(
          3,
          asOf.map(name -> "each row points at the versions that were valid at " + name + ".")
              .orElse("with no date for `as_of`, a row keeps the versions current at its load."));
    }
    references.forEach(
        (link, name) ->
            writeReference(name, link.dimension().name(), link.from(), asOf.orElse(null)));
    dates.forEach(
        date ->
            writeReference(
                names.claim(nameOf(date), nameOf(date) + "Ref", "Key"),
                calendar,
                List.of(date),
                null));
  }

  private static String wantedName(Link link) {
    String stem =
        link.from()
            .get(0)
            .name()
            .replaceFirst("[_ ]?(ID|Id|Key|Code)$|[_ ](id|key|code)$|^id$", "");
    return link.from().size() > 1 || stem.isBlank() ? link.dimension().name() : stem;
  }

  private void writeReference(
      String name, String dimension, List<SourceColumn> from, @Nullable String asOf) {
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("dimension", scalar(dimension));
    keys.put("from", DraftText.list(from.stream().map(StoredType::read).toList()));
    if (asOf != null) {
      keys.put("as_of", scalar(asOf));
    }
    text.line(3, scalar(name) + ": " + DraftText.mapping(keys));
  }

  private Optional<String> description(String column) {
    return Optional.ofNullable(table.descriptions.get(SqlName.fold(column)))
        .map(words -> words.replaceAll("\\s+", " ").strip())
        .filter(words -> !words.isEmpty())
        .map(DraftText::scalar);
  }

  private String nameOf(SourceColumn column) {
    return Objects.requireNonNull(stored.get(column));
  }
}
