package dev.starsmith.sandbox.catalog;

import dev.starsmith.sandbox.syntax.Source;
import java.util.Map;

/**
 * A row-level security policy.
 *
 * @param filters by a table's id, the function that must return a row for each row that shows
 */
public record Policy(int id, String name, boolean on, Map<Integer, Source.Invocation> filters) {}
