package dev.starsmith.generator.scenario;

import dev.starsmith.runner.jdbc.Batch;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Something that SQL Server has and Babelfish lacks. */
public enum Feature {
  CDC("change data capture", "\\b(sp|fn)_cdc_"),
  CHANGE_TRACKING("Change Tracking", "\\bCHANGE_TRACKING|\\bCHANGETABLE\\b"),
  TEMPORAL("temporal tables", "\\bSYSTEM_VERSIONING\\b|\\bFOR\\s+SYSTEM_TIME\\b"),
  ROWVERSION("rowversion feeds", "\\bMIN_ACTIVE_ROWVERSION\\b"),
  COLUMNSTORE("columnstore indexes", "\\bCOLUMNSTORE\\s+INDEX\\b|\\bCLUSTERED\\s+COLUMNSTORE\\b"),
  BRACKET_IN_NAME("] in a name", "\\]\\]"),
  MERGE(
      "MERGE (--set target=babelfish compiles without it)",
      "(?:^|[\\s;(])MERGE\\s++(?!JOIN|UNION)"),
  /** Anything else, which only {@code needs} can say. */
  SQLSERVER("the behaviour of SQL Server that this scenario needs", null);

  private final String description;
  private final @Nullable Pattern sign;

  Feature(String description, @Nullable String sign) {
    this.description = description;
    this.sign = sign == null ? null : Pattern.compile(sign, Pattern.CASE_INSENSITIVE);
  }

  /** The features that a script uses outside its strings and comments. */
  static Set<Feature> usedBy(String script) {
    Set<Feature> used = EnumSet.noneOf(Feature.class);
    String code = new Batch(script, 1, 1).code();
    for (Feature feature : values()) {
      if (feature.sign != null && feature.sign.matcher(code).find()) {
        used.add(feature);
      }
    }
    return used;
  }

  String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  String description() {
    return description;
  }
}
