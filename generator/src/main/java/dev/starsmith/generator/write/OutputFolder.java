package dev.starsmith.generator.write;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of generated files. An index in it lists them, so that stale ones can be removed and a
 * user's own files are never touched.
 */
public final class OutputFolder {
  private static final String INDEX = ".starsmith-files";
  private static final String LIBRARY = "lib/starsmith-runner.jar";

  private final Path root;
  private final Map<String, String> files;
  private final String banner;

  /**
   * Describes what a folder should hold.
   *
   * @param banner words near the top of each generated file that can become stale
   */
  public OutputFolder(Path root, Map<String, String> generated, String banner) {
    this.root = root.normalize();
    this.banner = banner;
    this.files = new TreeMap<>(generated);
    files.put(INDEX, String.join("\n", new TreeSet<>(generated.keySet())) + "\n");
  }

  /** A line for each file that is missing, different or stale. Changes nothing. */
  public List<String> differences() {
    List<String> differences = new ArrayList<>();
    files.forEach(
        (path, text) -> {
          if (!holds(path, text)) {
            differences.add((Files.exists(root.resolve(path)) ? "changed: " : "missing: ") + path);
          }
        });
    stale(indexed()).forEach(path -> differences.add("stale: " + path));
    return differences;
  }

  /** Brings the folder up to date, or throws before any change if a user's file is in the way. */
  public void write() {
    Set<String> indexed = indexed();
    boolean isNew = !Files.exists(root);
    List<String> changed =
        files.keySet().parallelStream()
            .filter(path -> isNew || !holds(path, files.get(path)))
            .toList();
    for (String path : changed) {
      if (!isNew
          && !path.equals(INDEX)
          && !indexed.contains(path)
          && Files.exists(root.resolve(path))) {
        throw failure(
            path, new IOException("Starsmith did not write it; move it, or choose another --out"));
      }
    }
    // Stale files go first: on some file systems one is the same file as a new one in another case.
    List<String> stale = stale(indexed);
    stale.forEach(this::delete);
    if (changed.contains(INDEX)) {
      write(INDEX);
    }
    changed.stream()
        .map(path -> root.resolve(path).getParent())
        .filter(Objects::nonNull)
        .distinct()
        .forEach(this::createFolder);
    changed.parallelStream().forEach(this::write);
    if (!stale.isEmpty()) {
      files.keySet().stream()
          .filter(path -> !Files.exists(root.resolve(path)))
          .forEach(this::write);
    }
  }

  /** Copies the library that the generated runner needs. */
  public void writeRunnerLibrary() {
    Path target = root.resolve(LIBRARY);
    try (InputStream library = OutputFolder.class.getResourceAsStream("/" + LIBRARY)) {
      if (library == null) {
        throw new IOException("this build of Starsmith lacks it; build with `mvn package`");
      }
      createFolder(root.resolve("lib"));
      Files.copy(library, target, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw failure(LIBRARY, e);
    }
  }

  private void write(String path) {
    try {
      if (path.equals(INDEX)) {
        createFolder(root);
      }
      try (Writer out = Files.newBufferedWriter(root.resolve(path))) {
        out.write(Objects.requireNonNull(files.get(path)));
      }
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private void createFolder(Path folder) {
    try {
      Files.createDirectories(folder.toAbsolutePath());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot create the folder " + folder + ": " + e, e);
    }
  }

  private void delete(String path) {
    try {
      Path file = root.resolve(path);
      Files.delete(file);
      Path folder = file.getParent();
      if (path.contains("/") && folder != null) {
        try (Stream<Path> rest = Files.list(folder)) {
          if (rest.findAny().isEmpty()) {
            Files.delete(folder);
          }
        }
      }
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  /** A checkout may have turned line ends into CRLF, which changes no meaning. */
  private boolean holds(String path, @Nullable String text) {
    return read(path).map(found -> found.replace("\r\n", "\n").equals(text)).orElse(false);
  }

  private Optional<String> read(String path) {
    Path file = root.resolve(path);
    try {
      return Files.isRegularFile(file)
          ? Optional.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8))
          : Optional.empty();
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private Set<String> indexed() {
    return read(INDEX).stream()
        .flatMap(String::lines)
        .filter(path -> path.matches("[\\w-][\\w./-]*") && !path.contains(".."))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A listed file that has lost its banner has been replaced by one of the user's own. */
  private List<String> stale(Set<String> indexed) {
    return indexed.stream()
        .filter(path -> !files.containsKey(path))
        .filter(path -> read(path).filter(text -> text.lastIndexOf(banner, 400) >= 0).isPresent())
        .toList();
  }

  private UncheckedIOException failure(String path, IOException cause) {
    String why = cause.getClass() == IOException.class ? cause.getMessage() : cause.toString();
    return new UncheckedIOException("cannot write " + root.resolve(path) + ": " + why, cause);
  }
}
