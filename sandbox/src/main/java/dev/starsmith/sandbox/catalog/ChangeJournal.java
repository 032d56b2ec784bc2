package dev.starsmith.sandbox.catalog;

/**
 * The internal table in which Change Tracking logs one table. Each enabling makes a new one.
 *
 * @param began the database's version when tracking was enabled, or the table last truncated
 */
public record ChangeJournal(int id, long began) {}
