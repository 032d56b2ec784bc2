package dev.starsmith.generator.render;

import dev.starsmith.generator.emit.Projection;
import freemarker.template.Configuration;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateDirectiveModel;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateSequenceModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What templates lay their blocks out with. {@code common.ftl} says what each does. */
final class Directives {
  /** Leaves room for the margin and the doubled quotes that a block gets as a string. */
  private static final int QUOTED_WIDTH = 88;

  private static final int TITLE_WIDTH = 88;

  private Directives() {}

  private interface Layout {
    void write(String body, Map<?, ?> parameters, AligningWriter out) throws TemplateModelException;
  }

  static void register(Configuration configuration) {
    Map<String, Layout> layouts =
        Map.of(
            "batch",
            (body, parameters, out) -> out.writeIndented(Batches.finish(body), 0),
            "end",
            (body, parameters, out) -> out.writeIndented(ended(body), 0),
            "inline",
            (body, parameters, out) -> out.write(body.strip()),
            "indent",
            Directives::indent,
            "quoted",
            Directives::quote,
            "stage",
            Directives::stage);
    layouts.forEach((name, layout) -> configuration.setSharedVariable(name, directive(layout)));
    TemplateMethodModelEx list =
        arguments -> Projection.list(texts((TemplateSequenceModel) arguments.get(0)));
    configuration.setSharedVariable("list", list);
  }

  private static List<Object> texts(TemplateSequenceModel items) throws TemplateModelException {
    List<Object> texts = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      texts.add(ContextWrapper.unwrap(items.get(i), String.class));
    }
    return texts;
  }

  private static TemplateDirectiveModel directive(Layout layout) {
    return (environment, parameters, loop, body) -> {
      AligningWriter captured = new AligningWriter();
      body.render(captured);
      layout.write(captured.toString(), parameters, (AligningWriter) environment.getOut());
    };
  }

  private static String ended(String body) {
    String statement = body.stripTrailing();
    boolean mayEndInComment = statement.indexOf("--", statement.lastIndexOf('\n')) >= 0;
    return statement + (mayEndInComment ? "\n;\n" : ";\n");
  }

  private static void indent(String body, Map<?, ?> parameters, AligningWriter out)
      throws TemplateModelException {
    out.writeIndented(
        body,
        parameters.get("by") instanceof TemplateNumberModel by ? by.getAsNumber().intValue() : 4);
  }

  private static void quote(String body, Map<?, ?> parameters, AligningWriter out) {
    String quoted = Batches.quote(Lines.wrapped(body, QUOTED_WIDTH));
    boolean mayBeCut =
        TemplateBooleanModel.TRUE.equals(parameters.get("max")) && quoted.contains("' + ");
    out.writeIndented((mayBeCut ? "CAST(N'' AS nvarchar(max)) + " : "") + quoted, 0);
  }

  private static void stage(String body, Map<?, ?> parameters, AligningWriter out) {
    if (!body.isBlank()) {
      String title = parameters.get("title") + " ";
      out.writeIndented(
          "\n-- " + title + "-".repeat(TITLE_WIDTH - title.length()) + "\n" + body.strip() + "\n",
          0);
    }
  }
}
