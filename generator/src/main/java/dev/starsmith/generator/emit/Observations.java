package dev.starsmith.generator.emit;

import dev.starsmith.generator.plan.Field;
import dev.starsmith.generator.schema.WorkColumns;
import dev.starsmith.generator.sql.ObjectName;
import java.util.List;

/** Values for {@code load/apply/observations.ftl}: the log from which dated history is rebuilt. */
public final class Observations {
  private final ShapeSql shape;

  Observations(ShapeSql shape) {
    this.shape = shape;
  }

  public ObjectName table() {
    return shape.observations();
  }

  public String fields(String alias) {
    return Projection.list(Expressions.each(Field.names(shape.reads().fields()), alias));
  }

  public Upsert upsert() {
    List<Field> contents = shape.reads().contents();
    Projection update = new Projection().copy(Field.names(contents), "n");
    if (!update.isEmpty()) {
      update.add("_State", "CASE WHEN o._State = 'new' THEN 'new' ELSE 'corrected' END");
    }
    return new Upsert(
        shape.settings().merges(),
        table(),
        "(SELECT * FROM #Landed WHERE _Problem IS NULL)",
        Expressions.sameKey(Field.names(shape.reads().identity()), "o", "n"),
        update,
        Expressions.differs(
                contents.stream().map(field -> Expressions.sameIn(field, "n", "o")).toList())
            + " = 1",
        new Projection()
            .copy(Field.names(shape.reads().fields()), "n")
            .add("_State", "'new'")
            .add(WorkColumns.FROM_LOAD.name(), "@LoadId"),
        null);
  }
}
