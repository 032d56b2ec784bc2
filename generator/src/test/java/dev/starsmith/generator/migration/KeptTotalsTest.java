package dev.starsmith.generator.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.read.Models;
import org.junit.jupiter.api.Test;

class KeptTotalsTest {
  private static final String MODEL =
      """
      warehouse: w
      facts:
        F:
          {kind: transaction, source: {table: s.F}, deletes: remove, grain: Code,
           columns: {Code: int, Net: {type: int, aggregate: sum}}}
      """;

  @Test
  void anAggregateThatWasDeployedWithoutASourceKeyCanGetOne() {
    String deployed =
        Models.compile(MODEL).files().get("manifest.json").replace("\"remove\"", "\"keep\"");
    Compilation to = Models.compile(MODEL, "facts.F.deletes=keep", "facts.F.source.key=Id");
    assertThat(deployed).contains("\"deletes\":\"keep\"");
    assertThat(String.join("", Compiler.migrate(deployed, to).values()))
        .containsPattern("CREATE TABLE \\[etl]\\.\\[\\w+FactF]");
  }
}
