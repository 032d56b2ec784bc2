package dev.starsmith.generator.scenario;

import dev.starsmith.generator.model.Span;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.Node;
import dev.starsmith.runner.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.ParameterException;

/** Checks a scenario's YAML. What it returns is complete only if it reports no error. */
final class ScenarioReader {

  private static final List<String> KINDS =
      List.of("model", "sql", "insert", "given", "load", "expect", "cdc");
  private static final List<String> FLAGS =
      List.of(
          "resync",
          "env",
          "rebuild",
          "restate",
          "accept",
          "preview",
          "range",
          "allow-mass-delete",
          "only",
          "threads",
          "dry-run",
          "timeout",
          "retries",
          "wait");

  private final Path file;
  private final Diagnostics diagnostics;
  private boolean hasModel;

  ScenarioReader(Path file, Diagnostics diagnostics) {
    this.file = file;
    this.diagnostics = diagnostics;
  }

  Scenario read(Node.Mapping root) {
    Fields fields = new Fields(root, diagnostics);
    fields.allowOnly(List.of("scenario", "needs", "systems", "audit", "steps"));
    String title = fields.text("scenario").map(Node.Scalar::text).orElse("").strip();
    List<Step> steps = new ArrayList<>();
    fields.required("steps").ifPresent(node -> steps.addAll(steps(node)));
    return new Scenario(file, title, needs(fields), systems(fields), steps, fields.isOn("audit"));
  }

  private Set<Feature> needs(Fields fields) {
    List<String> words = Stream.of(Feature.values()).map(Feature::keyword).toList();
    Set<Feature> needs = EnumSet.noneOf(Feature.class);
    for (Node.Scalar need : fields.texts("needs")) {
      fields
          .word(need, "needs", words)
          .ifPresent(word -> needs.add(Feature.valueOf(word.toUpperCase(Locale.ROOT))));
    }
    return needs;
  }

  private Map<String, String> systems(Fields fields) {
    Map<String, String> systems = new HashMap<>();
    Node node = fields.mapping().get("systems").orElse(null);
    if (node instanceof Node.Mapping mapping) {
      new Fields(mapping, diagnostics).refuseRepeats();
      for (Node.Entry entry : mapping.entries()) {
        String system = entry.key().text();
        fields
            .text(entry.value(), system)
            .ifPresent(database -> systems.put(system.toLowerCase(Locale.ROOT), database.text()));
      }
    } else if (node != null) {
      error(node.span(), "'systems' maps each remote system to a database, as in {crm: CrmDb}");
    }
    return systems;
  }

  private List<Step> steps(Node node) {
    if (Fields.items(node).isEmpty()) {
      error(node.span(), "a scenario needs at least one step");
    }
    return Fields.items(node).stream().flatMap(item -> step(item).stream()).toList();
  }

  private Optional<Step> step(Node node) {
    if (!(node instanceof Node.Mapping mapping) || mapping.entries().isEmpty()) {
      error(node.span(), "a step is a mapping with one of: " + String.join(", ", KINDS));
      return Optional.empty();
    }
    List<String> kinds = KINDS.stream().filter(kind -> mapping.get(kind).isPresent()).toList();
    Node.Scalar first = mapping.entries().get(0).key();
    Span span = first.span();
    if (kinds.isEmpty()) {
      diagnostics.unknown(
          "unknown-key", span, "unknown step '" + first.text() + "'", first.text(), KINDS);
      return Optional.empty();
    } else if (kinds.size() > 1) {
      diagnostics.error(
          "bad-value", span, "one step has " + String.join(" and ", kinds), "start each with '- '");
      return Optional.empty();
    }
    Fields fields = new Fields(mapping, diagnostics);
    return switch (kinds.get(0)) {
      case "model" -> model(span, fields);
      case "sql" -> sql(span, fields);
      case "insert" -> insert(span, fields);
      case "given" -> given(span, fields);
      case "load" -> load(span, fields);
      case "expect" -> expect(span, fields);
      default -> capture(span, fields);
    };
  }

  private Optional<Step> model(Span span, Fields fields) {
    fields.allowOnly(List.of("model"));
    hasModel = true;
    return fields
        .required("model")
        .flatMap(
            node ->
                node instanceof Node.Mapping
                    ? Optional.of(ModelInput.ofNode(node))
                    : path(fields, "model").map(ModelInput::ofFile))
        .map(input -> new Step.Model(span, input));
  }

  private Optional<Step> sql(Span span, Fields fields) {
    fields.allowOnly(List.of("sql", "fails"));
    List<String> fails = fails(fields);
    return fields
        .text("sql")
        .flatMap(sql -> sql.text().matches("\\S+\\.sql") ? contents(sql) : Optional.of(sql))
        .map(script -> new Step.Sql(span, script, fails));
  }

