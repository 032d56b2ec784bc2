package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code load/verify.sql.ftl}: what holds a table against the warehouse's records.
 *
 * @param links its references
 * @param referrers the references into it
 * @param log its log of dated rows, if it has one
 * @param summed its remembered source rows, if totals are added up from them
 * @param recordsRows its loads note whether they left rows, and start afresh if those are gone
 */
public record Verification(
    ObjectName procedure,
    Install install,
    List<LinkSql> links,
    List<LinkSql> referrers,
    @Nullable ObjectName log,
    @Nullable ObjectName summed,
    boolean recordsRows) {

  /** One for each table that is loaded. */
  public static List<Verification> of(Warehouse warehouse) {
    Map<TableSql, List<LinkSql>> referrers =
        warehouse.loads().stream()
            .flatMap(load -> load.shape().links().stream())
            .collect(Collectors.groupingBy(LinkSql::dimension));
    List<Verification> all = new ArrayList<>();
    for (Warehouse.Step step : warehouse.steps()) {
      Table table = step.target().table();
      ShapeSql shape = warehouse.load(table.name()).map(TableLoad::shape).orElse(null);
      boolean isSummed =
          shape != null
              && table.isAggregated()
              && shape.source().isIncremental()
              && !table.isAdopted();
      all.add(
          new Verification(
              warehouse.settings().serving("Verify", table),
              warehouse.installsOf(table).get(0),
              shape == null ? List.of() : shape.links(),
              referrers.getOrDefault(step.target(), List.of()),
              shape != null && table.isEffectiveDated() ? shape.observations() : null,
              shape != null && isSummed ? shape.sourceRows() : null,
              warehouse.load(table.name()).filter(TableLoad::recordsRows).isPresent()
                  && !step.target().isPeriodic()));
    }
    return all;
  }

  public TableSql target() {
    return install.target();
  }

  /** The external dimensions that it looks keys up in. */
  public List<TableSql> externals() {
    return links.stream().map(LinkSql::dimension).filter(TableSql::isExternal).distinct().toList();
  }

  /** Whether a row's time picks among the versions of a dimension. */
  public boolean picksVersionOf(TableSql dimension) {
    return links.stream().anyMatch(link -> link.isTimed() && link.dimension().equals(dimension));
  }

  /** The references into other tables that this warehouse loads. */
  public List<LinkSql> ownLinks() {
    return links.stream().filter(link -> !link.dimension().isExternal() && !link.isSelf()).toList();
  }
}
