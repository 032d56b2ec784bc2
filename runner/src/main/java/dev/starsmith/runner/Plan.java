package dev.starsmith.runner;

import java.util.List;

/**
 * Everything that one run executes.
 *
 * @param controlSchema the bracket-quoted schema of the control tables and procedures
 * @param modelHash identifies the manifest; another one in the warehouse needs a migration
 * @param scriptsHash identifies the generated objects; another one needs only a new deployment
 * @param loads in an order that puts each table after the ones that it waits for
 */
public record Plan(
    String warehouse,
    String controlSchema,
    String modelHash,
    String scriptsHash,
    Script deploy,
    List<Load> loads) {

  /** The newest layout of the manifest and the control tables that this release knows. */
  public static final int FORMAT_VERSION = 2;

  public Plan {
    loads = List.copyOf(loads);
  }

  /** Where the scripts that lead from one manifest to another lie in the output folder. */
  public static String migrationFolder(String fromHash, String toHash) {
    return "migrations/" + fromHash.substring(0, 12) + "-to-" + toHash.substring(0, 12);
  }
}
