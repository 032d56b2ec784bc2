package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.UserSql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that holds the surrogate key of a dimension's row.
 *
 * @param from the business key in the source; empty for columns named as the dimension's key
 * @param by the dimension's columns that find the member, if not those of its key
 * @param asOf the column whose time picks the version
 * @param asOfValue the source value whose time picks it, and which is not stored
 * @param isNullable it stores NULL in place of the unknown key
 * @param durableColumn the column with the member's durable key, if the dimension has those
 * @param cascades a new version of the member opens one of the row that refers to it
 * @param missing null for the default, which depends on the dimension
 */
public record Reference(
    String name,
    Located dimension,
    List<UserSql> from,
    List<Located> by,
    @Nullable Located asOf,
    @Nullable UserSql asOfValue,
    String column,
    @Nullable String durableColumn,
    Scd scd,
    boolean cascades,
    @Nullable Missing missing,
    boolean isRequired,
    boolean isNullable,
    @Nullable String description,
    @Nullable String renamedFrom,
    Span span) {

  public enum Missing {
    INFER,
    UNKNOWN,
    FAIL
  }

  /** The business key in the source. By default its columns are named as the dimension's. */
  public List<UserSql> reads(Table target) {
    if (!from.isEmpty()) {
      return from;
    }
    if (target.kind().isTime()) {
      return List.of(UserSql.column(name));
    }
    return matched(target).stream()
        .map(part -> target.kind() == Kind.JUNK ? part.source() : UserSql.column(part.name()))
        .toList();
  }

  /** The dimension's columns that those values are compared with. A calendar or clock has none. */
  public List<Column> matched(Table target) {
    return by.isEmpty()
        ? target.keyColumns()
        : by.stream().flatMap(part -> target.column(part.text()).stream()).toList();
  }

  public Reference withDurableColumn(String durable) {
    return new Reference(
        name,
        dimension,
        from,
        by,
        asOf,
        asOfValue,
        column,
        durable,
        scd,
        cascades,
        missing,
        isRequired,
        isNullable,
        description,
        renamedFrom,
        span);
  }

  public Missing missingFrom(Table target) {
    if (missing != null) {
      return missing;
    }
    return target.kind() == Kind.EXTERNAL || !by.isEmpty() ? Missing.UNKNOWN : Missing.INFER;
  }
}
