package dev.starsmith.sandbox.types;

import java.sql.JDBCType;
import java.util.Locale;

/** T-SQL's types without their sizes, from the lowest precedence to the highest. */
public enum Kind {
  BINARY(173, "bytea", JDBCType.BINARY),
  VARBINARY(165, "bytea", JDBCType.VARBINARY),
  CHAR(175, "bpchar", JDBCType.CHAR),
  VARCHAR(167, "bpchar", JDBCType.VARCHAR),
  NCHAR(239, "bpchar", JDBCType.NCHAR),
  NVARCHAR(231, "bpchar", JDBCType.NVARCHAR),
  UNIQUEIDENTIFIER(36, "uuid", JDBCType.CHAR),
  TIMESTAMP(189, "bytea", JDBCType.BINARY),
  IMAGE(34, "bytea", JDBCType.LONGVARBINARY),
  TEXT(35, "bpchar", JDBCType.LONGVARCHAR),
  NTEXT(99, "bpchar", JDBCType.LONGNVARCHAR),
  BIT(104, "int2", JDBCType.BIT),
  TINYINT(48, "int2", JDBCType.TINYINT),
  SMALLINT(52, "int2", JDBCType.SMALLINT),
  INT(56, "int4", JDBCType.INTEGER),
  BIGINT(127, "int8", JDBCType.BIGINT),
  SMALLMONEY(122, "numeric", JDBCType.DECIMAL),
  MONEY(60, "numeric", JDBCType.DECIMAL),
  NUMERIC(108, "numeric", JDBCType.NUMERIC),
  DECIMAL(106, "numeric", JDBCType.DECIMAL),
  REAL(59, "float4", JDBCType.REAL),
  FLOAT(62, "float8", JDBCType.DOUBLE),
  TIME(41, "time", JDBCType.TIME),
  DATE(40, "date", JDBCType.DATE),
  SMALLDATETIME(58, "timestamp", JDBCType.TIMESTAMP),
  DATETIME(61, "timestamp", JDBCType.TIMESTAMP),
  DATETIME2(42, "timestamp", JDBCType.TIMESTAMP),
  /** The span since 1970 UTC. Its months hold the offset, which interval comparison folds away. */
  DATETIMEOFFSET(43, "interval", JDBCType.OTHER),
  XML(241, "bpchar", JDBCType.LONGNVARCHAR),
  /** This and the next are bytes that are never looked into. */
  GEOMETRY(129, "bytea", JDBCType.LONGVARBINARY),
  GEOGRAPHY(130, "bytea", JDBCType.LONGVARBINARY),
  /** The result of a predicate, which T-SQL cannot store. */
  BOOLEAN(0, "bool", JDBCType.BOOLEAN);

  public final int id;
  public final String storage;
  public final JDBCType jdbc;

  Kind(int id, String storage, JDBCType jdbc) {
    this.id = id;
    this.storage = storage;
    this.jdbc = jdbc;
  }

  private boolean between(Kind first, Kind last) {
    return compareTo(first) >= 0 && compareTo(last) <= 0;
  }

  public boolean isText() {
    return storage.equals("bpchar");
  }

  public boolean isUnicode() {
    return this == NCHAR || this == NVARCHAR || this == NTEXT || this == XML;
  }

  public boolean isBinary() {
    return storage.equals("bytea");
  }

  public boolean isPadded() {
    return this == CHAR || this == NCHAR || this == BINARY || this == TIMESTAMP;
  }

  /** Whether it is one of the large types that cannot be compared or sorted. */
  public boolean isOpaque() {
    return between(IMAGE, NTEXT) || between(XML, GEOGRAPHY);
  }

  public boolean isSpatial() {
    return this == GEOMETRY || this == GEOGRAPHY;
  }

  /** The id of the type that it rests on. CLR types share one. */
  public int systemId() {
    return isSpatial() ? 240 : id;
  }

  public boolean isInteger() {
    return between(BIT, BIGINT);
  }

  public boolean isMoney() {
    return this == MONEY || this == SMALLMONEY;
  }

  public boolean isDecimal() {
    return this == DECIMAL || this == NUMERIC;
  }

  public boolean isFloat() {
    return this == REAL || this == FLOAT;
  }

  public boolean isNumber() {
    return between(BIT, FLOAT);
  }

  public boolean isTemporal() {
    return between(TIME, DATETIMEOFFSET);
  }

  /** Whether it is datetime or smalldatetime, which count days and so convert to numbers. */
  public boolean isDayCount() {
    return this == DATETIME || this == SMALLDATETIME;
  }

  public boolean hasFraction() {
    return this == TIME || this == DATETIME2 || this == DATETIMEOFFSET;
  }

  public long least() {
    return this == BIT || this == TINYINT ? 0 : -greatest() - 1;
  }

  public long greatest() {
    return switch (this) {
      case BIT -> 1;
      case TINYINT -> 255;
      case SMALLINT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
