package dev.starsmith.generator.importer;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a source's collation asks of a warehouse that has one of the usual ones. */
final class Collations {
  private static final String WESTERN =
      "(?i)(SQL_Latin1_General_(Pref_)?CP1|Latin1_General(_100)?|bbf_unicode_(cp1|general))";
  private static final Pattern CODE_PAGE_1252 =
      Pattern.compile(WESTERN + "_(C[IS]|BIN)(?!\\w*UTF8)\\w*");
  private static final Pattern USUAL = Pattern.compile(WESTERN + "_CI_AS(_SC)?");

  private Collations() {}

  /** Whether a {@code varchar} of this collation may hold letters that the usual ones lack. */
  static boolean needsUnicode(@Nullable String collation) {
    return collation != null && !CODE_PAGE_1252.matcher(collation).matches();
  }

  /**
   * The collation that keeps keys as alike or as different as in the source, unless a usual one
   * does.
   */
  static Optional<String> ofKey(@Nullable String collation) {
    // The text is stored as Unicode, and servers before 2019 lack the UTF-8 collations.
    return Optional.ofNullable(collation)
        .map(name -> name.replaceFirst("(?i)_UTF8$", ""))
        .filter(name -> !USUAL.matcher(name).matches());
  }
}
