package dev.starsmith.generator.schema;

import dev.starsmith.generator.model.Column;
import dev.starsmith.generator.model.Reference;
import dev.starsmith.generator.model.Table;
import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns that work tables hold beside a model's own, which therefore cannot take their names.
 */
public final class WorkColumns {
  public static final SqlName EFFECTIVE = new SqlName("_Effective");
  public static final SqlName STAMP = new SqlName("_Stamp");
  public static final ColumnDef STATE =
      ColumnDef.required(new SqlName("_State"), SqlType.parse("varchar(9)"));
  public static final ColumnDef BACKFILL =
      ColumnDef.nullable(new SqlName("_Backfill"), SqlType.BIGINT);
  public static final ColumnDef FROM_LOAD =
      ColumnDef.nullable(new SqlName("_FromLoad"), SqlType.BIGINT);
  public static final ColumnDef IS_GONE = ColumnDef.nullable(new SqlName("_IsGone"), SqlType.BIT);

  /** Reserving another would refuse models that are in use. See {@link #free}. */
  private static final String NAMES =
      """
      _age _backfill _balance _base _batch _code _committime _effective _end _first _firstseen
      _follows _from _incopy _isnew _isread _isstored _last _lastgood _lastsign _lsn _member _opens
      _operation _order _ordinal _overwrites _pick _problem _row _sequence _sign _since _source
      _stamp _start _state _step _stored _time _to _version
      """;

  private static final Set<String> RESERVED =
      Set.copyOf(Pattern.compile("\\s+").splitAsStream(NAMES).toList());

  private WorkColumns() {}

  /** Whether some table cannot have a column of this name. */
  public static boolean isReserved(String name) {
    return isAlwaysReserved(name) || IS_GONE.name().matches(name);
  }

  public static boolean isReserved(String name, Table table) {
    return table.isAggregated() && table.keepsSourceRows()
        ? isReserved(name)
        : isAlwaysReserved(name);
  }

  private static boolean isAlwaysReserved(String name) {
    return RESERVED.contains(SqlName.fold(name)) || name.matches("(?i)_key\\d+");
  }

  /** The name of a work column that is not reserved: it takes a number if the table has it too. */
  public static String free(String wanted, Table table) {
    Set<String> taken =
        Stream.concat(
                table.columns().stream().map(Column::name),
                table.references().stream().map(Reference::column))
            .map(SqlName::fold)
            .collect(Collectors.toSet());
    String name = wanted;
    for (int number = 2; taken.contains(SqlName.fold(name)); number++) {
      name = wanted + number;
    }
    return name;
  }
}
