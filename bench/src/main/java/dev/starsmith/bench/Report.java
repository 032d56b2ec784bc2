package dev.starsmith.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times work, and prints ratios with the times behind them. */
record Report(String only) {

  interface Work {
    void run() throws Exception;
  }

  boolean wants(String... names) {
    return Stream.of(names).anyMatch(name -> (name + "$").contains(only));
  }

  static double seconds(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  void ratio(String name, double over, double under) {
    note(String.format(Locale.ROOT, "%s: %.3f s / %.3f s", name, over, under));
    System.out.printf(Locale.ROOT, "ratio %s %.2f%n", name, over / under);
  }

  void count(String name, double value) {
    System.out.printf(Locale.ROOT, "count %s %.2f%n", name, value);
  }

  /** What the name of a case ends with. */
  static String suffix(boolean isLocked) {
    return isLocked ? "" : "-unlocked";
  }

  void note(String text) {
    System.out.println("# " + text);
  }
}
