package dev.starsmith.sandbox.types;

import dev.starsmith.sandbox.error.SqlError;
import java.util.Locale;
import java.util.regex.Pattern;

/** A SQL Server collation, of which the sandbox models sensitivity and the code page. */
public record Collation(String name) {
  public static final Collation DEFAULT = new Collation("SQL_Latin1_General_CP1_CI_AS");
  public static final Collation TEMPDB = new Collation("Latin1_General_100_CS_AS");
  public static final Collation BINARY = new Collation("Latin1_General_BIN2");

  private static final Pattern VALID =
      Pattern.compile("(?i)\\w+_(BIN2?|C[IS]_A[IS](_KS)?(_WS)?(_SC)?)(_UTF8)?");

  public static Collation named(String name) {
    if (!VALID.matcher(name).matches()) {
      throw SqlError.compile(448, "Invalid collation '%s'.", name);
    }
    return new Collation(name);
  }

  private boolean has(String flag) {
    return name.toUpperCase(Locale.ROOT).contains(flag);
  }

  public boolean ignoresCase() {
    return has("_CI_");
  }

  public boolean ignoresAccents() {
    return has("I_AI") || has("S_AI");
  }

  public boolean isUtf8() {
    return has("_UTF8");
  }

  public boolean sameAs(Collation other) {
    return name.equalsIgnoreCase(other.name);
  }

  /** The name of the PostgreSQL collation that compares text of this kind alike. */
  public String storage(Kind kind) {
    boolean bytewise = !kind.isUnicode() && has("SQL_") && !ignoresAccents();
    return has("_BIN")
        ? "\"C\""
        : (bytewise ? "sql_" : "")
            + (ignoresCase() ? "ci_" : "cs_")
            + (ignoresAccents() ? "ai" : "as");
  }
}
