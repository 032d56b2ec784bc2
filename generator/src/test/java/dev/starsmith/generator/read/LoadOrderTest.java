package dev.starsmith.generator.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.starsmith.generator.Compilation;
import dev.starsmith.generator.Compiler;
import dev.starsmith.generator.ModelException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadOrderTest {
  private static final String MODEL =
      """
      warehouse: w
      systems: {erp: {database: Erp}, crm: {remote: true}}
      dimensions:
        A: {source: {table: s.A}, key: Id, scd: 1, columns: {Id: int}}
        B: {source: {table: s.B}, key: Id, scd: 1, columns: {Id: int}}
      facts:
        F: {kind: transaction, source: {table: s.F}, grain: Id, deletes: keep, columns: {Id: int}}
      """;
  private static final String A_READS_F = "dimensions.A.source.table=dw.FactF";
  private static final String F_REFERS_TO_A = "facts.F.references={A: A}";

  private static List<String> order(String... sets) {
    return Models.compile(MODEL, sets).warehouse().steps().stream()
        .map(step -> step.target().table().name())
        .toList();
  }

  @Test
  void aDimensionMayReadAFact() {
    assertThat(order(A_READS_F, "facts.F.references={B: B}")).containsExactly("B", "F", "A");
    assertThat(order("dimensions.A.after=FactF")).containsExactly("F", "A", "B");
  }

  @Test
  void aTableOfAnotherSystemIsNoTableOfTheModel() {
    assertThat(order(A_READS_F, "dimensions.A.source.system=erp")).containsExactly("A", "B", "F");
    assertThat(order(A_READS_F, "dimensions.A.source.system=crm")).containsExactly("A", "B", "F");
  }

  @Test
  void aTableMayReadItself() {
    assertThat(order("dimensions.A.source.table=dw.DimA", "dimensions.A.after=A"))
        .containsExactly("A", "B", "F");
  }

  @Test
  void aRingOfReferencesGivesWayToARead() {
    String there = "dimensions.A.references={B: B}";
    String back = "dimensions.B.references={A: A}";
    assertThat(order(there, back, "dimensions.A.after=B")).containsExactly("B", "A", "F");
    assertThat(order(there, back, "dimensions.B.after=A")).containsExactly("A", "B", "F");
  }

  @Test
  void aCycleIsNamedStepByStep() {
    assertThatThrownBy(() -> order(A_READS_F, F_REFERS_TO_A))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("'A' reads 'F', 'F' refers to 'A'");
  }

  @Test
  void aWarehouseThatWasDeployedWithACycleCanLeaveIt() {
    Compilation to = Models.compile(MODEL, F_REFERS_TO_A);
    String deployed = to.files().get("manifest.json").replace("[s].[A]", "[dw].[FactF]");
    String other = deployed.replace(to.plan().modelHash(), "0".repeat(64));
    assertThat(other).contains("\"source\":{\"table\":\"[dw].[FactF]\"");
    assertThat(Compiler.migrate(other, to)).isNotEmpty();
  }
}
