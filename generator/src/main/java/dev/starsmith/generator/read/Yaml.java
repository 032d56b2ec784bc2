package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads one YAML document into {@link Node}s, within stated limits. */
public final class Yaml {
  public static final int MOST_BYTES = 32 << 20;
  public static final int MOST_DEPTH = 32;

  /** Counted with every alias written out, which bounds what aliases can expand to. */
  public static final int MOST_VALUES = 2_000_000;

  private static final Pattern URL = Pattern.compile("(?i)jdbc:(.*)");

  /** What the files of one model have used of the limits, which they share. */
  static final class Budget {
    private long bytes;
    private long values;
    private long characters;

    boolean isSpent() {
      return bytes > MOST_BYTES || characters > MOST_BYTES || values > MOST_VALUES;
    }
  }

  private record Anchored(Node node, long values, long characters) {}

  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Span span;

    Refusal(Span span, String message) {
      super(message);
      this.span = span;
    }
  }

  private final String file;
  private final String text;

  /** The text as errors quote it. A URL has no place in a model, and may hold a password. */
  private final String quotable;

  private final Map<String, Anchored> anchors = new HashMap<>();
  private final Budget budget;
  private @Nullable List<String> lines;

  private Yaml(String file, String text, Budget budget) {
    this.budget = budget;
    this.file = file;
    this.text = text;
    this.quotable =
        URL.matcher(text).replaceAll(url -> "jdbc:" + "*".repeat(url.group(1).length()));
  }

  /** The file's document, or nothing after reporting why. */
  public static Optional<Node> read(Path path, Diagnostics diagnostics) {
    return read(path, new Budget(), diagnostics);
  }

  static Optional<Node> read(Path path, Budget budget, Diagnostics diagnostics) {
    Span start = new Span(path.toString(), "", 1, 1, 1);
    StringWriter text = new StringWriter();
    try (InputStream in = Files.newInputStream(path)) {
      boolean isFirst = budget.bytes == 0;
      // A pipe or a device reports no size, so count what is read.
      byte[] bytes = in.readNBytes((int) Math.max(0, MOST_BYTES + 1 - budget.bytes));
      budget.bytes += bytes.length;
      if (budget.bytes > MOST_BYTES) {
        String message =
            isFirst
                ? "the file is larger than 32 MB"
                : "the model's files are larger than 32 MB together";
        diagnostics.error("limit", start, message, null);
        return Optional.empty();
      }
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (CharacterCodingException e) {
      diagnostics.error("encoding", start, "the file is not UTF-8 text", "save it as UTF-8");
      return Optional.empty();
    } catch (IOException e) {
      String cause = e instanceof NoSuchFileException ? "there is no such file" : e.getMessage();
      diagnostics.error("unreadable", start, "cannot read the file: " + cause, null);
      return Optional.empty();
    }
    return parse(path.toString(), text.toString(), budget, diagnostics);
  }

  /** The document in a text, or nothing after reporting why. */
  public static Optional<Node> parse(String file, String text, Diagnostics diagnostics) {
    return parse(file, text, new Budget(), diagnostics);
  }

  private static Optional<Node> parse(
      String file, String text, Budget budget, Diagnostics diagnostics) {
    Yaml yaml = new Yaml(file, text.replace("\r\n", "\n").replace('\r', '\n'), budget);
    try {
      return Optional.of(yaml.document());
    } catch (Refusal e) {
      diagnostics.error("yaml", e.span, String.valueOf(e.getMessage()), null);
    } catch (MarkedYamlEngineException e) {
      Span at = yaml.span(e.getProblemMark(), 1);
      diagnostics.error("yaml", at, e.getProblem(), yaml.hint(e));
    } catch (ReaderException e) {
      String message = "the character U+%04X is not allowed in YAML".formatted(e.getCodePoint());
      diagnostics.error(
          "yaml",
          yaml.spanAt(Math.max(0, yaml.text.indexOf(e.getCodePoint()))),
          message,
          "remove it");
    } catch (YamlEngineException | IllegalArgumentException e) {
      diagnostics.error("yaml", yaml.span(Optional.empty(), 1), "" + e.getMessage(), null);
    }
    return Optional.empty();
  }

  private String hint(MarkedYamlEngineException e) {
    if (text.startsWith("```")) {
      return "remove the lines of ``` around the YAML";
    }
    int hardSpace = Math.max(text.indexOf(":\u00a0"), text.indexOf("\n\u00a0"));
    if (hardSpace >= 0) {
      return "line "
          + spanAt(hardSpace + 1).line()
          + " has a no-break space (U+00A0): type a plain one";
    }
    if (e.getProblem().contains("TAB")) {
      return "indent with spaces, not tabs";
    }
    return String.valueOf(e.getContext()).contains("flow")
        ? "inside { } and [ ] a comma or a bracket ends the value: put the value in quotes"
        : "check the indentation, and quote a value that starts with [ or holds ': '";
  }

  private Node document() {
    // The parser copies its unread buffer at each refill, so a small one is slow on long values.
    LoadSettings settings =
        LoadSettings.builder().setCodePointLimit(MOST_BYTES).setBufferSize(1 << 16).build();
    Iterator<Event> events = new Parse(settings).parseString(text).iterator();
    Node document = null;
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent event) {
        Node node = node(event, events, 0);
        if (node instanceof Node.Scalar scalar && scalar.isNull()) {
          continue;
        }
        if (document != null) {
          throw new Refusal(node.span(), "a second document starts here; a file holds one");
        }
        document = node;
      }
    }
    if (document == null) {
      throw new Refusal(span(Optional.empty(), 1), "the file is empty");
    }
    return document;
  }

  private Node node(NodeEvent event, Iterator<Event> events, int depth) {
    if (event instanceof AliasEvent alias) {
      Span span = span(event.getStartMark(), 1);
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw new Refusal(span, "no anchor &" + alias.getAlias() + " ends before this alias");
      }
      count(anchored.values(), anchored.characters(), span);
      return anchored.node();
    }
    long valuesBefore = budget.values;
    long charactersBefore = budget.characters;
    Node node =
        event instanceof ScalarEvent scalar
            ? new Node.Scalar(
                scalar.getValue(), scalar.isPlain(), foldsDashes(scalar), span(scalar))
            : collection((CollectionStartEvent) event, events, depth + 1);
    count(1, node instanceof Node.Scalar scalar ? scalar.text().length() : 0, node.span());
    event
        .getAnchor()
        .ifPresent(
            anchor ->
                anchors.put(
                    anchor.getValue(),
                    new Anchored(
                        node, budget.values - valuesBefore, budget.characters - charactersBefore)));
    return node;
  }

  /** Compares what follows each {@code --} in the value with the lines that it was written on. */
  private boolean foldsDashes(ScalarEvent scalar) {
    int first = scalar.getStartMark().map(Mark::getLine).orElse(0);
    int last = scalar.getEndMark().map(Mark::getLine).orElse(0);
    if (first == last || scalar.isLiteral() || !scalar.getValue().contains("--")) {
      return false;
    }
    if (lines == null) {
      lines = text.lines().toList();
    }
    Set<String> written = new HashSet<>();
    lines
        .subList(first, Math.min(last + 1, lines.size()))
        .forEach(line -> written.add(wordsAfterDashes(line)));
    return scalar
        .getValue()
        .lines()
        .filter(line -> line.contains("--"))
        .map(Yaml::wordsAfterDashes)
        .anyMatch(words -> !written.contains(words));
  }

  /** Without punctuation, some of which is YAML's own. */
  private static String wordsAfterDashes(String line) {
    int dashes = line.indexOf("--");
    return dashes < 0 ? "-" : line.substring(dashes).replaceAll("\\W", "");
  }

  private Node collection(CollectionStartEvent start, Iterator<Event> events, int depth) {
    Span span = span(start.getStartMark(), 1);
    if (depth > MOST_DEPTH) {
      throw new Refusal(span, "nested deeper than the limit of " + MOST_DEPTH + " levels");
    }
    List<Node> children = new ArrayList<>();
    while (events.next() instanceof NodeEvent child) {
      children.add(node(child, events, depth));
    }
    boolean isMapping = start.getEventId() == Event.ID.MappingStart;
    if (start.isFlow()) {
      children = rejoin(children, isMapping ? 2 : 1);
    }
    return isMapping ? mapping(children, span) : new Node.Sequence(children, span);
  }

  /** Undoes YAML's split at the comma of {@code decimal(18,2)} inside braces or brackets. */
  private static List<Node> rejoin(List<Node> children, int step) {
    List<Node> joined = new ArrayList<>();
    for (int i = 0; i < children.size(); i += step) {
      Node.Scalar open = joined.isEmpty() ? null : unclosed(joined.get(joined.size() - 1));
      boolean alone =
          step == 1 || (children.get(i + 1) instanceof Node.Scalar value && value.text().isEmpty());
      if (open != null && alone && children.get(i) instanceof Node.Scalar rest && rest.plain()) {
        Span at = open.span();
        boolean tight = rest.span().column() == at.column() + at.length() + 1;
        String whole = open.text() + (tight ? "," : ", ") + rest.text();
        Span span = new Span(at.file(), at.fileText(), at.line(), at.column(), whole.length());
        joined.set(joined.size() - 1, new Node.Scalar(whole, true, span));
      } else {
        joined.addAll(children.subList(i, i + step));
      }
    }
    return joined;
  }

  private static Node.@Nullable Scalar unclosed(Node node) {
    if (!(node instanceof Node.Scalar scalar) || !scalar.plain() || scalar.text().length() > 4000) {
      return null;
    }
    int depth = 0;
    for (char c : scalar.text().toCharArray()) {
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    }
    return depth > 0 ? scalar : null;
  }

  private static Node.Mapping mapping(List<Node> children, Span span) {
    List<Node.Entry> entries = new ArrayList<>();
    List<Node.Entry> inherited = new ArrayList<>();
    for (int i = 0; i < children.size(); i += 2) {
      Node value = children.get(i + 1);
      if (!(children.get(i) instanceof Node.Scalar key)) {
        throw new Refusal(children.get(i).span(), "a key must be plain text: put it in quotes");
      }
      if (!key.plain() || !key.text().equals("<<")) {
        entries.add(new Node.Entry(key, value));
        continue;
      }
      for (Node base : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
        if (!(base instanceof Node.Mapping mapping)) {
          throw new Refusal(key.span(), "<< takes a mapping or a list of mappings");
        }
        inherited.addAll(mapping.entries());
      }
    }
    if (!inherited.isEmpty()) {
      Map<String, Node.Entry> byKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      entries.forEach(entry -> byKey.put(entry.key().text(), entry));
      inherited.removeIf(entry -> byKey.putIfAbsent(entry.key().text(), entry) != null);
      entries.addAll(0, inherited);
    }
    return new Node.Mapping(entries, span);
  }

  private void count(long moreValues, long moreCharacters, Span span) {
    budget.values += moreValues;
    budget.characters += moreCharacters;
    if (budget.characters > MOST_BYTES) {
      throw new Refusal(span, "more than the limit of 32 MB of text, with aliases written out");
    }
    if (budget.values > MOST_VALUES) {
      throw new Refusal(span, "more than the limit of 2,000,000 values, with aliases written out");
    }
  }

  private Span span(ScalarEvent event) {
    int start = event.getStartMark().map(Mark::getIndex).orElse(0);
    return span(event.getStartMark(), event.getEndMark().map(Mark::getIndex).orElse(0) - start);
  }

  private Span span(Optional<Mark> mark, int length) {
    return mark.isPresent()
        ? new Span(file, quotable, mark.get().getLine() + 1, mark.get().getColumn() + 1, length)
        : new Span(file, quotable, 1, 1, length);
  }

  private Span spanAt(int index) {
    int line = (int) text.substring(0, index).chars().filter(c -> c == '\n').count() + 1;
    return new Span(file, quotable, line, index - text.lastIndexOf('\n', index), 1);
  }
}
