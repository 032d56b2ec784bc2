package dev.starsmith.generator.migration;

import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.ShapeSql;
import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Lag;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what each column and reference of a table in the new model has been in the warehouse. */
final class Lineage {
  private final Memory memory;
  private final Table before;
  private final Table after;
  private final Model model;
  private final List<Member> members;

  /** By the id of a new member: the one that it continues, or the kept one that it brings back. */
  private final Map<String, Member> origins = new HashMap<>();

  private final Map<String, Member> returns = new HashMap<>();

  Lineage(Memory memory, Table after, Model model) {
    this.memory = memory;
    this.before = memory.table();
    this.after = after;
    this.model = model;
    this.members = Member.of(after, model);
    Map<String, Member> deployed = memory.members();
    // A rename frees the old name for a new member.
    match(each -> deployed.containsKey(each.id()) ? null : deployed(each.renamedId()));
    match(each -> deployed.get(each.id()));
    match(each -> memory.kept().get(each.id()));
    match(each -> known(each.renamedId()));
    match(each -> formerly(each, each.id()));
    match(each -> formerly(each, each.renamedId()));
    match(this::inSameColumn);
  }

  /** Gives each member that has no past yet the one that a rule finds, unless that is taken. */
  private void match(Function<Member, @Nullable Member> rule) {
    for (Member member : members) {
      Member was = past(member).isEmpty() ? rule.apply(member) : null;
      if (was != null && !isTaken(was)) {
        (memory.members().containsKey(was.id()) ? origins : returns).put(member.id(), was);
      }
    }
  }

  boolean isTaken(Member was) {
    return origins.containsValue(was) || returns.containsValue(was);
  }

  private @Nullable Member deployed(@Nullable String id) {
    return id == null ? null : memory.members().get(id);
  }

  private @Nullable Member known(@Nullable String id) {
    return id == null ? null : memory.members().getOrDefault(id, memory.kept().get(id));
  }

  /** The member that once had this name. One that reads something else only shares the name. */
  @Nullable Member formerly(Member member, @Nullable String id) {
    Memory.Alias alias = id == null ? null : memory.alias(id);
    Member now = alias == null ? null : known(alias.id());
    if (alias == null || now == null) {
      return null;
    }
    boolean readsTheSame =
        member.reads().equals(alias.reads()) || member.reads().equals(now.reads());
    return readsTheSame || !member.id().equals(id) ? now : null;
  }

  private @Nullable Member inSameColumn(Member member) {
    return Stream.concat(memory.members().values().stream(), memory.kept().values().stream())
        .filter(was -> was.kind().equals(member.kind()))
        .filter(was -> was.stored().matches(member.stored().text()))
        .findFirst()
        .orElse(null);
  }

  Memory memory() {
    return memory;
  }

  Table before() {
    return before;
  }

  Table after() {
    return after;
  }

  List<Member> members() {
    return members;
  }

  Optional<Member> past(Member member) {
    return origin(member).or(() -> returning(member));
  }

  Optional<Member> origin(Member member) {
    return Optional.ofNullable(origins.get(member.id()));
  }

  Optional<Column> origin(Column column) {
    return origin(new Member.OfColumn(column)).map(was -> ((Member.OfColumn) was).column());
  }

  Optional<Reference> origin(Reference reference) {
    return origin(Member.of(reference, model)).map(was -> ((Member.OfReference) was).reference());
  }

  Optional<Member> returning(Member member) {
    return Optional.ofNullable(returns.get(member.id()));
  }

  /** Makes a member new: the kept one of its name must have been dropped. */
  void startAnew(Member member) {
    returns.remove(member.id());
  }

  /** The member that fills a column of the new table. */
  Optional<Member> storedIn(SqlName column) {
    return members.stream().filter(member -> member.stored().equals(column)).findFirst();
  }

