package dev.starsmith.generator.schema;

import dev.starsmith.generator.sql.SqlName;
import dev.starsmith.generator.sql.SqlType;
import java.util.Set;
import java.util.regex.Pattern;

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

  private static final String NAMES =
      """
      _age _backfill _badkey _balance _base _batch _code _committime _copies _differs _effective
      _end _first _firstseen _follows _from _hash _incopy _isgone _isnew _isread _isstored _last
      _lastgood _lastsign _lsn _member _offers _opens _operation _order _ordinal _overwrites
      _pick _problem _row _sequence _sign _since _source _stamp _start _state _step _stored
      _time _to _version _byload _fromload
      """;
  private static final Set<String> RESERVED =
      Set.copyOf(Pattern.compile("\\s+").splitAsStream(NAMES).toList());

  private WorkColumns() {}

  public static boolean isReserved(String name) {
    return name.startsWith("_")
        && (RESERVED.contains(SqlName.fold(name)) || name.matches("(?i)_key\\d+"));
  }
}