  private Optional<Node.Scalar> contents(Node.Scalar name) {
    Path path = existingFile(name).orElse(null);
    try {
      if (path != null) {
        String text = Files.readString(path).replace("\uFEFF", "");
        return Optional.of(new Node.Scalar(text, false, new Span(path.toString(), text, 1, 1, 0)));
      }
    } catch (IOException e) {
      error(name.span(), path + " cannot be read as UTF-8 text");
    }
    return Optional.empty();
  }

  private Optional<Step> insert(Span span, Fields fields) {
    fields.allowOnly(List.of("insert", "file"));
    Optional<Path> csv = path(fields, "file");
    return fields
        .text("insert")
        .flatMap(table -> csv.map(path -> new Step.Insert(span, table.text(), path)));
  }

  private Optional<Step> given(Span span, Fields fields) {
    fields.allowOnly(List.of("given", "rows", "file"));
    Optional<Node> written = fields.mapping().get("rows");
    boolean hasFile = fields.mapping().get("file").isPresent();
    if (written.isPresent() == hasFile) {
      error(span, "'given' takes either 'rows' or 'file'");
    }
    List<Node.Mapping> rows = new ArrayList<>();
    for (Node row : written.map(Fields::items).orElse(List.of())) {
      if (row instanceof Node.Mapping mapping) {
        new Fields(mapping, diagnostics).refuseRepeats();
        mapping.entries().forEach(entry -> cell(entry.value()));
        rows.add(mapping);
      } else {
        error(row.span(), "a given row maps source columns to values, as in {Id: 1, Name: Ann}");
      }
    }
    Path csv = hasFile ? path(fields, "file").orElse(null) : null;
    return fields.text("given").map(table -> new Step.Given(span, table.text(), rows, csv));
  }

  private Optional<Step> load(Span span, Fields fields) {
    fields.allowOnly(List.of("load", "with", "fails", "capture", "migrate"));
    if (!hasModel) {
      error(span, "a load needs a 'model' step before it");
    }
    List<String> arguments = new ArrayList<>();
    fields.text("load").ifPresent(time -> argument(arguments, "--at=" + time.text(), time));
    if (fields.isOn("migrate")) {
      arguments.add("--migrate");
    }
    for (Node.Scalar flag : fields.texts("with")) {
      String[] parts = flag.text().replaceFirst("^--", "").split("[= ]", 2);
      fields
          .word(new Node.Scalar(parts[0], false, flag.span()), "with", FLAGS)
          .ifPresent(
              name ->
                  argument(
                      arguments, "--" + name + (parts.length > 1 ? "=" + parts[1] : ""), flag));
    }
    return Optional.of(new Step.Load(span, arguments, fields.isOn("capture"), fails(fields)));
  }

  private void argument(List<String> arguments, String argument, Node source) {
    try {
      RunOptions.parse(
          Stream.concat(arguments.stream(), Stream.of(argument)).toArray(String[]::new));
      arguments.add(argument);
    } catch (ParameterException e) {
      error(source.span(), String.valueOf(e.getMessage()));
    }
  }

  private Optional<Step> expect(Span span, Fields fields) {
    fields.allowOnly(List.of("expect", "rows"));
    List<List<Node.Scalar>> rows = new ArrayList<>();
    for (Node row : fields.required("rows").map(Fields::items).orElse(List.of())) {
      rows.add(Fields.items(row).stream().flatMap(item -> cell(item).stream()).toList());
    }
    return fields.text("expect").map(query -> new Step.Expect(span, query, rows));
  }

  private Optional<Step> capture(Span span, Fields fields) {
    fields.allowOnly(List.of("cdc"));
    return fields
        .required("cdc")
        .flatMap(node -> fields.word(node, "cdc", List.of("capture", "cleanup")))
        .map(word -> new Step.Capture(span, word.equals("cleanup")));
  }

  private Optional<Node.Scalar> cell(Node node) {
    if (node instanceof Node.Scalar scalar) {
      return Optional.of(scalar);
    }
    diagnostics.error("bad-value", node.span(), "a cell is a single value", "put quotes around it");
    return Optional.empty();
  }

  private List<String> fails(Fields fields) {
    fields
        .mapping()
        .get("fails")
        .filter(node -> Fields.items(node).isEmpty())
        .ifPresent(node -> error(node.span(), "'fails' needs a word of the expected message"));
    return fields.texts("fails").stream().map(Node.Scalar::text).toList();
  }

  private Optional<Path> path(Fields fields, String key) {
    return fields.text(key).flatMap(this::existingFile);
  }

  private Optional<Path> existingFile(Node.Scalar name) {
    try {
      Path path = file.resolveSibling(name.text());
      if (Files.isRegularFile(path)) {
        return Optional.of(path);
      }
      diagnostics.error(
          "unreadable",
          name.span(),
          "there is no file " + path,
          "paths are relative to the scenario");
    } catch (InvalidPathException e) {
      error(name.span(), "this is not a path: " + e.getReason());
    }
    return Optional.empty();
  }

  private void error(Span span, String message) {
    diagnostics.error("bad-value", span, message, null);
  }
}
