package dev.starsmith.runner;

import dev.starsmith.runner.jdbc.UsageErrors;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the loads that an option names. */
final class Selection {

  private Selection() {}

  /** The loads of a run, in the plan's order. */
  static List<Load> of(List<Load> loads, RunOptions options) throws RunException {
    if (!options.restate.isEmpty() && !options.migrate) {
      throw new RunException("--restate goes with --migrate.");
    }
    Set<Load> chosen = checked("--only", loads, options.only);
    Set<Load> rebuilt = checked("--rebuild", loads, options.rebuild);
    if (options.range != null && (!options.resync || chosen.size() != 1 || !rebuilt.isEmpty())) {
      throw new RunException("--range goes with --resync and one --only, and not with --rebuild.");
    }
    if (options.preview && options.dryRun) {
      throw new RunException("Give --preview, which runs the loads, or --dry-run, which does not.");
    }
    return chosen.isEmpty()
        ? loads
        : loads.stream().filter(load -> chosen.contains(load) || rebuilt.contains(load)).toList();
  }

  static boolean isRebuilt(Load load, Job job) {
    return job.options().rebuild.stream()
        .anyMatch(name -> named(job.plan().loads(), name).contains(load));
  }

  private static Set<Load> checked(String option, List<Load> loads, List<String> names)
      throws RunException {
    Set<Load> chosen = new HashSet<>();
    for (String name : names) {
      List<Load> named = named(loads, name);
      if (named.isEmpty()) {
        throw new RunException(option + unknown(loads, name));
      }
      chosen.addAll(named);
    }
    return chosen;
  }

  private static List<Load> named(List<Load> loads, String name) {
    List<Load> byTable = loads.stream().filter(l -> l.table().equalsIgnoreCase(name)).toList();
    return byTable.isEmpty()
        ? loads.stream().filter(l -> l.name().equalsIgnoreCase(name)).toList()
        : byTable;
  }

  private static String unknown(List<Load> loads, String name) {
    if (UsageErrors.looksLikeUrl(name)) {
      return " takes the name of a table.";
    }
    ToIntFunction<String> distance =
        other ->
            LevenshteinDistance.getDefaultInstance()
                .apply(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    return ": no table named '"
        + name
        + "' is loaded."
        + loads.stream()
            .flatMap(load -> Stream.of(load.name(), load.table()))
            .min(Comparator.comparingInt(distance))
            .filter(best -> distance.applyAsInt(best) <= Math.max(2, name.length() / 3))
            .map(best -> " Did you mean '" + best + "'?")
            .orElse("");
  }
}
