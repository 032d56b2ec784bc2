package dev.starsmith.runner;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The reviewed files of an output folder. */
public record FolderScripts(Path root) implements Scripts {

  private static final Pattern SUM = Pattern.compile("(\\p{XDigit}{64}) [ *](.+)");

  /** Reads UTF-8, without the byte order mark and the CRLF that an editor or a checkout adds. */
  public static String text(Path file) throws IOException {
    String text = Files.readString(file);
    return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n");
  }

  @Override
  public Optional<String> find(String path) throws RunException {
    try {
      Path base = root.toAbsolutePath().normalize();
      Path file = base.resolve(path).normalize();
      if (!file.startsWith(base)) {
        throw new RunException(path + " lies outside the output folder.");
      }
      return Optional.of(text(file));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (CharacterCodingException e) {
      throw new RunException(path + " has changed since it was generated: it is not UTF-8.");
    } catch (IOException | InvalidPathException e) {
      throw new RunException("Cannot read " + path + ": " + e);
    }
  }

  @Override
  public Map<String, String> migration(String folder, List<Past> history, List<String> restated)
      throws RunException {
    if (!restated.isEmpty()) {
      throw new RunException(
          "This runner runs reviewed scripts as they are. Give --restate to 'starsmith migrate'.");
    }
    String list = folder + "/SHA256SUMS";
    Optional<String> sums = find(list);
    if (sums.isEmpty()) {
      throw new RunException(
          list
              + " is missing, so this folder holds no reviewed migration from the deployed model."
              + " Write it with 'starsmith migrate'.");
    }
    Map<String, String> files = new HashMap<>();
    for (String line : sums.get().lines().filter(text -> !text.isBlank()).toList()) {
      Matcher sum = SUM.matcher(line);
      if (!sum.matches()) {
        throw new RunException(list + " has a line that is not a checksum and a file name.");
      }
      String path = folder + "/" + sum.group(2);
      files.put(path, read(new Script(path, sum.group(1))));
    }
    return files;
  }
}
