package dev.starsmith.generator.render;

import dev.starsmith.generator.dialect.Babelfish;
import dev.starsmith.generator.emit.Expressions;
import dev.starsmith.generator.plan.Settings;
import dev.starsmith.generator.sql.ErrorNumber;
import dev.starsmith.generator.sql.SqlText;
import freemarker.cache.ClassTemplateLoader;
import freemarker.cache.FileTemplateLoader;
import freemarker.cache.MultiTemplateLoader;
import freemarker.cache.StrongCacheStorage;
import freemarker.cache.TemplateLoader;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.SimpleHash;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import freemarker.template.TemplateMethodModelEx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders templates for one warehouse. {@code common.ftl} lists what each of them can use. */
public final class Templates {

  private static final ContextWrapper WRAPPER = new ContextWrapper();
  private static final TemplateLoader BUILT_IN =
      new ClassTemplateLoader(Templates.class, "/templates");
  private static final Configuration STANDARD = configure(BUILT_IN);

  private final Configuration configuration;
  private final Map<String, Object> shared = new HashMap<>();

  /**
   * Sets up the templates.
   *
   * @param overrides a folder whose files replace the built-in templates of the same path
   */
  public Templates(Settings settings, FileNames files, @Nullable Path overrides) {
    configuration = overrides == null ? STANDARD : configure(withOverrides(overrides));
    share("declares", false);
    share("settings", settings);
    share("etl", settings.control());
    share("dialect", settings.dialect());
    share("babelfish", new Babelfish());
    SimpleHash errors = new SimpleHash(WRAPPER);
    for (ErrorNumber error : ErrorNumber.values()) {
      errors.put(error.name(), error.number());
    }
    share("errors", errors);
    String percent = settings.dialect().throwsFormats() ? "%%" : "%";
    function("literal", SqlText::literal);
    function("lockName", purpose -> Expressions.lockName(settings.control(), purpose));
    function("prose", SqlText::prose);
    function("complaint", text -> SqlText.prose(text.replace("%", percent)));
    function("argument", SqlText::argument);
    function("message", text -> SqlText.argument(text.replace("%", percent)));
    function("comment", Templates::comment);
    function("markdown", Markdown::text);
    function("splice", text -> Batches.SPLICE + text + Batches.SPLICE);
    function("sourceScript", files::sourceScript);
  }

  private Templates(Templates other) {
    configuration = other.configuration;
    shared.putAll(other.shared);
  }

  /** The same templates, writing each object as a plain CREATE. */
  Templates declaring() {
    Templates declaring = new Templates(this);
    declaring.share("declares", true);
    return declaring;
  }

  private void share(String name, Object value) {
    shared.put(name, WRAPPER.wrap(value));
  }

  private void function(String name, UnaryOperator<String> function) {
    TemplateMethodModelEx method =
        arguments -> function.apply((String) ContextWrapper.unwrap(arguments.get(0), String.class));
    shared.put(name, method);
  }

  /** A text as {@code --} comment lines. */
  public static String comment(String text) {
    return SqlText.commentLines(text).stream()
        .map(line -> ("-- " + line).strip())
        .collect(Collectors.joining("\n"));
  }

  private static TemplateLoader withOverrides(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".ftl")).toList()) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        if (Templates.class.getResource("/templates/" + name) == null) {
          throw new TemplateFailure(
              file + " overrides nothing: there is no template " + name, null);
        }
      }
      return new MultiTemplateLoader(
          new TemplateLoader[] {new FileTemplateLoader(folder.toFile()), BUILT_IN});
    } catch (IOException e) {
      throw new TemplateFailure("cannot read the template folder " + folder, e);
    }
  }

  private static Configuration configure(TemplateLoader loader) {
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setTemplateLoader(loader);
    configuration.setObjectWrapper(WRAPPER);
    configuration.setDefaultEncoding("UTF-8");
    configuration.setLocale(Locale.ROOT);
    configuration.setLocalizedLookup(false);
    configuration.setNumberFormat("c");
    configuration.setCacheStorage(new StrongCacheStorage());
    configuration.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
    configuration.setLazyImports(true);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    Directives.register(configuration);
    return configuration;
  }

  /** Renders a template, which sees its context as {@code it}. */
  public String render(String template, Object context) {
    SimpleHash root = new SimpleHash(shared, WRAPPER);
    root.put("it", context);
    AligningWriter writer = new AligningWriter();
    try {
      configuration.getTemplate(template).process(root, writer);
    } catch (TemplateException | IOException e) {
      throw new TemplateFailure("the template " + template + " failed: " + e.getMessage(), e);
    }
    String text = writer.toString();
    // An override may have been saved with a byte order mark or with Windows line ends.
    return (configuration.equals(STANDARD)
            ? text
            : text.replace("\r\n", "\n").replace("\uFEFF", ""))
        .stripLeading();
  }
}
