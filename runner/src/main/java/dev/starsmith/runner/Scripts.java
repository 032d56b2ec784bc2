package dev.starsmith.runner;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where a run finds the text of its files. Paths are relative to the output folder. */
public interface Scripts {

  /** The text of a file, if there is one. */
  Optional<String> find(String path) throws RunException;

  /**
   * The trusted files of one migration, by path.
   *
   * @param folder see {@link Plan#migrationFolder}
   * @param history the warehouse's models, up to the one that the migration starts from
   * @param restated the values of {@code --restate}
   */
  Map<String, String> migration(String folder, List<Past> history, List<String> restated)
      throws RunException;

  /** The text of a file, refused unless it has the expected checksum. */
  default String read(Script script) throws RunException {
    String advice = " Restore the reviewed file, or generate the folder again.";
    String text =
        find(script.path())
            .orElseThrow(() -> new RunException(script.path() + " is missing." + advice));
    if (!Script.checksum(text).equalsIgnoreCase(script.sha256())) {
      throw new RunException(
          script.path() + " has changed since it was generated: its checksum differs." + advice);
    }
    return text;
  }
}
