package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import dev.starsmith.runner.Past;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a warehouse's models say of one table: what it has, what it keeps, and their old names. */
final class Memory {
  private final Map<String, Member> members = new LinkedHashMap<>();
  private final Map<String, Member> kept = new LinkedHashMap<>();
  private final Map<String, Alias> aliases = new HashMap<>();
  private final Map<String, String> departures = new HashMap<>();
  private final Set<String> everStored = new HashSet<>();
  private Era era;
  private Table table;

  /**
   * A name that a member has given up.
   *
   * @param id the member's now
   * @param reads what it read under that name
   */
  record Alias(String id, List<UserSql> reads) {}

  private Memory(Era era, Table table) {
    this.era = era;
    this.table = table;
  }

  /** The memory of a table, if any of these models had it. */
  static Optional<Memory> of(String id, List<Era> eras) {
    Memory memory = null;
    Era previous = null;
    for (Era era : eras) {
      Table table = era.table(id).orElse(null);
      if (table != null) {
        if (memory == null) {
          memory = new Memory(era, table);
        } else if (previous != null) {
          memory.rename(previous);
        }
        memory.enter(era, table);
      }
      previous = era;
    }
    return Optional.ofNullable(memory);
  }

  private void rename(Era from) {
    Map<String, Member> renamed = new HashMap<>();
    for (Past.Change change : from.changesOf(table.id(), Entry.Event.RENAMED)) {
      String old = Member.id(change.kind(), change.name());
      String id = Member.id(change.kind(), String.valueOf(change.newName()));
      Member was = members.containsKey(old) ? members.remove(old) : kept.remove(old);
      if (was != null) {
        renamed.put(id, was);
        departures.put(old, from.hash());
      }
    }
    renamed.forEach((id, was) -> alias(was.id(), new Alias(id, was.reads())));
  }

  private void alias(String old, Alias alias) {
    aliases.replaceAll(
        (name, other) -> other.id().equals(old) ? new Alias(alias.id(), other.reads()) : other);
    aliases.put(old, alias);
    aliases.remove(alias.id());
  }

  private void enter(Era next, Table entered) {
    Map<String, Member> left = new LinkedHashMap<>(members);
    Set<String> before = Set.copyOf(members.keySet());
    members.clear();
    Member.of(entered, next.model()).forEach(member -> members.put(member.id(), member));
    left.keySet().removeAll(members.keySet());
    left.keySet().forEach(id -> departures.put(id, era.hash()));
    if (era.past().changes().isEmpty()) {
      left.values().removeIf(was -> guessRename(was, before));
    }
    kept.putAll(left);
    kept.keySet().removeAll(members.keySet());
    for (Member member : members.values()) {
      // Only a model file says so. A manifest does not.
      String old = member.renamedId();
      if (old != null && !members.containsKey(old)) {
        alias(old, new Alias(member.id(), member.reads()));
        departures.putIfAbsent(old, "");
      }
    }
    entered.storedNames().forEach(name -> everStored.add(SqlName.fold(name)));
    era = next;
    table = entered;
  }

  /**
   * Format version 1 recorded no renames. A member that went as another came to read the same is
   * taken for one. If it was kept instead, the upgrade that would rename it back stops.
   */
  private boolean guessRename(Member was, Set<String> before) {
    List<Member> heirs =
        members.values().stream()
            .filter(is -> !before.contains(is.id()) && is.kind().equals(was.kind()))
            .filter(is -> is.reads().equals(was.reads()))
            .toList();
    if (heirs.size() == 1) {
      alias(was.id(), new Alias(heirs.get(0).id(), was.reads()));
    }
    return heirs.size() == 1;
  }

  /** The last model that had the table. */
  Era era() {
    return era;
  }

  Table table() {
    return table;
  }

  /** The members in that model, by id. */
  Map<String, Member> members() {
    return members;
  }

  /** Those that left earlier. Their columns stay, unless somebody has dropped them. */
  Map<String, Member> kept() {
    return kept;
  }

  @Nullable Alias alias(String id) {
    return aliases.get(id);
  }

  /** The hash of the model from which a name last went, or empty if only that it went is known. */
  @Nullable String departure(String id) {
    return departures.get(id);
  }

  boolean hasStored(SqlName column) {
    return everStored.contains(SqlName.fold(column.text()));
  }
}
