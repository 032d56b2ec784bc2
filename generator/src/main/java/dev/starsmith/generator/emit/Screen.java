package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.LoadRules;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values for {@code load/screen/screen.ftl}: what is checked and dropped before any row is applied.
 */
public final class Screen {
  private final ShapeSql shape;
  private final Source source;
  private final Extract extract;

  Screen(ShapeSql shape, Extract extract) {
    this.shape = shape;
    this.source = shape.source();
    this.extract = extract;
  }

  public Landing landing() {
    return extract.landing();
  }

  public Key identity() {
    return new Key(shape.reads().identity(), shape.settings().dialect());
  }

  public Key key() {
    return new Key(shape.reads().key(), shape.settings().dialect());
  }

  /** Whether rows are compared with the stored ones, and their keys looked up, while they land. */
  public boolean resolvesWhileLanding() {
    return !extract.isWhole()
        && extract.isDirect()
        && (shape.target().isFact() ? extract.feed().isScanned() : !isIncremental())
        && shape.reads().effective() == null
        && !shape.table().isAggregated()
        && shape.reads().sourceKey().isEmpty()
        && !carriesRejects()
        && !Erasure.isNeeded(shape.table())
        && shape.links().stream()
            .noneMatch(link -> link.isSelf() || link.waits() || !link.by().isEmpty());
  }

  /** Whether only the rows that differ land, and the same join finds those that have gone. */
  public boolean landsDifferences() {
    return resolvesWhileLanding() && !isIncremental();
  }

  /**
   * The source's columns of the key, where a unique index on them would spare an unlocked load its
   * count of each key's rows. Otherwise empty.
   */
  public List<String> columnsOfKey() {
    List<String> columns = new ArrayList<>();
    if (landsDifferences()
        && landing().guesses()
        && source.table() != null
        && looksForDuplicates()) {
      for (Field field : shape.reads().identity()) {
        SqlName column = new UserSql(field.from()).asColumn();
        if (column != null
            && field.zone() == null
            && field.type().family() != SqlType.Family.BINARY) {
          columns.add(column.text());
        }
      }
    }
    return columns;
  }

  /** Whether two landed rows can have one identity. */
  public boolean looksForDuplicates() {
    return hasIdentity() && (!shape.reads().isUnique() || isOrdered() || carriesRejects());
  }

  public boolean mayMergeKeys() {
    return !extract.isWhole() && shape.mayMergeKeys();
  }

  /** Whether a landed row can turn out to be bad. */
  public boolean hasProblems() {
    return landing().isChecked()
        || looksForDuplicates()
        || checksKeyApart()
        || !strictLinks().isEmpty()
        || !indirectLinks().isEmpty()
        || shape.reads().effective() != null;
  }

  /** The columns of {@code #Landed}. */
  public String declarations() {
    List<String> columns = landing().declarations();
    if (resolvesWhileLanding()) {
      columns.addAll(new Resolution(shape).declarations());
    }
    if (hasProblems() && !landing().isChecked()) {
      columns.addAll(Landing.PROBLEM);
    }
    if (numbersRows()) {
      columns.add("_Row bigint IDENTITY(1, 1)");
    }
    return Projection.list(columns);
  }

  private boolean numbersRows() {
    SecondRead second = extract.secondRead();
    return looksForDuplicates()
        || !shape.reads().sourceKey().isEmpty()
        || shape.reads().effective() != null
        || second != null && second.bringsStrays();
  }

  /** Whether the one statement that lands rows also makes their table, to run on several cores. */
  public boolean makesLanding() {
    return !shape.settings().dialect().insertsInParallel()
        && resolvesWhileLanding()
        && extract.secondRead() == null
        && !hasProblems()
        && !numbersRows();
  }

  /** Whether that statement looks keys up before it meets the stored rows, and must do so. */
  public boolean joinsInOrder() {
    return makesLanding() && !landsDifferences() && source.table() != null;
  }

  public Resolution resolution() {
    return new Resolution(shape);
  }

  public List<LinkSql> links() {
    return shape.links();
  }

  /** That a landed row is no delete. Empty if none can be. */
  public String isThere(String alias) {
    return landing().hasOperation() ? alias + "._Operation = 'U'" : "";
  }

  /** That a landed row is not bad. Empty if none can be. */
  public String isGood(String alias) {
    return hasProblems() ? alias + "._Problem IS NULL" : "";
  }

  /** Rows that are only summed may repeat. */
  public boolean hasIdentity() {
    return !shape.table().isAggregated() || !shape.reads().sourceKey().isEmpty();
  }

  /** The rows have a source key of their own, and must still not share the table's key. */
  public boolean checksKeyApart() {
    return !shape.reads().sourceKey().isEmpty() && !shape.table().isAggregated();
  }

  /** Whether several changes of one row can land, told apart by their sequence. */
  public boolean isOrdered() {
    return !extract.isWhole() && source.isOrdered();
  }

  public boolean isCaptured() {
    return isOrdered() && shape.feed().isCaptured();
  }

  /** Set where the feed holds states that may be older than what the table stores. */
  public @Nullable KnownStates knownStates() {
    return isOrdered() && shape.feed().repeatsStates() ? new KnownStates(shape) : null;
  }

  public boolean isIncremental() {
    return source.isIncremental();
  }

