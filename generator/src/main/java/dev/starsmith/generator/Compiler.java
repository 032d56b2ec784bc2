package dev.starsmith.generator;

import dev.starsmith.generator.check.Checker;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.launch.RunnerClass;
import dev.starsmith.generator.lock.LockRules;
import dev.starsmith.generator.migration.Migration;
import dev.starsmith.generator.model.Model;
import dev.starsmith.generator.model.TableLock;
import dev.starsmith.generator.read.Diagnostics;
import dev.starsmith.generator.read.LockReader;
import dev.starsmith.generator.read.ManifestReader;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.read.ModelReader;
import dev.starsmith.generator.read.Node;
import dev.starsmith.generator.read.Yaml;
import dev.starsmith.generator.render.MigrationRenderer;
import dev.starsmith.generator.render.Renderer;
import dev.starsmith.generator.schema.Manifest;
import dev.starsmith.runner.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Runs the stages in order: read, check, plan, render. */
public final class Compiler {
  private Compiler() {}

  /**
   * Reads and checks a model.
   *
   * @throws ModelException with every error found
   */
  public static Model check(ModelInput input, Diagnostics diagnostics) {
    return read(input, diagnostics, Checker::check);
  }

  private static Model read(
      ModelInput input, Diagnostics diagnostics, BiConsumer<Model, Diagnostics> rules) {
    Optional<Model> model = ModelReader.read(input, diagnostics);
    model.ifPresent(each -> rules.accept(each, diagnostics));
    if (diagnostics.hasErrors()) {
      throw new ModelException(diagnostics.toString());
    }
    return model.orElseThrow();
  }

  /**
   * Plans a model, with its lock if it has one.
   *
   * @throws ModelException with every error found in either
   */
  public static Warehouse plan(ModelInput input, Diagnostics diagnostics) {
    Model model = check(input, diagnostics);
    Map<String, TableLock> locks =
        LockReader.read(input, diagnostics)
            .map(
                lock ->
                    LockRules.apply(
                        lock, new Warehouse(model), input.standIns().keySet(), diagnostics))
            .orElse(Map.of());
    if (diagnostics.hasErrors()) {
      throw new ModelException(diagnostics.toString());
    }
    return new Warehouse(model, locks);
  }

  public static Compilation compile(ModelInput input) {
    Diagnostics diagnostics = new Diagnostics();
    Renderer renderer = new Renderer(plan(input, diagnostics), input.templates());
    Map<String, String> files = renderer.files();
    Plan plan = renderer.plan(files);
    files.put(RunnerClass.fileName(plan), RunnerClass.source(plan));
    return new Compilation(files, plan, renderer, diagnostics.toString());
  }

  /**
   * The files that take a warehouse from its manifest to a compiled model, by path.
   *
   * @throws MigrationRefusedException if the change could lose or misread data
   */
  public static Map<String, String> migrate(String deployedManifest, Compilation to) {
    Diagnostics diagnostics = new Diagnostics();
    Optional<Node> manifest = Yaml.parse("the deployed manifest", deployedManifest, diagnostics);
    Migration migration = migration(manifest, List.of(), diagnostics, to);
    if (migration.isRefused()) {
      throw new MigrationRefusedException(migration.refusal());
    }
    return new MigrationRenderer(to.renderer(), migration).files();
  }

  /**
   * Plans the way from a deployed manifest or model.
   *
   * @param document absent if reading it has already reported an error
   * @param sets overrides for the document, if it is a model
   */
  public static Migration migration(
      Optional<Node> document, List<String> sets, Diagnostics diagnostics, Compilation to) {
    ManifestReader.Deployed deployed =
        document
            .flatMap(node -> ManifestReader.read(node, sets, diagnostics))
            .orElseThrow(() -> new ModelException(diagnostics.toString()));
    Model model = read(deployed.model(), diagnostics, Checker::checkDeployed);
    String hash = deployed.hash() == null ? Manifest.of(model).hash() : deployed.hash();
    return new Migration(new Warehouse(model), hash, to.warehouse(), to.plan().modelHash());
  }
}
