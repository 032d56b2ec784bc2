package dev.starsmith.generator.life;

import java.util.List;

/** What a life's model and source may differ in. {@link ModelText} says what each one writes. */
enum Trait {
  KIND(
      "dimension",
      "dimension",
      "dimension",
      "transaction",
      "transaction",
      "revisioned",
      "timespan",
      "accumulating_snapshot",
      "periodic_snapshot"),
  FEED(
      "snapshot",
      "watermark",
      "rowversion",
      "sequence",
      "change_tracking",
      "cdc",
      "cdc",
      "temporal"),
  /** The source's primary key is the table's key, or a row id that the model names or does not. */
  IDENTITY("key", "named", "unnamed"),
  DELETES("remove", "remove", "keep", "unsaid"),
  NAME_SCD("1", "2", "2", "6", "3"),
  AMOUNT_SCD("1", "1", "2", "0"),
  EFFECTIVE("no", "no", "yes"),
  AGGREGATE("no", "no", "yes"),
  REPLACE_BY("no", "no", "yes"),
  BAD_ROWS("fail", "quarantine", "quarantine"),
  COMPARE("columns", "hash"),
  WHERE("no", "yes"),
  READS("table", "table", "query"),
  SYSTEM("local", "local", "local", "remote"),
  LOOKBACK("default", "long"),
  SOURCE_TYPES("same", "text", "wider"),
  /** A reference to a second table, which has versions or dated history. */
  REFERENCE("no", "no", "no", "no", "no", "current", "as_of", "dated"),
  /** That second table has durable keys, and big surrogate keys from a sequence. */
  DURABLE("no", "yes"),
  BATCHES("no", "no", "no", "yes"),
  DML("merge", "separate"),
  LOCK("no", "yes"),
  /** Whether the life is played again with the other {@link #DML} and {@link #LOCK}. */
  TWIN("no", "no", "no", "no", "no", "yes"),
  KEEP_UNDO("no", "no", "no", "yes"),
  EXTRA_COLUMN("no"),
  NAME_COLUMN("Name"),
  NAME_TYPE("varchar(5)"),
  AMOUNT_TYPE("int");

  /** The first is the plainest, which shrinking tries. One that is repeated is drawn more often. */
  private final String choices;

  Trait(String... choices) {
    this.choices = String.join(" ", choices);
  }

  List<String> choices() {
    return List.of(choices.split(" "));
  }
}
