package dev.starsmith.generator.life;

import dev.starsmith.generator.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Plays seeded lives in the sandbox, and writes a scenario for each that fails.
 *
 * <p>System properties: {@code life.seed}, the first; {@code life.count}; {@code life.out}, the
 * folder for scenarios; and {@code life.shrink=false}.
 */
public final class Lives {

  private static final int COUNT = 40;

  private Lives() {}

  /** Arguments, if any, are the seeds to play. Exits 1 if a life fails. */
  public static void main(String[] args) throws SQLException, IOException {
    long[] seeds =
        args.length == 0 ? seeds() : Stream.of(args).mapToLong(Long::parseLong).toArray();
    boolean passed;
    try (Engine engine = Engine.sandbox()) {
      passed = play(engine, seeds).isEmpty();
    }
    System.exit(passed ? 0 : 1);
  }

  static long[] seeds() {
    long first = Long.getLong("life.seed", 1);
    return LongStream.range(first, first + Integer.getInteger("life.count", COUNT)).toArray();
  }

  static List<Finding> play(Engine engine, long[] seeds) throws SQLException, IOException {
    Path folder = Path.of(System.getProperty("life.out", "target/lives"));
    boolean shrinks = Boolean.parseBoolean(System.getProperty("life.shrink", "true"));
    List<Finding> findings = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < seeds.length; i++) {
      Life life = Life.draw(seeds[i]);
      Optional<Finding> found = life.play(engine);
      if (found.isPresent()) {
        Finding finding = shrinks ? new Shrinker(engine, life, found.get()).shrink() : found.get();
        Path file = Files.createDirectories(folder).resolve(seeds[i] + ".yaml");
        Files.writeString(file, finding.scenario());
        System.out.printf(
            "%s: %s%n  %s%n  %s%n", file, finding.rule(), finding.detail(), life.design());
        findings.add(finding);
      }
      if ((i + 1) % 20 == 0 || i + 1 == seeds.length) {
        double minutes = (System.nanoTime() - start) / 60e9;
        System.out.printf(
            "%d lives, %d failed, %.0f a minute%n", i + 1, findings.size(), (i + 1) / minutes);
      }
    }
    return findings;
  }
}
