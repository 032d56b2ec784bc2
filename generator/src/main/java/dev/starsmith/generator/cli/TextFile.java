package dev.starsmith.generator.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** A file that the command line names. */
final class TextFile {
  private TextFile() {}

  static String read(Path file, CommandSpec spec) {
    try (InputStream in = Files.newInputStream(file)) {
      StringWriter text = new StringWriter();
      new YamlUnicodeReader(in).transferTo(text);
      return text.toString().replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new ParameterException(
          spec.commandLine(), file + " is neither UTF-8 nor UTF-16: save it as Unicode text.");
    } catch (IOException e) {
      throw new ParameterException(
          spec.commandLine(),
          "Cannot read " + file + (Files.exists(file) ? "." : ": there is no such file."));
    }
  }
}
