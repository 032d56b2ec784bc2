package dev.starsmith.sandbox.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements that define objects. A name that is not given is empty. */
public sealed interface Ddl extends Command {
  record CreateDatabase(String name, @Nullable String collation) implements Ddl {}

  /** Options map to their values, such as CHANGE_TRACKING to ON. The name of CURRENT is empty. */
  record AlterDatabase(String name, Map<String, String> options) implements Ddl {}

  record CreateSchema(String name, String owner) implements Ddl {}

  record SecurityPolicy(Name name, boolean create, List<Filter> filters, boolean on)
      implements Ddl {}

  record Filter(Source.Invocation predicate, Name table) {}

  /** Puts the server's configured values to use. */
  record Reconfigure() implements Ddl {}

  /** Creates a role or a user. */
  record CreatePrincipal(String name) implements Ddl {}

  /** A change of permissions or membership, which the sandbox does not enforce. */
  record Permission() implements Ddl {}

  record CreateTable(
      Name name, Elements elements, @Nullable Versioning versioning, @Nullable Place place)
      implements Ddl {}

  record CreatePartitionFunction(String name, Expr.TypeName type) implements Ddl {}

  record CreatePartitionScheme(String name, String function) implements Ddl {}

  record CreateIndex(Name table, Key index) implements Ddl {}

  record CreateSequence(Name name, Expr.TypeName type, long start, long step) implements Ddl {}

  record CreateSynonym(Name name, Name target) implements Ddl {}

  /** A procedure (type P) has a body; a view (V) and an inline function (IF) have a query. */
  record Routine(
      String type,
      boolean create,
      boolean alter,
      Name name,
      List<Parameter> parameters,
      List<String> columns,
      List<Stmt> body,
      @Nullable Query query,
      String text)
      implements Ddl {}

  record Drop(String what, List<Name> names, boolean ifExists) implements Ddl {}

  record DropIndex(Name table, String name, boolean ifExists) implements Ddl {}

  record Truncate(Name table) implements Ddl {}

  /** UPDATE STATISTICS, or an index rebuild. */
  record Maintain(Name table) implements Ddl {}

  record Add(Name table, Elements elements, boolean check) implements Ddl {}

  record AlterColumn(Name table, ColumnDef column) implements Ddl {}

  record DropParts(Name table, List<Part> parts) implements Ddl {}

  record Enforce(Name table, List<String> constraints, boolean on, boolean check) implements Ddl {}

  record Track(Name table, boolean on) implements Ddl {}

  record SetVersioning(Name table, Versioning versioning) implements Ddl {}

  record Part(boolean column, String name, boolean ifExists) {}

  /** An ON clause: a filegroup, or a partition scheme with its column. */
  record Place(String name, List<String> columns) {}

  record Versioning(boolean on, @Nullable Name history) {}

  record Elements(List<ColumnDef> columns, List<Key> keys, List<Rule> rules) {}

  record Identity(long seed, long step) {}

  /** A column. {@code generated} is 1 for ROW START, 2 for ROW END, else 0. */
  record ColumnDef(
      String name,
      Expr.@Nullable TypeName type,
      @Nullable String collation,
      @Nullable Boolean nullable,
      @Nullable Identity identity,
      @Nullable Expr computed,
      int generated,
      boolean hidden) {}

  enum Role {
    PRIMARY_KEY,
    UNIQUE_CONSTRAINT,
    UNIQUE_INDEX,
    INDEX,
    COLUMNSTORE
  }

  record Key(
      String name,
      Role role,
      @Nullable Boolean clustered,
      List<String> columns,
      List<String> included,
      @Nullable Expr filter,
      String filterText,
      @Nullable Place place) {}

  sealed interface Rule {
    String name();
  }

  record Check(String name, Expr condition, String text) implements Rule {}

  record DefaultValue(String name, String column, Expr value, String text, boolean withValues)
      implements Rule {}

  /** Its actions are standard SQL, such as ON DELETE CASCADE, or empty. */
  record ForeignKey(
      String name, List<String> columns, Name table, List<String> referenced, String actions)
      implements Rule {}
}
