package dev.starsmith.generator.review;

import dev.starsmith.generator.render.Renderer;
import dev.starsmith.generator.render.SqlObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The SQL files that a review shows. Each table claims its own, and the rest are shown together.
 */
public final class Scripts {
  /** Beyond this many characters of deploy.sql, a page links to scripts and holds none. */
  private static final int MOST_EMBEDDED = 3_000_000;

  private static final Pattern PART = Pattern.compile("\n-- ===== (.+) =====\n");
  private static final Pattern LATER_SENTENCES = Pattern.compile("(?<=\\.)\\s.*");

  private final Map<String, String> files;
  private final Map<String, SqlObject> objects = new LinkedHashMap<>();
  private final Set<String> claimed = new HashSet<>();
  private final boolean isEmbedded;

  /** One file, by its path in the output folder. */
  public record Script(Scripts all, String path) {
    public String anchor() {
      return "s-" + path;
    }

    /**
     * Its text, with a line in place of each file that it includes. Null if pages only link to it.
     */
    public @Nullable String text() {
      if (!all.isEmbedded) {
        return null;
      }
      String text = Objects.requireNonNull(all.files.get(path));
      return all.objects.containsKey(path) ? text : all.outline(text);
    }

    /** What its first comment says of it. */
    public String purpose() {
      SqlObject object = all.objects.get(path);
      String comment =
          (object == null ? "" : object.body())
              .lines()
              .dropWhile(line -> !line.startsWith("-- "))
              .takeWhile(line -> line.startsWith("-- "))
              .map(line -> line.substring(3))
              .collect(Collectors.joining(" "));
      return LATER_SENTENCES.matcher(comment).replaceFirst("").replace("`", "");
    }
  }

  /** Files of one sort that belong to no table. */
  public record Group(String title, List<Script> scripts) {}

  Scripts(Renderer renderer, Map<String, String> files) {
    this.files = files;
    renderer.objects().forEach(object -> objects.put(object.path(), object));
    this.isEmbedded = files.getOrDefault("deploy.sql", "").length() <= MOST_EMBEDDED;
  }

  /** Leaves out each included file that the page shows, letter for letter, elsewhere. */
  private String outline(String script) {
    StringBuilder outline = new StringBuilder();
    int shown = 0;
    for (Matcher part = PART.matcher(script); part.find(); ) {
      SqlObject object = objects.get(part.group(1));
      if (object != null && part.start() >= shown && script.startsWith(object.body(), part.end())) {
        outline
            .append(script, shown, part.end())
            .append("-- (shown under its own name on this page)\n");
        shown = part.end() + object.body().length();
      }
    }
    return outline.append(script, shown, script.length()).toString();
  }

  public boolean isEmbedded() {
    return isEmbedded;
  }

  /** Those of these files that exist. */
  List<Script> claim(List<String> paths) {
    List<String> found = paths.stream().filter(files::containsKey).toList();
    claimed.addAll(found);
    return found.stream().map(path -> new Script(this, path)).toList();
  }

  /** What a person runs. */
  public List<Script> entries() {
    return files.keySet().stream()
        .filter(
            path -> path.endsWith(".sql") && !objects.containsKey(path) && !claimed.contains(path))
        .sorted()
        .map(path -> new Script(this, path))
        .toList();
  }

  /** The parts of deploy.sql that no table has claimed. */
  public List<Group> shared() {
    Map<String, List<Script>> groups = new LinkedHashMap<>();
    for (String title : List.of("Control tables", "Procedures", "Steps of the deployment")) {
      groups.put(title, new ArrayList<>());
    }
    objects.forEach(
        (path, object) -> {
          if (!claimed.contains(path)) {
            Objects.requireNonNull(groups.get(title(object))).add(new Script(this, path));
          }
        });
    return groups.entrySet().stream()
        .map(each -> new Group(each.getKey(), each.getValue()))
        .toList();
  }

  private static String title(SqlObject object) {
    return switch (object.kind()) {
      case CONTROL_TABLE -> "Control tables";
      case CONTROL_PROCEDURE, PROCEDURE -> "Procedures";
      default -> "Steps of the deployment";
    };
  }
}
