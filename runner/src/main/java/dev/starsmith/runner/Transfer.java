package dev.starsmith.runner;

/**
 * Brings rows from another server into temporary tables of the warehouse connection.
 *
 * @param system the source system's name in the model
 * @param prepare runs on the warehouse. Its first batch creates {@code #Described}, and returns no
 *     row if there is nothing to copy; its second checks that table, creates {@code #Arrived} and
 *     {@code #Position}, and returns the position to read from
 * @param extract runs on the source. Its first batch returns the rows for {@code #Described}; its
 *     second creates {@code #Position}, which receives that position; its third returns the rows
 *     for {@code #Arrived}, then the new {@code #Position}
 */
public record Transfer(String system, Script prepare, Script extract) {}
