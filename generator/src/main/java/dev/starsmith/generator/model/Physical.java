package dev.starsmith.generator.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a table is stored. None of it changes a row. */
public record Physical(
    Storage storage,
    Compression compression,
    @Nullable String filegroup,
    @Nullable Partition partition,
    List<ExtraIndex> indexes,
    boolean hasForeignKeys) {

  public enum Storage {
    ROWSTORE,
    COLUMNSTORE
  }

  public enum Compression {
    NONE,
    ROW,
    PAGE
  }

  /** An existing partition scheme, and the column to divide by. */
  public record Partition(String scheme, Located column) {}

  public record ExtraIndex(String name, List<Located> columns, List<Located> include, Span span) {}

  public Physical with(List<ExtraIndex> others) {
    return new Physical(storage, compression, filegroup, partition, others, hasForeignKeys);
  }
}
