package dev.starsmith.runner;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A reviewed file.
 *
 * @param path relative to the output folder, with forward slashes
 * @param sha256 the {@link #checksum} of its text
 */
public record Script(String path, String sha256) {

  public static Script of(String path, String text) {
    return new Script(path, checksum(text));
  }

  /** The SHA-256 of a text in UTF-8, as lower-case hex. */
  public static String checksum(String text) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      // A script can be tens of megabytes, so it is encoded piece by piece.
      OutputStream bytes = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
      try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8))) {
        out.write(text);
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
