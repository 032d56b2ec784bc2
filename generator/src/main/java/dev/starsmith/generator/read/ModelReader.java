package dev.starsmith.generator.read;

import dev.starsmith.generator.model.Keywords;
import dev.starsmith.generator.model.Located;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.Source;
import dev.starsmith.generator.model.SourceSystem;
import dev.starsmith.generator.model.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a model. After an error the result has stand-ins, and is good only for more checks. */
public final class ModelReader {
  private final Diagnostics diagnostics;
  private final Yaml.Budget budget = new Yaml.Budget();

  private ModelReader(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  public static Optional<Model> read(ModelInput input, Diagnostics diagnostics) {
    ModelReader reader = new ModelReader(diagnostics);
    Path file = input.file();
    Optional<Node> document =
        file == null
            ? Optional.ofNullable(input.node())
            : Yaml.read(file, reader.budget, diagnostics);
    return document.flatMap(root -> reader.model(root, input));
  }

  private Optional<Model> model(Node document, ModelInput input) {
    if (!(document instanceof Node.Mapping)) {
      String hint = "start with `warehouse: name`, then `dimensions:` and `facts:`";
      diagnostics.error("bad-value", document.span(), "a model must be a mapping", hint);
      return Optional.empty();
    }
    Node root = withIncludes(document);
    if (diagnostics.hasErrors()) {
      return Optional.empty();
    }
    for (String setting : input.sets()) {
      root = Overrides.set(root, setting, diagnostics);
    }
    for (Map.Entry<String, String> standIn : input.standIns().entrySet()) {
      root = Overrides.standIn(root, standIn.getKey(), standIn.getValue(), diagnostics);
    }
    Fields fields = new Fields(root, ModelKeys.MODEL, "the model", root.span(), diagnostics);
    fields.require("warehouse", "name it, such as `warehouse: retail`");
    String schema = fields.value("schema", ModelReader::schema, "dw");
    EnvironmentReader environments = new EnvironmentReader(fields, systems(fields));
    List<SourceSystem> systems = environments.systems();
    Conventions conventions = Conventions.of(fields, schema);
    List<Table> tables = new ArrayList<>();
    for (TableReader.Group group : TableReader.Group.values()) {
      for (Node.Entry entry : fields.named(Keywords.of(group))) {
        tables.add(new TableReader(entry, group, diagnostics).read(conventions, systems));
      }
    }
    if (tables.isEmpty() && !diagnostics.hasErrors()) {
      diagnostics.error("missing-key", root.span(), "the model has no table", "add `dimensions`");
    }
    checkSetSystems(fields, tables);
    String control = fields.value("control_schema", ModelReader::schema, "etl");
    Model.Engine target = fields.choice("target", Model.Engine.SQLSERVER);
    Model.Dml dml = fields.choice("dml", Model.Dml.MERGE);
    return Optional.of(
        new Model(
            fields.value("warehouse", Fields::checkName, "warehouse"),
            schema,
            control,
            target == Model.Engine.BABELFISH ? Model.Dml.SEPARATE : dml,
            target,
            fields.value("keep_undo", Durations::parse, Model.USUAL_KEEP_UNDO),
            systems,
            environments.environments(),
            Expansion.of(tables, diagnostics)));
  }

  /**
   * A misspelled {@code --set systems.NAME...} would leave the load on the model's own database.
   */
  private void checkSetSystems(Fields model, List<Table> tables) {
    if (!(model.node("systems") instanceof Node.Mapping systems)) {
      return;
    }
    List<Node.Scalar> names = systems.entries().stream().map(Node.Entry::key).toList();
    List<String> declared =
        names.stream().filter(name -> !Overrides.isSet(name)).map(Node.Scalar::text).toList();
    for (Node.Scalar name : names) {
      if (Overrides.isSet(name)
          && !declared.isEmpty()
          && tables.stream().noneMatch(table -> reads(table, name.text()))) {
        String message = "the model has no system '" + name.text() + "'";
        diagnostics.unknown("unknown-system", name.span(), message, name.text(), declared);
      }
    }
  }

  private static boolean reads(Table table, String system) {
    Source source = table.source();
    return source != null && source.system() != null && source.system().name().equals(system);
  }

  private static String schema(String name) {
    if (name.matches("(?i)cdc|sys|information_schema")) {
      throw new IllegalArgumentException("SQL Server reserves that schema");
    }
    if (name.contains("$(")) {
      throw new IllegalArgumentException("sqlcmd would read $( as a variable");
    }
    return Fields.checkName(name);
  }

  /** Adds the systems and tables of each included file to the document's own. */
  private Node withIncludes(Node document) {
    Node include = Overrides.child(document, "include");
    if (include == null) {
      return document;
    }
    Node.Entry only = new Node.Entry(new Node.Scalar("include", true, include.span()), include);
    Node alone = new Node.Mapping(List.of(only), include.span());
    Node root = document;
    for (Located name :
        new Fields(alone, ModelKeys.MODEL, "the model", include.span(), diagnostics)
            .locatedList("include")) {
      Path path = Path.of(name.span().file()).resolveSibling(name.text().replace('\\', '/'));
      if (!Files.exists(path)) {
        diagnostics.error(
            "unreadable",
            name.span(),
            "there is no file " + path,
            "give its path from this file's folder");
        continue;
      }
      Node part = Yaml.read(path, budget, diagnostics).orElse(null);
      if (budget.isSpent()) {
        break;
      }
      Fields fields =
          new Fields(part, ModelKeys.INCLUDED, "an included file", name.span(), diagnostics);
      for (String group : ModelKeys.INCLUDED) {
        List<Node.Entry> all = new ArrayList<>();
        Node own = Overrides.child(root, group);
        if (own instanceof Node.Mapping mapping) {
          all.addAll(mapping.entries());
        } else if (!Fields.isEmpty(own)) {
          continue;
        }
        all.addAll(fields.named(group));
        root = Overrides.put(root, List.of(group), new Node.Mapping(all, name.span()), name.span());
      }
    }
    return root;
  }

  private List<SourceSystem> systems(Fields model) {
    List<SourceSystem> systems = new ArrayList<>();
    for (Node.Entry entry : model.named("systems")) {
      String name = entry.key().text();
      Fields fields =
          new Fields(
              entry.value(),
              ModelKeys.SYSTEM,
              "system '" + name + "'",
              entry.key().span(),
              diagnostics);
      boolean isRemote = fields.flag("remote");
      if (isRemote) {
        fields.forbid("database", "is for the same server", "name it in the system's URL");
      }
      systems.add(new SourceSystem(name, fields.name("database"), isRemote));
    }
    return systems;
  }
}
