package dev.starsmith.generator.life;

import dev.starsmith.generator.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Plays seeded lives in the sandbox, and writes a scenario for each that fails.
 *
 * <p>System properties: {@code life.seed}, the first; {@code life.count}; {@code life.threads};
 * {@code life.out}, the folder for scenarios; and {@code life.shrink=false}.
 */
public final class Lives {

  private static final int COUNT = 40;

  private Lives() {}

  /** Arguments, if any, are the seeds to play. Exits 1 if a life fails. */
  public static void main(String[] args) {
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

  static List<Finding> play(Engine engine, long[] seeds) {
    // A life waits for the sandbox's server half the time, and that for the life.
    int threads =
        Integer.getInteger("life.threads", Runtime.getRuntime().availableProcessors() + 1);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Finding> findings = new ArrayList<>();
    long start = System.nanoTime();
    try {
      List<Future<Optional<Finding>>> lives =
          LongStream.of(seeds).mapToObj(seed -> pool.submit(() -> play(engine, seed))).toList();
      for (int i = 0; i < seeds.length; i++) {
        await(lives.get(i), seeds[i]).ifPresent(findings::add);
        if ((i + 1) % 20 == 0 || i + 1 == seeds.length) {
          double minutes = (System.nanoTime() - start) / 60e9;
          System.out.printf(
              "%d lives, %d failed, %.0f a minute%n", i + 1, findings.size(), (i + 1) / minutes);
        }
      }
    } finally {
      pool.shutdownNow();
    }
    return findings;
  }

  private static Optional<Finding> await(Future<Optional<Finding>> life, long seed) {
    try {
      return life.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("The life " + seed + " could not be played.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private static Optional<Finding> play(Engine engine, long seed) throws SQLException, IOException {
    Life life = Life.draw(seed);
    Optional<Finding> found = life.play(engine);
    if (found.isEmpty()) {
      return found;
    }
    boolean shrinks = Boolean.parseBoolean(System.getProperty("life.shrink", "true"));
    Finding finding = shrinks ? new Shrinker(engine, life, found.get()).shrink() : found.get();
    Path folder = Path.of(System.getProperty("life.out", "target/lives"));
    Path file = Files.createDirectories(folder).resolve(seed + ".yaml");
    Files.writeString(file, finding.scenario());
    System.out.print(
        "%s: %s%n  %s%n  %s%n".formatted(file, finding.rule(), finding.detail(), life.design()));
    return Optional.of(finding);
  }
}
