package dev.starsmith.maven;

import dev.starsmith.generator.cli.Main;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command in a JVM of its own, so that paths, JDBC drivers and logging are as on the command
 * line.
 */
abstract class CommandMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  File basedir = new File(".");

  @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
  List<Artifact> artifacts = List.of();

  /** Overrides of model keys, each as PATH=VALUE. */
  @Parameter List<String> sets = List.of();

  /** A folder of templates that replace the built-in ones. */
  @Parameter(property = "starsmith.templates")
  @Nullable File templates;

  /** Skips the goal. */
  @Parameter(property = "starsmith.skip")
  boolean skip;

  /** The command's name, and the arguments that are its own. */
  abstract List<String> arguments();

  boolean isSkipped() {
    return skip;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (isSkipped()) {
      getLog().info("Skipped.");
      return;
    }
    List<String> arguments = new ArrayList<>(arguments());
    sets.forEach(set -> arguments.add("--set=" + set));
    if (templates != null) {
      arguments.add("--templates=" + templates);
    }
    try {
      int exit = run(arguments);
      if (exit != 0) {
        throw new MojoFailureException(
            "starsmith "
                + arguments.get(0)
                + " failed with exit code "
                + exit
                + ". Its messages are above.");
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot run Starsmith: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("Starsmith was interrupted.", e);
    }
  }

  String classPath() {
    return artifacts.stream()
        .map(each -> each.getFile().getPath())
        .collect(Collectors.joining(File.pathSeparator));
  }

  private int run(List<String> arguments) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-XX:+UseSerialGC", "-cp", classPath(), Main.class.getName()));
    command.addAll(arguments);
    Process process =
        new ProcessBuilder(command).directory(basedir).redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        getLog().info(line);
      }
      return process.waitFor();
    } finally {
      process.destroy();
    }
  }
}
