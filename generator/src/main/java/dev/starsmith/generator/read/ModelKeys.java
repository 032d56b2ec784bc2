package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Role;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The keys that each mapping of a model takes. */
public final class ModelKeys {
  /** The value that a draft has where its author must choose. No key accepts it. */
  public static final String UNDECIDED = "<decide>";

  public static final List<String> INCLUDED = words("systems dimensions facts staging");
  public static final List<String> MODEL =
      with(
          words(
              "warehouse schema control_schema dml target keep_undo end_of_time names environments include"),
          INCLUDED);
  public static final List<String> SYSTEM = words("database remote");
  public static final List<String> SOURCE =
      words(
          "system table query where changes lookback key effective time_zone server_time_zone"
              + " start_at tracks row_security");
  public static final List<String> CHANGES = words("watermark rowversion sequence lookback");
  public static final List<String> TRACK = words("key keys");
  public static final List<String> COLUMN =
      words(
          "type from scd required personal unknown collation aggregate description renamed_from adopted_from");
  public static final List<String> REFERENCE =
      words(
          "dimension from by as_of column scd cascade missing required nullable description renamed_from");
  public static final List<String> AS_OF = words("from");
  public static final List<String> SURROGATE = words("type sequence");
  public static final List<String> TYPES =
      words("is_current is_active is_deleted is_inferred revision created_load_id updated_load_id");
  public static final List<String> LAG = words("from to");
  public static final List<String> CALENDAR =
      words("from to fiscal_year_start key date_column standard_columns columns");
  public static final List<String> PARTITION = words("scheme column");
  public static final List<String> INDEX = words("columns include");
  public static final List<String> HOOKS = words("before after");
  public static final List<String> CHECK = words("max_changed never reconcile query severity");
  public static final List<String> NAMES = Arrays.stream(Role.values()).map(Keywords::of).toList();

  private static final List<String> TABLE =
      words(
          "source columns references description table names surrogate types without deletes compare bad_rows adopt"
              + " first_load_batch hooks checks after storage compression filegroup indexes foreign_keys");
  public static final List<String> DIMENSION =
      with(
          words("key scd durable_key junk clock calendar fiscal_year_start external unknown_key"),
          TABLE);
  public static final List<String> FACT =
      with(words("kind grain period offset lags replace_by partition"), TABLE);

  public static final List<String> STAGING =
      words(
          "source key grain kind columns description table names deletes replace_by compare bad_rows first_load_batch hooks checks after storage compression filegroup indexes");

  private ModelKeys() {}

  private static List<String> words(String words) {
    return List.of(words.split(" "));
  }

  private static List<String> with(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
