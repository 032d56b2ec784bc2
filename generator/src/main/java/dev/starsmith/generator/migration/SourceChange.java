package dev.starsmith.generator.migration;

import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.plan.Shape;
import dev.starsmith.generator.plan.source.Cdc;
import dev.starsmith.generator.plan.source.Transport;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a migration changes in the way a table is read, and what follows for its next load. */
public final class SourceChange {
  private final Lineage lineage;
  private final Shape old;
  private final Shape shape;
  private final Source was;
  private final Source is;
  private final boolean hasLeft;

  /** The parts of the model that now give other values or other rows. */
  private final List<String> changed = new ArrayList<>();

  SourceChange(
      Lineage lineage, Shape old, Shape shape, boolean hasLeft, Predicate<Member> isRestated) {
    this.lineage = lineage;
    this.old = old;
    this.shape = shape;
    this.was = old.source();
    this.is = shape.source();
    this.hasLeft = hasLeft;
    for (Member member : lineage.members()) {
      lineage
          .origin(member)
          .filter(origin -> !origin.reads().equals(member.reads()) && !isRestated.test(member))
          .ifPresent(origin -> changed.add("`from` of " + member.name()));
    }
    if (!Objects.equals(was.query(), is.query())) {
      changed.add("`query`");
    }
    if (!Objects.equals(was.where(), is.where())) {
      changed.add("`where`");
    }
  }

  /** What a stored position belongs to. */
  private static List<String> feedOf(Source source) {
    Object place =
        source.system() != null && source.isRemote()
            ? "remote " + source.system().name()
            : Transport.databaseOf(source);
    return Stream.concat(
            Stream.of(source.changes(), source.changeColumn(), place, source.table()),
            source.tracks().stream().map(Source.Track::table))
        .map(part -> SqlName.fold(String.valueOf(part)))
        .toList();
  }

  public boolean changesFeed() {
    return !feedOf(was).equals(feedOf(is));
  }

  /** Whether only a full read can bring what the new model asks for. */
  public boolean schedulesResync() {
    boolean gainsKey = was.key().isEmpty() && !is.key().isEmpty();
    Table after = shape.table();
    boolean lacksRows =
        after.keepsSourceRows()
            && (!old.table().keepsSourceRows() || (hasLeft && !after.isAggregated()));
    boolean takesUp = lineage.members().stream().anyMatch(m -> lineage.returning(m).isPresent());
    return is.isIncremental()
        && (!changed.isEmpty() || changesFeed() || gainsKey || lacksRows || takesUp);
  }

  /**
   * Whether the position goes. A feed that reports deletes keeps its own, or they would be lost.
   */
  public boolean dropsPosition() {
    return schedulesResync() && (changesFeed() || !is.showsDeletes());
  }

  /** Whether the feed holds past states, which the table must not take for news. */
  public boolean startsHistory() {
    boolean tracksOthers =
        lineage.members().stream()
            .anyMatch(m -> lineage.origin(m).filter(old -> old.scd() != m.scd()).isPresent());
    return shape.feed().repeatsStates()
        && (schedulesResync()
            || tracksOthers
            || shape.appliesInOrder() != old.appliesInOrder()
            || shape.keepsDeleted() != old.keepsDeleted());
  }

  boolean readsMoreCaptured() {
    return shape.feed() instanceof Cdc && !changesFeed() && !named(old).containsAll(named(shape));
  }

  /** Every name that may be a captured column. */
  private static Set<String> named(Shape shape) {
    Source source = shape.source();
    List<UserSql> read = new ArrayList<>();
    shape.reads().fields().forEach(field -> read.add(new UserSql(field.from())));
    Stream.of(source.where(), source.query()).filter(Objects::nonNull).forEach(read::add);
    for (Source.Track track : source.tracks()) {
      track.columns().forEach(column -> read.add(UserSql.column(column.text())));
      Stream.ofNullable(track.keys()).forEach(read::add);
    }
    return read.stream()
        .flatMap(sql -> sql.names().stream())
        .map(SqlName::fold)
        .collect(Collectors.toSet());
  }

  List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    String versions =
        shape.table().isVersioned() ? " A tracked value that differs opens a version." : "";
    if (!changed.isEmpty()) {
      steps.add(
          step(
              String.join(", ", changed) + " changes",
              "At the next load every row whose value then differs takes the new one." + versions));
    }
    if (!Objects.equals(was.effective(), is.effective())) {
      steps.add(
          step("`effective` changes", "Rows are logged under their new times as they are read."));
    }
    if (changesFeed() && is.isIncremental()) {
      steps.add(step("The source or its feed changes", "The stored position no longer applies."));
    }
    if (schedulesResync()) {
      steps.add(
          new Step(
              shape.table().id(),
              "Schedule a resync",
              Step.Rating.REWRITES_ROWS,
              "The next load reads every row"
                  + (is.startAt() == null ? "" : " from `start_at` on")
                  + ". Rows that the source no longer holds stay until a run with --resync."));
    }
    if (readsMoreCaptured()) {
      steps.add(
          step(
              "CDC must capture more columns",
              is.isRemote()
                  ? "First run the source's set-up script, which adds a second capture instance if one is needed. Then load once more with the old scripts, and only then upgrade. Otherwise the next load needs --resync."
                  : "The source's set-up script adds a second capture instance if one is needed. The upgrade checks for it, drains the old one with one more load, and switches. The old instance can then be disabled."));
    }
    return steps;
  }

  private Step step(String change, String note) {
    return new Step(shape.table().id(), change, Step.Rating.METADATA_ONLY, note);
  }
}
