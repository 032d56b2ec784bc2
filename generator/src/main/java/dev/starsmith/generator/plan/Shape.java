package dev.starsmith.generator.plan;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Physical;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Role;
import dev.starsmith.generator.model.Scd;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.apply.Apply;
import dev.starsmith.generator.plan.source.Feed;
import dev.starsmith.generator.schema.Bookkeeping;
import dev.starsmith.generator.schema.ColumnDef;
import dev.starsmith.generator.sql.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sourced table reads and what it stores, from which each step of its load is built. */
public class Shape {
  private final Settings settings;
  private final Table table;
  private final Source source;
  private final StoredTable target;
  private final SourceFacts facts;
  private final Reads reads;
  private final Apply apply;
  private final Feed feed;
  private final List<Link> links = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  /**
   * Lays out a table.
   *
   * @param tables finds any table by its name in the model
   */
  public Shape(
      Table table, Settings settings, Function<String, StoredTable> tables, SourceFacts facts) {
    Function<Reference, StoredTable> dimensionOf = each -> tables.apply(each.dimension().text());
    this.settings = settings;
    this.table = table;
    this.source = Objects.requireNonNull(table.source());
    this.target = tables.apply(table.name());
    this.facts = facts;
    this.reads = new Reads(table, dimensionOf, facts);
    this.apply = Apply.of(table, source);
    this.feed =
        Feed.of(source, apply.isInOrder(), table.rules().deletes() == LoadRules.Deletes.KEEP);
    for (int i = 0; i < table.references().size(); i++) {
      Reference reference = table.references().get(i);
      links.add(link(reference, dimensionOf.apply(reference), reads.references().get(i)));
    }
    addSlots();
  }

  private Link link(Reference reference, StoredTable dimension, List<Field> fields) {
    Located asOf = reference.asOf();
    ColumnDef time =
        asOf == null || !dimension.isVersioned()
            ? null
            : ColumnDef.of(table.column(asOf.text()).orElseThrow());
    Field unstored = dimension.isVersioned() ? reads.timeOf(reference) : null;
    return new Link(
        reference,
        target,
        dimension,
        fields,
        unstored == null ? time : unstored.column(),
        unstored,
        source.timeZone(),
        settings.dialect());
  }

  public Settings settings() {
    return settings;
  }

  public Table table() {
    return table;
  }

  public Source source() {
    return source;
  }

  public StoredTable target() {
    return target;
  }

  public SourceFacts facts() {
    return facts;
  }

  public Reads reads() {
    return reads;
  }

  public Apply apply() {
    return apply;
  }

  public Feed feed() {
    return feed;
  }

  public List<? extends Link> links() {
    return links;
  }

  /** The hash covers the columns that decide a row's main action, so it is right on every row. */
  private void addSlots() {
    boolean hashes = table.rules().compare() == LoadRules.Compare.HASH;
    boolean isVersioned = target.isVersioned();
    for (Column column : table.valueColumns()) {
      boolean decides = isVersioned ? column.scd().opensVersion() : column.scd() != Scd.FIXED;
      slots.add(new Slot(ColumnDef.of(column), column.scd(), null, hashes && decides, false));
    }
    for (Link link : links) {
      slots.add(new Slot(link.columnDef(), link.reference().scd(), link, false, false));
    }
    if (hashes) {
      Scd scd = isVersioned ? Scd.VERSION : Scd.OVERWRITE;
      slots.add(new Slot(Bookkeeping.column(table, Role.ROW_HASH), scd, null, false, true));
    }
  }

  public List<Slot> slots() {
    return slots;
  }

  public List<Slot> slotsWhere(Predicate<Slot> which) {
    return slots.stream().filter(which).toList();
  }

  /** Whether one load can open several versions of a key. */
  public boolean appliesInOrder() {
    return apply.isInOrder();
  }

  public boolean keepsDeleted() {
    return table.rules().deletes() == LoadRules.Deletes.KEEP;
  }

  public ObjectName observations() {
    return settings.serving("Observed", table);
  }

  /** Where rows that wait for a member are remembered. A log of dated rows needs no such table. */
  public @Nullable ObjectName waitingRows() {
    return links.stream().anyMatch(Link::waits) && !apply.restates()
        ? settings.serving("Waiting", table)
        : null;
  }

  /** The business keys that are remembered there. */
  public List<Field> awaited() {
    return links.stream()
        .filter(Link::waits)
        .flatMap(link -> link.landedFields().stream())
        .distinct()
        .toList();
  }

  public ObjectName sourceRows() {
    return settings.serving("RowsOf", table);
  }

  /** Microsoft advises against MERGE into a columnstore. */
  public boolean merges() {
    return settings.merges() && table.physical().storage() == Physical.Storage.ROWSTORE;
  }

  public boolean quarantines() {
    return table.rules().badRows() == LoadRules.BadRows.QUARANTINE;
  }

  /** What is remembered of a source row: where it belongs and, if summed, what it contributes. */
  public List<Field> remembered() {
    return table.isAggregated()
        ? reads.fields()
        : Stream.concat(reads.sourceKey().stream(), reads.key().stream()).toList();
  }
}
