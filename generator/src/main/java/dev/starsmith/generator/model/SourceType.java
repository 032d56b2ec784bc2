package dev.starsmith.generator.model;

import dev.starsmith.generator.sql.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * What the source says of one value that a load reads.
 *
 * @param name the type without its size, such as {@code nvarchar}, {@code rowversion} or {@code
 *     xml}
 * @param type the same with its size, or null if no column of a model can have it
 */
public record SourceType(
    String name, @Nullable SqlType type, boolean isNullable, @Nullable String collation) {}
