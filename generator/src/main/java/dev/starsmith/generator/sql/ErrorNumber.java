package dev.starsmith.generator.sql;

/** The errors that generated T-SQL raises. Callers test for them, so a number never changes. */
public enum ErrorNumber {
  LOAD_FAILED(50000),
  WAREHOUSE_BUSY(50001),
  BAD_CLOCK(50002),
  BAD_ROWS(50003),
  MASS_DELETE(50004),
  POSITION_LOST(50005),
  SOURCE_NOT_SET_UP(50006),
  OTHER_MANIFEST(50007),
  BACKFILL_PENDING(50008),
  TABLE_MISFIT(50009),
  WRONG_CALL(50011),
  LOCK_DEADLOCK(50012),
  TABLE_LOST(50013),
  SOURCE_MISFIT(50014),
  SERVER_TOO_OLD(50015),
  NEEDS_ATTENTION(50020),
  BAD_ARGUMENT(50021),
  CHECK_FAILED(50060),
  CANNOT_UNDO(50061),
  NOT_PERMITTED(50062),
  MIGRATION_REFUSED(50070),
  NOT_BOUND(50080),
  REMOTE_LEFT_OUT(50081);

  private final int number;

  ErrorNumber(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }
}
