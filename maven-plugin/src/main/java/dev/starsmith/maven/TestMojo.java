package dev.starsmith.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs scenarios, in the sandbox or on a server. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public class TestMojo extends CommandMojo {
  /** Scenario files, or folders of them. */
  @Parameter(property = "starsmith.scenarios", defaultValue = "scenarios")
  List<String> scenarios = List.of();

  /**
   * A server to use in place of the sandbox. STARSMITH_USER and STARSMITH_PASSWORD give the login.
   */
  @Parameter(property = "starsmith.url")
  @Nullable String url;

  /** Also audits the warehouse after each scenario. */
  @Parameter(property = "starsmith.audit")
  boolean audit;

  /** Locks the model to the scenario's sources before each load. */
  @Parameter(property = "starsmith.lock")
  boolean lock;

  /** Skips the scenarios with the project's other tests. */
  @Parameter(property = "skipTests", defaultValue = "${maven.test.skip}")
  boolean skipTests;

  @Override
  boolean isSkipped() {
    return skip || skipTests;
  }

  @Override
  List<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of("test"));
    arguments.addAll(scenarios);
    if (url != null) {
      arguments.add("--url=" + url);
    }
    if (audit) {
      arguments.add("--audit");
    }
    if (lock) {
      arguments.add("--lock");
    }
    return arguments;
  }
}