  /** What the warehouse must remember of this step. */
  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (Member member : members) {
      past(member)
          .filter(was -> !was.id().equals(member.id()))
          .ifPresent(was -> entries.add(Entry.of(after, was, Entry.Event.RENAMED, member.name())));
    }
    memory.members().values().stream()
        .filter(was -> !isTaken(was))
        .forEach(was -> entries.add(Entry.of(after, was, Entry.Event.LEFT, null)));
    return entries;
  }

  /** For each stored column of the new table that was deployed, the name that it had. */
  Map<SqlName, SqlName> storedNames() {
    Map<SqlName, SqlName> names = new LinkedHashMap<>();
    for (Role role : after.roles()) {
      if (before.roles().contains(role)) {
        names.put(after.nameOf(role), before.nameOf(role));
      }
    }
    after.standardColumns().stream().map(SqlName::new).forEach(name -> names.put(name, name));
    for (Column column : after.columns()) {
      origin(column)
          .ifPresent(
              old -> {
                names.put(new SqlName(column.name()), new SqlName(old.name()));
                String prefix = column.scd().companionPrefix();
                if (prefix != null && old.scd() == column.scd() && !after.isKey(column)) {
                  names.put(new SqlName(prefix + column.name()), new SqlName(prefix + old.name()));
                }
              });
    }
    for (Reference reference : after.references()) {
      origin(reference)
          .ifPresent(
              old -> {
                names.put(new SqlName(reference.column()), new SqlName(old.column()));
                String durable = reference.durableColumn();
                String wasDurable = old.durableColumn();
                if (durable != null && wasDurable != null) {
                  names.put(new SqlName(durable), new SqlName(wasDurable));
                }
              });
    }
    for (Lag lag : after.lags()) {
      deployedLag(lag)
          .ifPresent(old -> names.put(new SqlName(lag.name()), new SqlName(old.name())));
    }
    return names;
  }

  Optional<Lag> deployedLag(Lag lag) {
    return before.lags().stream()
        .filter(each -> each.name().equalsIgnoreCase(lag.name()))
        .findFirst();
  }

  /** Whether two names, one of each model, mean the same column. */
  boolean isSame(@Nullable Located old, @Nullable Located current) {
    if (old == null || current == null) {
      return old == null && current == null;
    }
    return after
        .column(current.text())
        .flatMap(this::origin)
        .filter(column -> column.name().equalsIgnoreCase(old.text()))
        .isPresent();
  }

  /** The same for the fields that are landed, which the work tables store. */
  Map<SqlName, SqlName> fieldNames(ShapeSql old, ShapeSql current) {
    Map<SqlName, SqlName> names = new LinkedHashMap<>();
    for (Column column : after.columns()) {
      origin(column)
          .ifPresent(was -> names.put(new SqlName(column.name()), new SqlName(was.name())));
    }
    for (LinkSql link : current.links()) {
      Optional<Reference> was = origin(link.reference());
      old.links().stream()
          .filter(each -> was.filter(each.reference()::equals).isPresent())
          .forEach(each -> pair(link.landedFields(), each.landedFields(), names));
    }
    pair(current.reads().sourceKey(), old.reads().sourceKey(), names);
    names.put(WorkColumns.EFFECTIVE, WorkColumns.EFFECTIVE);
    Stream.of("_From", "_To").map(SqlName::new).forEach(name -> names.putIfAbsent(name, name));
    if (current.target().isPeriodic()) {
      names.put(current.target().periodKey(), old.target().periodKey());
    }
    Stream.of(WorkColumns.STATE, WorkColumns.BACKFILL, WorkColumns.FROM_LOAD, WorkColumns.IS_GONE)
        .forEach(column -> names.putIfAbsent(column.name(), column.name()));
    return names;
  }

  private static void pair(List<Field> current, List<Field> old, Map<SqlName, SqlName> names) {
    for (int i = 0; i < Math.min(current.size(), old.size()); i++) {
      names.put(current.get(i).name(), old.get(i).name());
    }
  }
}
