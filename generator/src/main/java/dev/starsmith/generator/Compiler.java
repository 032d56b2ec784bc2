package dev.starsmith.generator;

import dev.starsmith.generator.check.Checker;
import dev.starsmith.generator.emit.Warehouse;
import dev.starsmith.generator.launch.RunnerClass;
import dev.starsmith.generator.lock.LockRules;
import dev.starsmith.generator.migration.Entry;
import dev.starsmith.generator.migration.Era;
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
import dev.starsmith.runner.Past;
import dev.starsmith.runner.Plan;
import java.util.ArrayList;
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

  /** As {@link #migrate(List, List, Compilation)}, for a warehouse that has had only one model. */
  public static Map<String, String> migrate(String deployedManifest, Compilation to) {
    return migrate(List.of(new Past(deployedManifest, List.of())), List.of(), to);
  }

  /**
   * The files that take a warehouse from the last of its models to a compiled one, by path.
   *
   * @param restated the values of {@code --restate}
   * @throws MigrationRefusedException if the change could lose or misread data
   */
  public static Map<String, String> migrate(
      List<Past> history, List<String> restated, Compilation to) {
    // A backfill that is still to run was planned with those that its upgrade recorded.
    List<String> all = new ArrayList<>(restated);
    history.get(history.size() - 1).changes().stream()
        .filter(change -> change.event().equals(Entry.Event.RESTATED.toString()))
        .forEach(change -> all.add(change.table() + "." + change.name()));
    Migration migration = migration(eras(history), all, to);
    if (migration.isRefused()) {
      throw new MigrationRefusedException(migration.refusal());
    }
    return new MigrationRenderer(to.renderer(), migration).files();
  }

  public static Migration migration(List<Era> eras, List<String> restated, Compilation to) {
    return new Migration(
        eras, era -> new Warehouse(era.model()), to.warehouse(), to.plan().modelHash(), restated);
  }

  /** Reads a warehouse's models. Of one that was deployed several times in a row, the last. */
  public static List<Era> eras(List<Past> history) {
    List<Era> eras = new ArrayList<>();
    for (int i = 0; i < history.size(); i++) {
      Past past = history.get(i);
      if (i + 1 == history.size() || !past.manifest().equals(history.get(i + 1).manifest())) {
        Diagnostics diagnostics = new Diagnostics();
        Optional<Node> manifest = Yaml.parse("the deployed manifest", past.manifest(), diagnostics);
        Era era = era(manifest, List.of(), diagnostics);
        eras.add(new Era(era.model(), era.hash(), past));
      }
    }
    return eras;
  }

  /**
   * Reads a deployed manifest or model.
   *
   * @param document absent if reading it has already reported an error
   * @param sets overrides for the document, if it is a model
   */
  public static Era era(Optional<Node> document, List<String> sets, Diagnostics diagnostics) {
    ManifestReader.Deployed deployed =
        document
            .flatMap(node -> ManifestReader.read(node, sets, diagnostics))
            .orElseThrow(() -> new ModelException(diagnostics.toString()));
    Model model = read(deployed.model(), diagnostics, Checker::checkDeployed);
    Manifest manifest = Manifest.of(model);
    String hash = deployed.hash() == null ? manifest.hash() : deployed.hash();
    String text = manifest.text().replace(manifest.hash(), hash);
    return new Era(model, hash, new Past(text, List.of()));
  }
}
