package dev.starsmith.generator.life;

import dev.starsmith.generator.life.SourceRow.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the loads can have known of the source. It is no second loader: where the docs let a key lag
 * or linger, it notes a doubt, and the invariants pass over that key.
 */
final class Knowledge {

  private final Source source;

  /** The source at the last load, and after each transaction since. */
  private final List<List<SourceRow>> trail = new ArrayList<>(List.of(List.of()));

  /** Keys that may stay although the source has lost them, until a full read. */
  private final Set<Integer> lingering = new HashSet<>();

  /** Keys that two rows have claimed, so that the right one may wait among the rejects. */
  private final Set<Integer> lagging = new HashSet<>();

  /** Purged rows that still count in their totals, by id; and the groups where that is unclear. */
  private final Map<Integer, SourceRow> purged = new HashMap<>();

  private final Set<Integer> unclear = new HashSet<>();

  /** The keys that each row has ever had, by id. */
  private final Map<Integer, Set<Integer>> codes = new HashMap<>();

  /** The keys of the rows that came, went or changed between the last two loads. */
  private final Set<Integer> edited = new HashSet<>();

  private List<SourceRow> passed = List.of();
  private List<SourceRow> shown = List.of();
  private boolean missesStates = true;

  Knowledge(Source source) {
    this.source = source;
  }

  void edited() {
    trail.add(source.rows());
  }

  /** The next load cannot be held to the states since the last. */
  void missStates() {
    missesStates = true;
  }

  /** Nothing is known of any key until the next full read. */
  void doubtAll(Design design) {
    missStates();
    for (int code = 0; code < Field.CODE.bound; code++) {
      lingering.add(code);
      lagging.add(code);
      if (design.isAggregate() && !design.removes()) {
        unclear.add(code);
      }
    }
  }

  /** A migration has changed the feed or its filter, and its resync removes less than a user's. */
  void readsOtherwise(Design design) {
    Set<Integer> before = Set.copyOf(lagging);
    doubtAll(design);
    lagging.retainAll(before);
  }

  /** The states that the feed may have shown since the last load, and the one before them. */
  private List<List<SourceRow>> states(Design design) {
    return design.seesEveryState() ? List.copyOf(trail) : List.of(trail.get(0), source.rows());
  }

  void loaded(Design design, boolean isFull) {
    List<List<SourceRow>> states = states(design);
    for (int i = 1; i < states.size(); i++) {
      for (SourceRow old : states.get(i - 1)) {
        left(design, old, states.get(i), i == 1);
      }
      for (SourceRow row : states.get(i)) {
        if (isContested(design, row, states.get(i))) {
          lagging.add(row.code());
          lingering.add(row.code());
        }
        Optional.ofNullable(purged.remove(row.id())).ifPresent(old -> unclear.add(old.code()));
      }
    }
    edited.clear();
    for (List<SourceRow> state : trail) {
      trail.stream()
          .flatMap(List::stream)
          .filter(row -> !state.contains(row))
          .forEach(row -> edited.add(row.code()));
    }
    shown = trail.stream().flatMap(List::stream).toList();
    passed =
        missesStates || design.is(Trait.READS, "query")
            ? List.of()
            : states.stream()
                .flatMap(List::stream)
                .filter(row -> row.isRead(design) && !row.isBad() && !lagging.contains(row.code()))
                .filter(row -> !states.get(0).contains(row))
                .toList();
    shown.forEach(row -> codes.computeIfAbsent(row.id(), id -> new HashSet<>()).add(row.code()));
    if (isFull || design.is(Trait.FEED, "snapshot")) {
      Set<Integer> open = new HashSet<>();
      troubled(design).forEach(row -> open.addAll(codes.getOrDefault(row.id(), Set.of())));
      lagging.retainAll(open);
      if (design.removes() || design.keeps()) {
        lingering.retainAll(open);
      }
    }
    missesStates = false;
    trail.clear();
    edited();
  }

  private void left(Design design, SourceRow old, List<SourceRow> next, boolean wasLoaded) {
    SourceRow row = next.stream().filter(r -> r.id() == old.id()).findFirst().orElse(null);
    boolean moved = row != null && (row.code() != old.code() || source.hasBadKey(row));
    if (design.isAggregate() && !design.removes()) {
      boolean stays = design.keeps() || !design.replacesByParent();
      if (row == null && stays && wasLoaded && !old.isBad() && old.isRead(design)) {
        purged.put(old.id(), old);
      } else if (row == null || (!row.isRead(design) && (design.keeps() || old.isBad()))) {
        unclear.add(old.code());
      } else if (moved && (row.isBad() || old.isBad())) {
        unclear.add(old.code());
      }
      return;
    }
    boolean unseen = row == null || (moved && !design.is(Trait.IDENTITY, "named"));
    boolean isStuck = moved && (row.isBad() || isContested(design, row, next));
    if (isStuck || (unseen && !design.seesDeletes() && !isReplaced(design, old, next))) {
      lingering.add(old.code());
    }
  }

  private boolean isReplaced(Design design, SourceRow old, List<SourceRow> next) {
    return design.replacesByParent()
        && next.stream()
            .anyMatch(r -> r.parent() == old.parent() && !r.isBad() && !trail.get(0).contains(r));
  }

  private static boolean isContested(Design design, SourceRow row, List<SourceRow> rows) {
    return !design.isAggregate()
        && row.isRead(design)
        && rows.stream()
            .anyMatch(
                r ->
                    r.id() != row.id()
                        && r.isRead(design)
                        && r.slot(design).equals(row.slot(design)));
  }

  /** The rows that a load may refuse. */
  List<SourceRow> troubled(Design design) {
    List<SourceRow> rows = source.rows();
    return rows.stream()
        .filter(row -> (row.isRead(design) && row.isBad()) || isContested(design, row, rows))
        .toList();
  }

  boolean sharesKey(SourceRow row) {
    return source.rows().stream()
        .anyMatch(other -> other.id() != row.id() && other.code() == row.code());
  }

  boolean wasQuiet(int code) {
    return !edited.contains(code);
  }

  /** Every row that the last load may have seen. */
  List<SourceRow> shown() {
    return shown;
  }

  /** The good rows that the last load must have seen come, even if they have gone again. */
  List<SourceRow> passed() {
    return passed;
  }

  /** The rows that a key's live row must be made of, if that is certain. None means no live row. */
  Optional<List<SourceRow>> rowsOf(Design design, int code) {
    List<SourceRow> rows =
        Stream.concat(
                source.rows().stream().filter(r -> r.isRead(design)), purged.values().stream())
            .filter(row -> row.code() == code)
            .toList();
    boolean mayHoldMore = lingering.contains(code) && (rows.isEmpty() || design.isAggregate());
    boolean isDoubtful =
        mayHoldMore
            || lagging.contains(code)
            || unclear.contains(code)
            || (rows.isEmpty() && design.keeps())
            || (design.has(Trait.EXTRA_COLUMN) && rows.stream().anyMatch(purged::containsValue))
            || troubled(design).stream().anyMatch(row -> row.code() == code);
    return isDoubtful ? Optional.empty() : Optional.of(rows);
  }

  /** Whether a resync could learn nothing. */
  boolean isComplete() {
    return lingering.isEmpty() && lagging.isEmpty();
  }
}
