package dev.starsmith.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  @Test
  void aTableThatIsStillLoadingSaysSo() throws InterruptedException {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    Reporter reporter =
        new Reporter() {
          @Override
          public void progress(String subject, String text) {
            heard.add(subject + ": " + text);
          }
        };
    try (Heartbeat heartbeat = new Heartbeat(reporter, "FactSales", Duration.ofMillis(1))) {
      assertThat(List.of(heard.take(), heard.take()))
          .allMatch(text -> text.startsWith("FactSales: still loading"));
    }
  }
}
