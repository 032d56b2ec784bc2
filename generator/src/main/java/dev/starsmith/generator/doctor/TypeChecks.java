package dev.starsmith.generator.doctor;

import dev.starsmith.generator.emit.Inspection;
import dev.starsmith.generator.emit.TableLoad;
import dev.starsmith.generator.model.Lock;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.TypePairs;
import dev.starsmith.generator.sql.SqlName;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds what a source says of its values today against the model and its lock. */
final class TypeChecks {
  private static final String RENEW = "Run `starsmith lock`, and deploy.";
  private static final List<String> DISTINCTIONS = List.of("_BIN", "_CS_", "_AS_", "_KS_", "_WS_");

  private final Visit visit;
  private final TableLoad load;
  private final Lock.Entry found;
  private final String id;

  TypeChecks(Visit visit, TableLoad load, Lock.Entry found) {
    this.visit = visit;
    this.load = load;
    this.found = found;
    this.id = load.target().table().id();
  }

  /** {@code collation} is that of the warehouse's database. */
  void run(String collation) {
    Inspection inspection = Inspection.of(load);
    for (Inspection.Use use : inspection.uses()) {
      SourceType type = found.values().get(use.from());
      if (type == null) {
        continue;
      }
      SourceType locked = load.shape().facts().typeOf(use.from());
      if (locked == null) {
        conversion(use, type);
      } else {
        drift(use, locked, type);
      }
      Field field = use.field();
      if (field != null
          && field.type().isText()
          && load.shape().reads().identity().contains(field)) {
        key(use, type, Objects.requireNonNullElse(field.collation(), collation));
      }
    }
    Set<String> relied = folded(inspection.uniqueKey());
    if (!relied.isEmpty()
        && found.uniqueKeys().stream().noneMatch(key -> relied.containsAll(folded(key)))) {
      visit.fail(
          id + ": the unique index on " + String.join(", ", inspection.uniqueKey()) + " is gone.",
          "Restore it. Or: " + RENEW);
    }
  }

  private void conversion(Inspection.Use use, SourceType type) {
    TypePairs.Rule rule = TypePairs.rule(TypePairs.kindOf(type.name()), use.kind());
    Field field = use.field();
    String problem = id + ": " + use.label() + " is " + type.written() + " in the source";
    if (rule.verdict() == TypePairs.Verdict.LOCKED) {
      visit.fail(problem + ", which converts only with a lock.", RENEW);
    } else if (rule.verdict() == TypePairs.Verdict.REFUSED && field == null) {
      visit.fail(problem + ".", rule.cureFor(use.from()) + ".");
    } else if (rule.verdict() == TypePairs.Verdict.REFUSED && field != null) {
      visit.fail(
          problem + ", which has no faithful conversion to " + field.type() + ".",
          "Say what is meant, as in `from: " + rule.cureFor(use.from()) + "`.");
    }
  }

  private void drift(Inspection.Use use, SourceType locked, SourceType type) {
    String about = id + ": " + use.label();
    Field field = use.field();
    if (!locked.written().equals(type.written())) {
      visit.fail(
          about + " is " + type.written() + ", and was locked as " + locked.written() + ".", RENEW);
    } else if (field != null
        && (field.isKey() || field.isRequired())
        && type.isNullable()
        && !locked.isNullable()) {
      visit.fail(about + " may be NULL, and was locked as NOT NULL.", RENEW);
    } else if (field != null
        && load.shape().facts().sharesCollation(field)
        && !String.valueOf(type.collation()).equalsIgnoreCase(locked.collation())) {
      visit.fail(
          about
              + " has the collation "
              + type.collation()
              + ", and was locked with "
              + locked.collation()
              + ".",
          RENEW);
    }
  }

  private void key(Inspection.Use use, SourceType type, String stored) {
    String theirs = Objects.requireNonNullElse(type.collation(), stored);
    if (!has(stored, "_BIN")
        && DISTINCTIONS.stream().anyMatch(flag -> has(theirs, flag) && !has(stored, flag))) {
      visit.warn(
          id
              + ": "
              + theirs
              + " keeps values of the key "
              + use.label()
              + " apart that "
              + stored
              + " merges.",
          "Write `collation: " + theirs + "` on that column.");
    }
  }

  private static boolean has(String collation, String flag) {
    return (collation.toUpperCase(Locale.ROOT) + "_").contains(flag);
  }

  private static Set<String> folded(List<String> columns) {
    return columns.stream().map(SqlName::fold).collect(Collectors.toSet());
  }
}
