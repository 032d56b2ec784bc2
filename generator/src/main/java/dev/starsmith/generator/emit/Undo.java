package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Source;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Values for the procedures in {@code recovery/}. */
public record Undo(Warehouse warehouse) {
  private static final Set<Source.Changes> FORGETFUL =
      Set.of(Source.Changes.CDC, Source.Changes.CHANGE_TRACKING, Source.Changes.TEMPORAL);

  /** The journals in load order, in which a table comes after those that it points at. */
  public List<Journal> journals() {
    return warehouse.steps().stream()
        .flatMap(step -> warehouse.installsOf(step.target().table()).stream())
        .map(install -> warehouse.journals().of(install.table().name()))
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * The journals of dimensions that refer to each other, where a foreign key runs against that
   * order.
   */
  public List<Journal> pointingAhead() {
    return journals().stream().filter(this::pointsAhead).toList();
  }

  public boolean pointsAhead(Journal journal) {
    if (journal.released().isEmpty()) {
      return false;
    }
    List<Journal> all = journals();
    return all.subList(all.indexOf(journal) + 1, all.size()).stream()
        .filter(later -> !later.table().isAuxiliary())
        .map(later -> later.table().owner().name())
        .anyMatch(
            name ->
                journal.table().owner().references().stream()
                    .anyMatch(each -> each.dimension().text().equalsIgnoreCase(name)));
  }

  public List<TableSql> calendars() {
    return warehouse.generated();
  }

  /** The tables in which a load that failed may have committed rows. */
  public List<TableSql> batched() {
    return warehouse.loads().stream().filter(TableLoad::isBatched).map(TableLoad::target).toList();
  }

  /** The reads of feeds that hold changes only for a time. */
  public List<Extract> forgetful() {
    return warehouse.loads().stream()
        .map(TableLoad::extract)
        .filter(extract -> FORGETFUL.contains(extract.source().changes()))
        .toList();
  }
}
