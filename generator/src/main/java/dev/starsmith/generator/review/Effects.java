package dev.starsmith.generator.review;

import dev.starsmith.generator.emit.FactLoad;
import dev.starsmith.generator.emit.LinkSql;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.emit.TableSql;
import dev.starsmith.generator.model.Keywords;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one table's load writes and locks. */
final class Effects {
  private static final String NUMBERING = "their durable keys";

  enum Verb {
    INSERTS,
    UPDATES,
    DELETES
  }

  /** What a load does to one warehouse table, and why. */
  record Write(Set<Verb> verbs, Set<String> reasons) {
    /** Whether it changes rows that earlier loads wrote. */
    boolean overwrites() {
      return verbs.contains(Verb.UPDATES)
          && (!reasons.contains(NUMBERING)
              || reasons.stream().anyMatch(reason -> reason.startsWith("repoints")));
    }

    String words() {
      List<String> said = verbs.stream().map(Keywords::of).toList();
      return String.join(", ", said)
          + (reasons.isEmpty() ? "" : " (" + String.join("; ", reasons) + ")");
    }
  }

  private final TableSql target;
  private final @Nullable TableLoad load;
  private final Map<TableSql, Write> writes = new LinkedHashMap<>();
  private final Set<TableSql> locked = new LinkedHashSet<>();

  Effects(TableSql target, @Nullable TableLoad load) {
    this.target = target;
    this.load = load;
    if (load != null) {
      add(target, Verb.INSERTS, "");
      FactLoad fact = load.fact();
      if (fact == null) {
        ownDimension(load);
      } else {
        ownFact(load, fact);
      }
      others(load);
    } else if (target.isCalendar()) {
      addLocked(target, Verb.INSERTS, "missing days");
    } else if (target.isClock()) {
      add(target, Verb.INSERTS, "missing times");
    }
  }

  private void ownFact(TableLoad load, FactLoad fact) {
    boolean removes = fact.removes() && load.extract().landing().hasOperation();
    if (target.isVersioned()) {
      add(
          target,
          Verb.UPDATES,
          "closes the rows that are replaced" + (removes ? " or deleted" : ""));
      return;
    }
    if (!fact.upsert().update().isEmpty()) {
      add(target, Verb.UPDATES, "");
    }
    if (removes) {
      add(target, Verb.DELETES, "");
    }
  }

  private void ownDimension(TableLoad load) {
    add(
        target,
        Verb.UPDATES,
        Objects.requireNonNull(load.dimension()).flagsDeletes() ? "flags deleted members" : "");
    if (target.isVersioned() && load.apply().restates()) {
      add(target, Verb.DELETES, "removes only versions that merge away");
    }
  }

  private void others(TableLoad load) {
    load.calendars().forEach(calendar -> addLocked(calendar, Verb.INSERTS, "missing days"));
    for (LinkSql link : load.completed()) {
      TableSql dimension = link.dimension();
      if (!dimension.table().kind().isTime()) {
        addLocked(
            dimension, Verb.INSERTS, dimension.isJunk() ? "new combinations" : "inferred members");
        if (dimension.durableKey() != null) {
          add(dimension, Verb.UPDATES, NUMBERING);
        }
      }
    }
    if (load.shape().waitingRows() != null) {
      add(target, Verb.UPDATES, "repoints rows whose member has come");
    }
    load.referrers().stream()
        .filter(link -> link.follows() && !link.isSelf() && !link.reference().cascades())
        .forEach(link -> addLocked(link.owner(), Verb.UPDATES, "repoints " + link.column().text()));
    if (!target.isFact() && target.isVersioned()) {
      Stream.concat(
              load.timedReferrers().stream(),
              load.apply().restates() ? load.untimedReferrers().stream() : Stream.empty())
          .forEach(
              link -> addLocked(link.owner(), Verb.UPDATES, "repoints " + link.column().text()));
    }
  }

  private void addLocked(TableSql table, Verb verb, String reason) {
    add(table, verb, reason);
    locked.add(table);
  }

  private void add(TableSql table, Verb verb, String reason) {
    Write write =
        writes.computeIfAbsent(
            table, unused -> new Write(EnumSet.noneOf(Verb.class), new LinkedHashSet<>()));
    write.verbs().add(verb);
    if (!reason.isEmpty()) {
      write.reasons().add(reason);
    }
  }

  Map<TableSql, Write> writes() {
    return writes;
  }

  /** The tables whose application lock it may take. */
  Set<TableSql> locked() {
    return locked;
  }

  /** Whether it takes a table lock for many new rows. */
  boolean locksTable() {
    return load != null && load.insertsInBulk() && !(target.isFact() && target.isVersioned());
  }

  List<String> locks() {
    List<String> locks = new ArrayList<>();
    if (!writes.isEmpty()) {
      locks.add(
          "the rows that it writes"
              + (locksTable() ? ", or the whole table when it inserts 5,000 or more" : ""));
    }
    if (load != null && load.isBatched()) {
      locks.add(
          String.format(
              Locale.ROOT,
              "a first load commits after every %,d keys, so readers can see a part of it",
              load.rules().firstLoadBatch()));
    }
    if (!locked.isEmpty()) {
      locks.add(
          "the application lock of "
              + locked.stream().map(table -> table.table().id()).collect(Collectors.joining(", ")));
    }
    return locks;
  }
}
