package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Dependencies;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The order in which tables load.
 *
 * @param tables finds a table by its name in the model
 * @param keyedBy gives the tables from which one takes surrogate keys
 */
public record LoadOrder(
    Dependencies dependencies,
    Function<String, StoredTable> tables,
    Function<StoredTable, Stream<? extends StoredTable>> keyedBy) {
  /**
   * Puts each table after those it refers to or reads, and gives those with it. A ring of
   * references is cut at one.
   */
  public Map<StoredTable, List<StoredTable>> arrange(Collection<? extends StoredTable> all) {
    Map<StoredTable, List<StoredTable>> order = new LinkedHashMap<>();
    Set<StoredTable> seen = new HashSet<>();
    Deque<StoredTable> path = new ArrayDeque<>();
    for (StoredTable root : all) {
      if (!root.isExternal() && seen.add(root)) {
        path.push(root);
      }
      while (!path.isEmpty()) {
        StoredTable target = path.element();
        List<StoredTable> needs = needs(target);
        Optional<StoredTable> next =
            needs.stream()
                .filter(each -> !seen.contains(each) && !mustFollow(each, path))
                .findFirst();
        if (next.isPresent()) {
          seen.add(next.get());
          path.push(next.get());
        } else {
          path.pop();
          List<StoredTable> after = needs.stream().filter(order::containsKey).toList();
          order.put(target, after);
        }
      }
    }
    return order;
  }

  private boolean mustFollow(StoredTable target, Deque<StoredTable> waiting) {
    return dependencies.mustFollow(
        target.table(), other -> waiting.contains(tables.apply(other.name())));
  }

  private List<StoredTable> needs(StoredTable target) {
    Stream<? extends StoredTable> forKeys = keyedBy.apply(target);
    Stream<StoredTable> read =
        dependencies.reads(target.table()).stream().map(need -> tables.apply(need.first().name()));
    return Stream.concat(forKeys, read).filter(other -> !other.isExternal()).distinct().toList();
  }
}
