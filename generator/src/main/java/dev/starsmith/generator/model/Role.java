package dev.starsmith.generator.model;

/** A column that Starsmith adds to a table. {@code names:} renames it. */
public enum Role {
  KEY("Key"),
  DURABLE_KEY("DurableKey"),
  VALID_FROM("ValidFrom"),
  VALID_TO("ValidTo"),
  IS_CURRENT("IsCurrent"),
  IS_DELETED("IsDeleted"),
  IS_INFERRED("IsInferred"),
  REVISION("Revision"),
  IS_ACTIVE("IsActive"),
  REVISED_AT("RevisedAt"),
  RETIRED_AT("RetiredAt"),
  LOAD_DATE_KEY("LoadDateKey"),
  PERIOD_DATE_KEY("PeriodDateKey"),
  ROW_HASH("RowHash"),
  CREATED_LOAD_ID("CreatedLoadId"),
  UPDATED_LOAD_ID("UpdatedLoadId");

  private final String column;

  Role(String column) {
    this.column = column;
  }

  public String defaultName(String table) {
    return this == KEY || this == DURABLE_KEY ? table + column : column;
  }
}
