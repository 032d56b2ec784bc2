package dev.starsmith.generator.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.cli.Call;
import dev.starsmith.generator.operations.Shop;
import dev.starsmith.generator.read.ModelInput;
import dev.starsmith.generator.render.Renderer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewTest {
  private static final String MARKUP =
      """
      warehouse: w
      dimensions:
        Odd:
          table: '[a"-->b<i>|]'
          description: "<script>document.title = 'ran'</script>\\r\\n# [x](y) <img src=z>"
          source: {query: "SELECT Id, '</pre><img src=z>' AS [a|b]\\nFROM src.T"}
          key: Id
          scd: 1
          columns: {Id: int, "a|b": nvarchar(30)}
      """;

  @TempDir Path folder;

  private Map<String, String> pack(String model) throws IOException {
    Compilation compiled =
        Compiler.compile(ModelInput.ofFile(Files.writeString(folder.resolve("m.yaml"), model)));
    Map<String, String> files = new HashMap<>(compiled.files());
    files.putAll(Review.files(compiled.renderer(), compiled.files()));
    return files;
  }

  /** 100 dimensions, and a fact on each. */
  private static String large() {
    StringBuilder dimensions = new StringBuilder("warehouse: w\ndimensions:\n");
    StringBuilder facts = new StringBuilder("facts:\n");
    for (int i = 0; i < 100; i++) {
      dimensions.append(
          "  D%d: {source: {table: s.D}, key: Id, scd: 1, columns: {Id: int}}\n".formatted(i));
      facts.append(
          "  F%d: {kind: transaction, deletes: keep, source: {table: s.F}, grain: No, columns: {No: int}, references: {R: {dimension: D%d}}}\n"
              .formatted(i, i));
    }
    return dimensions.append(facts).toString();
  }

  @Test
  void saysWhatEachLoadWritesAndLocks() throws IOException {
    assertThat(pack(Files.readString(Shop.MODEL)).get("REVIEW.md"))
        .contains(
            "dw.FactSale: updates (repoints CustomerKey)",
            "dw.DimCustomer: inserts (inferred members)",
            "the application lock of DimDate, DimCustomer",
            "| Name | nvarchar(20) | Type 1: overwritten on all versions | src.Customer.Name |",
            "DimCustomer by src.Sale.CustomerId, as of SoldAt",
            "[control/LoadLog.sql]",
            "| FiscalYear |",
            "ShopRunner.java --url");
  }

  @Test
  void modelTextStaysTextInMarkdown() throws IOException {
    String review = pack(MARKUP).get("REVIEW.md");
    assertThat(review)
        .contains("t1(\"a#34;#45;#45;#62;b#60;i#62;#124;\")", "| a\\|b |", "\\[x\\](y)");
    assertThat(review.lines().filter(line -> !line.startsWith("    ")))
        .noneMatch(
            line -> line.matches(".*(?<!\\\\)<(script|img|i>).*") || line.startsWith("# [x"));
  }

  @Test
  void aLargeModelIsSplitAndEveryLinkLeadsSomewhere() throws IOException {
    Map<String, String> files = pack(large());
    List<String> pages = files.keySet().stream().filter(path -> path.endsWith(".md")).toList();
    assertThat(pages).hasSize(8);
    for (String page : pages) {
      String text = files.get(page);
      assertThat(text.substring(0, 100)).contains(Renderer.BANNER);
      assertThat(
              Pattern.compile("]\\((?:\\.\\./)?([^#)]+)(?:#([^)]+))?\\)").matcher(text).results())
          .isNotEmpty()
          .allSatisfy(
              link ->
                  assertThat(files.get(link.group(1)))
                      .as(link.group())
                      .contains(link.group(2) == null ? "" : "id=\"" + link.group(2) + "\""));
    }
  }

  @Test
  void modelTextStaysTextInABrowser() throws IOException, InterruptedException {
    String seen =
        browse(
            pack(MARKUP).get("review.html"),
            "[document.title, document.querySelectorAll('img, i').length, document.querySelector('.table p').textContent.includes('<img src=z>')]");
    assertThat(seen).isEqualTo("Review of w,0,true");
  }

  @Test
  void aBrowserOpensALinkedTableAndFindsNames() throws IOException, InterruptedException {
    String seen =
        browse(
            pack(large()).get("review.html"),
            """
            (() => {
              const count = selector => document.querySelectorAll(selector).length;
              const find = name => {
                search.value = name;
                search.dispatchEvent(new Event('input'));
                return found.textContent.split('.')[0];
              };
              location.hash = 't-factf42';
              dispatchEvent(new Event('hashchange'));
              const boxes = count('details[open] svg rect');
              const broken = [...document.querySelectorAll('a[href^="#"]')]
                  .filter(a => !document.getElementById(a.getAttribute('href').slice(1)));
              const answers = [find('overwritten'), find('[dw].[DimD42]'), document.querySelector('.current').textContent];
              dispatchEvent(new Event('beforeprint'));
              return [boxes, broken.length, ...answers, count('.table[open]'),
                  document.documentElement.scrollWidth <= innerWidth];
            })()
            """);
    assertThat(seen).matches("2,0,No name matches,1 of \\d,dw.DimD42,200,true");
  }

  @Test
  void aBrowserColoursAScriptAndChangesNoLetterOfIt() throws IOException, InterruptedException {
    Map<String, String> files = pack(MARKUP);
    String seen =
        browse(
            files.get("review.html"),
            """
        (() => {
          const script = document.getElementById('s-procedures/LoadAll.sql');
          script.open = true;
          script.dispatchEvent(new Event('toggle'));
          return [script.querySelector('.keyword').textContent, script.querySelector('pre').textContent.length];
        })()
        """);
    assertThat(seen).isEqualTo("SET," + files.get("procedures/LoadAll.sql").length());
  }

  @Test
  void aMigrationGetsThePageWithItsChanges() throws IOException {
    String model =
        """
        warehouse: w
        dimensions:
          Buyer: {source: {table: s.B}, key: Id, scd: 1, columns: {Id: int, Name: varchar(9)}}
          Shop: {source: {table: s.S}, key: Id, scd: 1, columns: {Id: int}}
        """;
    Path old = Files.writeString(folder.resolve("old.yaml"), model);
    Path changed =
        Files.writeString(
            folder.resolve("new.yaml"),
            model.replace(
                "varchar(9)", "varchar(20), Mail: {type: varchar(50), personal: true, scd: 3}"));
    Call call = Call.of("migrate", changed, "--from", old, "--out", folder);
    assertThat(call.exit()).as(call.err()).isZero();
    try (Stream<Path> folders = Files.list(folder.resolve("migrations"))) {
      assertThat(folders.findFirst().orElseThrow().resolve("review.html"))
          .content()
          .containsSubsequence(
              "Migration of w",
              "What changes",
              "/upgrade.sql",
              "ALTER TABLE",
              "/DimBuyer.backfill.sql",
              "id=\"t-dimbuyer\" class=\"table dimension changed\" open",
              "Mail, PreviousMail: erasing",
              "was varchar(9)",
              ">personal<",
              ">new<",
              "id=\"t-dimshop\" class=\"table dimension\">");
    }
  }

  /** The value of a JavaScript expression, once Chromium has loaded the page. */
  private String browse(String page, String expression) throws IOException, InterruptedException {
    Optional<Path> chromium =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    if (chromium.isEmpty()) {
      String reason = "SKIPPED the review page's browser test: chromium is not on PATH";
      System.out.println(reason);
      Assumptions.abort(reason);
    }
    String probe = "<script>document.body.dataset.seen = " + expression + ";</script></body>";
    Path file = Files.writeString(folder.resolve("review.html"), page.replace("</body>", probe));
    List<String> command = new ArrayList<>(List.of(chromium.orElseThrow().toString()));
    command.addAll(
        List.of(
            ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
                    + " --disable-component-update --disable-sync --dump-dom")
                .split(" ")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(
        List.of("--user-data-dir=" + folder.resolve("profile"), file.toUri().toString()));
    Path dom = folder.resolve("dom.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(3, TimeUnit.MINUTES)).as("Chromium ends").isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Pattern.compile("data-seen=\"([^\"]*)\"")
        .matcher(Files.readString(dom))
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse("the probe did not run");
  }
}
