package dev.starsmith.maven;

import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Fails if the output folder is not what the model compiles to. It writes nothing. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public class CheckMojo extends GenerateMojo {
  @Override
  List<String> arguments() {
    return Stream.concat(super.arguments().stream(), Stream.of("--check")).toList();
  }
}
