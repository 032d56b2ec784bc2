package dev.starsmith.generator.read;

import dev.starsmith.runner.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the model that a warehouse was deployed from. */
public final class ManifestReader {
  private ManifestReader() {}

  /**
   * A deployed model.
   *
   * @param hash the manifest's own, or null if the document was a model and no manifest
   */
  public record Deployed(ModelInput model, @Nullable String hash) {}

  /** The model in a document that is a manifest or itself a model, or nothing after an error. */
  public static Optional<Deployed> read(Node document, List<String> sets, Diagnostics diagnostics) {
    Node model = Overrides.child(document, "model");
    if (model == null || Overrides.child(document, "format") == null) {
      return Optional.of(new Deployed(ModelInput.ofNode(document).with(sets), null));
    }
    // A newer format may have other keys, so its version is looked at before anything else.
    if (Overrides.child(document, "format") instanceof Node.Scalar format
        && IntStream.rangeClosed(1, Plan.FORMAT_VERSION)
            .noneMatch(known -> format.text().equals("" + known))) {
      diagnostics.error(
          "format",
          format.span(),
          "the manifest has format "
              + format.text()
              + ", and this release knows only up to "
              + Plan.FORMAT_VERSION,
          "use the newer release of Starsmith that wrote it");
      return Optional.empty();
    }
    Fields fields =
        new Fields(
            document,
            List.of("format", "hash", "model"),
            "the manifest",
            document.span(),
            diagnostics);
    fields.require("hash", "use the manifest as Starsmith wrote it");
    String hash = fields.value("hash", ManifestReader::hash);
    return diagnostics.hasErrors()
        ? Optional.empty()
        : Optional.of(new Deployed(ModelInput.ofNode(model), hash));
  }

  private static String hash(String text) {
    if (!text.matches("[0-9a-f]{64}")) {
      throw new IllegalArgumentException("it must be 64 hex digits");
    }
    return text;
  }
}
