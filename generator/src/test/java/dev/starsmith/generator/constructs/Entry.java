package dev.starsmith.generator.constructs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A paragraph of the catalogue: some constructs, their probe, and the records of its answer.
 *
 * @param batches the probe, which runs after the earlier ones of its file, in their database
 */
record Entry(
    Path file, int line, List<String> constructs, List<String> records, List<Batch> batches) {
  static final Path FOLDER = Path.of("src/test/resources/constructs");
  static final String USES = "-- uses: ";
  static final String RECORD = "-- record: ";
  static final String ANSWER = "=> ";

  record Batch(String sql, String expected) {}

  static List<Entry> all() throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (Stream<Path> files = Files.list(FOLDER)) {
      for (Path file : files.sorted().toList()) {
        int line = 1;
        for (String paragraph : Files.readString(file).split("\\R\\R")) {
          if (!paragraph.lines().allMatch(Entry::isRemark)) {
            entries.add(parse(file, line, paragraph.lines().toList()));
          }
          line += (int) paragraph.lines().count() + 1;
        }
      }
    }
    return entries;
  }

  private static boolean isRemark(String line) {
    return line.isBlank() || line.startsWith("--") && !line.startsWith(USES);
  }

  private static Entry parse(Path file, int first, List<String> lines) {
    List<String> constructs = new ArrayList<>();
    List<String> records = new ArrayList<>();
    List<Batch> batches = new ArrayList<>();
    for (String line : lines) {
      if (line.startsWith(USES)) {
        constructs.addAll(List.of(line.substring(USES.length()).split(", ")));
      } else if (line.startsWith(RECORD)) {
        records.add(line.substring(RECORD.length()));
      } else if (line.startsWith(ANSWER)) {
        Batch last = batches.remove(batches.size() - 1);
        batches.add(new Batch(last.sql(), line.substring(ANSWER.length())));
      } else if (!isRemark(line)) {
        batches.add(new Batch(line, ""));
      }
    }
    return new Entry(file, first, constructs, records, batches);
  }

  String place() {
    return file + ":" + line;
  }

  /** Whether every record is of a real server's answer. */
  boolean isSeenOnAServer() {
    return records.stream().allMatch(record -> record.matches("(bitsql|simulator) .*"));
  }
}
