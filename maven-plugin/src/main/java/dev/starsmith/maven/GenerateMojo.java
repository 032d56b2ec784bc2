package dev.starsmith.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes a model's T-SQL, its runner and its review pack. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
public class GenerateMojo extends CommandMojo {
  /** The model's YAML file. */
  @Parameter(property = "starsmith.model", required = true)
  File model = new File("");

  /**
   * The output folder. By default it is named for the warehouse, in the project's folder "output".
   */
  @Parameter(property = "starsmith.out")
  @Nullable File out;

  /** Further formats: sqlproj, flyway. */
  @Parameter(property = "starsmith.formats")
  List<String> formats = List.of();

  @Override
  List<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of("generate", model.getPath()));
    if (out != null) {
      arguments.add("--out=" + out);
    }
    formats.forEach(format -> arguments.add("--format=" + format));
    return arguments;
  }
}
