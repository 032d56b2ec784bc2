package dev.starsmith.sandbox.syntax;

import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and checks table hints, which have no other effect here. */
final class Hints {
  private static final Set<String> ISOLATION =
      Set.of("NOLOCK", "READCOMMITTED", "READCOMMITTEDLOCK", "REPEATABLEREAD", "SERIALIZABLE");
  private static final Set<String> GRANULARITY =
      Set.of("ROWLOCK", "PAGLOCK", "TABLOCK", "TABLOCKX");
  private static final Set<String> MODE = Set.of("UPDLOCK", "XLOCK");
  private static final Set<String> OTHERS =
      Set.of(
          "INDEX",
          "FORCESEEK",
          "FORCESCAN",
          "NOEXPAND",
          "NOWAIT",
          "READPAST",
          "KEEPIDENTITY",
          "KEEPDEFAULTS",
          "IGNORE_CONSTRAINTS",
          "IGNORE_TRIGGERS",
          "SNAPSHOT");

  private Hints() {}

  /** Reads the hints that come next, if any. {@code target} says that their table is written. */
  static void read(Tokens in, boolean target) {
    Set<String> hints = new HashSet<>();
    if (in.accept("WITH", "(")) {
      do {
        hints.add(hint(in));
      } while (in.accept(",") || !in.accept(")"));
    } else if (in.accept("(", "NOLOCK", ")")) {
      hints.add("NOLOCK");
    }
    boolean dirty = hints.contains("NOLOCK");
    if (dirty && target) {
      throw in.error(
          1065,
          "The NOLOCK and READUNCOMMITTED lock hints are not allowed for target tables of INSERT, UPDATE, DELETE or MERGE statements.");
    }
    if (Stream.of(ISOLATION, GRANULARITY, MODE)
            .anyMatch(group -> group.stream().filter(hints::contains).count() > 1)
        || (dirty
            && !(Collections.disjoint(hints, GRANULARITY) && Collections.disjoint(hints, MODE)))) {
      throw in.error(1047, "Conflicting locking hints specified.");
    }
  }

  private static String hint(Tokens in) {
    String written = in.next().text();
    String name =
        switch (written.toUpperCase(Locale.ROOT)) {
          case "READUNCOMMITTED" -> "NOLOCK";
          case "HOLDLOCK" -> "SERIALIZABLE";
          default -> written.toUpperCase(Locale.ROOT);
        };
    if (Stream.of(ISOLATION, GRANULARITY, MODE, OTHERS).noneMatch(group -> group.contains(name))) {
      throw in.error(321, "\"%s\" is not a recognized table hints option.", written);
    }
    if (in.accept("=") && !in.at("(")) {
      in.next();
    } else if (in.at("(")) {
      in.skipGroup();
    }
    return name;
  }
}
