package dev.starsmith.bench;

import dev.starsmith.generator.scenario.Outcome;
import dev.starsmith.sandbox.StatementHook;

/** Prints each statement that the sandbox is slow over, timed from the end of the one before. */
final class Profile implements StatementHook {
  private static final long SLOW_MILLISECONDS = 15;

  private long last = System.nanoTime();

  @Override
  public Outcome after(Executed statement) {
    long milliseconds = (System.nanoTime() - last) / 1_000_000;
    if (statement.procedure() != null
        && milliseconds >= SLOW_MILLISECONDS
        && statement.text().length() > 20) {
      String text = statement.text().replaceAll("\\s+", " ");
      System.out.printf(
          "# %6d ms  %s:%d  %.80s%n", milliseconds, statement.procedure(), statement.line(), text);
    }
    last = System.nanoTime();
    return Outcome.CONTINUE;
  }
}
