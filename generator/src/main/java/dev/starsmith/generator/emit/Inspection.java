package dev.starsmith.generator.emit;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.SourceType;
import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.plan.TypePairs;
import dev.starsmith.generator.sql.ObjectName;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlText;
import dev.starsmith.generator.sql.SqlType;
import dev.starsmith.generator.sql.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values for {@code source/describe.ftl} and the check before a read: what a table reads. */
public final class Inspection {
  private final ShapeSql shape;
  private final Extract extract;
  private final List<Probe> probes = new ArrayList<>();
  private final List<String> values = new ArrayList<>();
  private final List<Use> uses = new ArrayList<>();

  /**
   * Expressions that one empty table takes the types of.
   *
   * @param before how many values the earlier probes have
   */
  public record Probe(String table, int before, List<String> values) {}

  /**
   * One thing that a value is read as.
   *
   * @param field null for the column that the feed follows
   * @param kind what {@link TypePairs} calls the type or the feed
   */
  public record Use(String from, String label, @Nullable Field field, String kind) {}

  Inspection(ShapeSql shape, Extract extract) {
    this.shape = shape;
    this.extract = extract;
    UserSql followed = shape.source().changeColumn();
    if (followed != null) {
      String feed = Keywords.of(shape.source().changes());
      uses.add(new Use(followed.toString(), feed, null, "feed:" + feed));
    }
    for (Field field : shape.reads().fields()) {
      if (!field.from().matches("(?i)[\\s(]*NULL[\\s)]*")) {
        String kind = TypePairs.kindOf(field.type().base().toString());
        uses.add(new Use(field.from(), field.label(), field, kind));
      }
    }
    List<String> apart =
        uses.stream()
            .filter(Inspection::mayBeRowversion)
            .map(Use::from)
            .distinct()
            .skip(1)
            .toList();
    addProbe(
        uses.stream().map(Use::from).distinct().filter(from -> !apart.contains(from)).toList());
    apart.forEach(from -> addProbe(List.of(from)));
  }

  public static Inspection of(TableLoad load) {
    return new Inspection(load.shape(), load.extract());
  }

  /** A table can have only one rowversion, and a join can bring several. */
  private static boolean mayBeRowversion(Use use) {
    Field field = use.field();
    return field == null
        ? use.kind().equals("feed:rowversion")
        : field.type().family() == SqlType.Family.BINARY && field.type().size() == 8;
  }

  private void addProbe(List<String> read) {
    if (!read.isEmpty()) {
      probes.add(new Probe("#Probe" + (probes.size() + 1), values.size(), read));
      values.addAll(read);
    }
  }

  public Extract extract() {
    return extract;
  }

  public ObjectName procedure() {
    return shape.settings().serving("Inspect", shape.table());
  }

  public List<Probe> probes() {
    return probes;
  }

  /** Each expression once. Its place here, from one, is its ordinal in a description. */
  public List<String> values() {
    return values;
  }

  public List<Use> uses() {
    return uses;
  }

  /** For each value, the name of the column that it is, as a literal. An expression has none. */
  public List<String> columnNames() {
    return values.stream()
        .map(from -> new UserSql(from).asColumn())
        .map(column -> column == null ? "N''" : column.literal())
        .toList();
  }

  /** Whether SQL Server and Babelfish describe this source alike. */
  public boolean isPortable() {
    return shape.source().table() != null
        && values.stream().allMatch(from -> new UserSql(from).asColumn() != null)
        && shape.reads().fields().stream().allMatch(field -> field.collation() == null);
  }

  /** Whether the source reads a table that only a deployment creates. */
  public boolean needsDeployment(Warehouse warehouse) {
    return shape.table().sourceObjects().all().stream()
        .anyMatch(object -> warehouse.creates(shape.source(), object));
  }

  public boolean isLocked() {
    return shape.facts().isLocked();
  }

  /** The columns of the unique index that the load relies on, if it relies on one. */
  public List<String> uniqueKey() {
    return Objects.requireNonNullElse(shape.facts().uniqueKey(shape.reads().identity()), List.of());
  }

  public boolean asksForIndexes() {
    return !uniqueKey().isEmpty() || !extract.screen().columnsOfKey().isEmpty();
  }

  /** The rows of {@code #Wanted}, each as a list of literals. */
  public List<String> wanted() {
    return uses.stream().map(this::wanted).toList();
  }

  private String wanted(Use use) {
    Field field = use.field();
    SqlName column = new UserSql(use.from()).asColumn();
    List<String> row = new ArrayList<>();
    row.add(Integer.toString(values.indexOf(use.from()) + 1));
    row.add(SqlText.literal(use.label()));
    row.add(SqlText.literal(column == null ? "..." : use.from()));
    if (field == null) {
      row.addAll(List.of("'" + use.kind() + "', NULL, NULL, NULL", "NULL", "0", "0"));
    } else {
      row.add("'" + use.kind() + "', " + type(field.type().base().toString(), field.type()));
      row.add(field.collation() == null ? "NULL" : SqlText.literal(field.collation()));
      row.add(bit(shape.reads().identity().contains(field)));
      row.add(bit(field.zone() != null || field.isEffective()));
    }
    SourceType locked = shape.facts().typeOf(use.from());
    if (locked != null) {
      row.add(type(locked.name(), asDescribed(locked.type())));
      row.add(bit(field != null && !locked.isNullable() && (field.isKey() || field.isRequired())));
      row.add(bit(field != null && shape.facts().sharesCollation(field)));
    }
    return String.join(", ", row);
  }

  /** Babelfish cannot tell six digits of a second from seven. */
  private @Nullable SqlType asDescribed(@Nullable SqlType type) {
    boolean isFinest =
        type != null
            && type.family() == SqlType.Family.TIME
            && type.size() >= shape.settings().dialect().secondDigits();
    return type != null && isFinest && !extract.isRemote() ? new SqlType(type.base(), 7, 0) : type;
  }

  private static String type(String name, @Nullable SqlType type) {
    String size = name.equals("decimal") ? "NULL, NULL" : "0, 0";
    return "'" + name + "', " + (type == null ? size : type.size() + ", " + type.scale());
  }

  private static String bit(boolean holds) {
    return holds ? "1" : "0";
  }
}
