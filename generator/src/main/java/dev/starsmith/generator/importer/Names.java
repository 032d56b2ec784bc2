package dev.starsmith.generator.importer;

import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.SqlName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Hands out names that a model accepts and that differ from each other. */
final class Names {
  /** Leaves room for the prefixes and suffixes that a name is given. */
  private static final int LONGEST = 110;

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastNumber = new HashMap<>();

  /** Takes a name as it is, and says whether it was free. */
  boolean reserve(String name) {
    return name.equals(tidy(name))
        && !WorkColumns.isReserved(name)
        && taken.add(SqlName.fold(name));
  }

  /** The wanted name, else the second choice, else that with a number. */
  String claim(String wanted, String otherwise) {
    return claim(wanted, otherwise, "");
  }

  /** A name that is free with this suffix, which is what it takes. */
  String claim(String wanted, String otherwise, String suffix) {
    String name = tidy(wanted, LONGEST - 10);
    String base = tidy(otherwise, LONGEST - 10);
    if (reserve(name + suffix)) {
      return name;
    }
    name = base;
    while (!reserve(name + suffix)) {
      name = base + (lastNumber.merge(SqlName.fold(base), 1, Integer::sum) + 1);
    }
    return name;
  }

  private static String tidy(String name) {
    return tidy(name, LONGEST);
  }

  private static String tidy(String name, int longest) {
    String line = name.replaceAll("\\p{Cc}", " ").strip();
    if (line.length() > longest) {
      int cut = Character.isLowSurrogate(line.charAt(longest)) ? longest - 1 : longest;
      line = line.substring(0, cut).strip();
    }
    return line.isEmpty() ? "Unnamed" : line;
  }
}