  /** Whether a row can land as a delete. */
  public boolean landsDeletes() {
    return reconciles()
        || parent() != null
        || isIncremental() && (source.showsDeletes() || source.where() != null);
  }

  /** Whether a landed delete can meet a row of its own key. */
  public boolean mayContradict() {
    return !extract.isWhole()
        && isIncremental()
        && (source.showsDeletes() || source.where() != null);
  }

  /** Whether a full read may remove rows: those that it lacks, or that it sees to have left. */
  public boolean guardsDeletes() {
    return reconciles() || !keepsDeleted() && (source.where() != null || parent() != null);
  }

  /** Whether the load must note which source rows have gone, although it removes nothing. */
  public boolean notesGone() {
    return shape.reads().effective() != null ? mayContradict() : keepsGoneRows();
  }

  /** Whether a remembered source row outlives its original. */
  public boolean keepsGoneRows() {
    return deletesSourceRows() && !reconciles();
  }

  /** Whether there can be open rejects. A resync leaves some even where bad rows fail a load. */
  public boolean hasRejects() {
    return (quarantines() || isOrdered() && keepsDeleted());
  }

  /** Whether a reject can outlast a load, or else each full read finds them all anew. */
  public boolean carriesRejects() {
    return !extract.isWhole() && hasRejects() && (isIncremental() || keepsDeleted());
  }

  /** The fields by which a reject is matched with newer rows. */
  public Key rejectKey() {
    List<Field> keys =
        shape.reads().fields().stream()
            .filter(field -> field.isKey() || shape.reads().parent().contains(field))
            .toList();
    return new Key(keys, shape.settings().dialect());
  }

  public Landing rejectKeys() {
    return landing().ofRejects("#Open", rejectKey().fields());
  }

  public Landing retried() {
    return landing().ofRejects(landing().table(), shape.reads().fields());
  }

  /** The key of the landed row {@code n}, as messages and rejects show it. */
  public String keyText() {
    String text = identity().text("n");
    return landing().hasBadKeys()
        ? "COALESCE(n." + landing().badKeyColumn() + " COLLATE DATABASE_DEFAULT, " + text + ")"
        : text;
  }

  /** Whether dated rows come from a source that also shows the rows it no longer holds. */
  public boolean readsRetracted() {
    return shape.reads().effective() != null && shape.feed().repeatsStates();
  }

  public boolean mayShareKey() {
    return shape.reads().mayShareKey();
  }

  public ObjectName sourceRows() {
    return shape.sourceRows();
  }

  public TableSql target() {
    return shape.target();
  }

  public boolean keepsDeleted() {
    return shape.keepsDeleted();
  }

  public boolean keepsLastOnly() {
    return isOrdered() && !shape.appliesInOrder();
  }

  /** The observation log must still see bad rows, to leave alone what they stand for. */
  public boolean dropsBadRows() {
    return hasProblems() && shape.reads().effective() == null && (quarantines() || isOrdered());
  }

  public boolean quarantines() {
    return shape.quarantines();
  }

  /** Whether a full read deletes the rows that it does not hold. */
  public boolean reconciles() {
    return !keepsDeleted() && shape.table().rules().deletes() != LoadRules.Deletes.UNSTATED;
  }

  /** Whether deletes are worked out for source rows, and not for rows of the table. */
  private boolean deletesSourceRows() {
    return shape.table().isAggregated() && !shape.reads().sourceKey().isEmpty();
  }

  /** The table that says what has been loaded. */
  public ObjectName loaded() {
    return deletesSourceRows() ? shape.sourceRows() : shape.target().name();
  }

  public Key loadedKey() {
    return deletesSourceRows() ? identity() : key();
  }

  public List<String> isLive(String alias) {
    return deletesSourceRows() ? List.of() : shape.target().isLive(alias);
  }

  /** The table that says whether a source row exists. */
  public ObjectName holder() {
    return shape.reads().effective() == null ? loaded() : shape.observations();
  }

  public List<String> holds(String stored, String landed) {
    List<String> conditions = new ArrayList<>(List.of(identity().same(stored, landed)));
    if (shape.reads().effective() == null) {
      conditions.addAll(isLive(stored));
    }
    return conditions;
  }

  public @Nullable Key parent() {
    List<Field> parent = shape.reads().parent();
    return parent.isEmpty() || !isIncremental()
        ? null
        : new Key(parent, shape.settings().dialect());
  }

  /** Whether two landed rows are exact copies. */
  public String areCopies(String left, String right) {
    List<String> same = new ArrayList<>();
    same.add("COALESCE(" + left + "._Source, N'') = COALESCE(" + right + "._Source, N'')");
    for (Field field : landing().fields()) {
      if (!shape.reads().identity().contains(field) && !field.isStamp()) {
        same.add(Expressions.sameIn(field, left, right));
      }
    }
    return Expressions.all(same);
  }

  /** The references whose member must already exist. */
  public List<LinkSql> strictLinks() {
    return shape.links().stream()
        .filter(link -> link.missing() == Reference.Missing.FAIL)
        .filter(link -> landing().fields().containsAll(link.fields()))
        .toList();
  }

  /** The references that find their member by other columns than its key. */
  public List<LinkSql> indirectLinks() {
    return shape.links().stream()
        .filter(link -> !link.by().isEmpty() && landing().fields().containsAll(link.fields()))
        .toList();
  }

  public boolean isDated() {
    return shape.reads().effective() != null;
  }
}
