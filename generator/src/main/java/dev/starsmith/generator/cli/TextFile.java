package dev.starsmith.generator.cli;

import dev.starsmith.runner.FolderScripts;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** A file that the command line names. */
final class TextFile {
  private TextFile() {}

  static String read(Path file, CommandSpec spec) {
    try {
      return FolderScripts.text(file);
    } catch (CharacterCodingException e) {
      throw new ParameterException(
          spec.commandLine(), file + " is not UTF-8 text: save it as UTF-8.");
    } catch (IOException e) {
      throw new ParameterException(
          spec.commandLine(),
          "Cannot read " + file + (Files.exists(file) ? "." : ": there is no such file."));
    }
  }
}
