package dev.starsmith.generator.model;

import java.util.List;
import java.util.Map;

/**
 * What a lock knows of one table's source.
 *
 * @param values by the expression that reads each, as {@code UserSql} prints it
 * @param uniqueKeys the source columns of each index that rules out duplicates
 * @param warehouseCollation the default collation of the warehouse's database
 */
public record TableLock(
    Map<String, SourceType> values, List<List<String>> uniqueKeys, String warehouseCollation) {}
