package dev.starsmith.generator.migration;

/**
 * One line of a migration's summary.
 *
 * @param note what it locks and when it takes effect or, if it is refused, the way forward
 */
public record Step(String table, String change, Rating rating, String note) {

  public enum Rating {
    METADATA_ONLY("metadata only"),
    REWRITES_ROWS("rewrites rows"),
    REFUSED("refused"),
    /** Only the upgrade can see whether what was kept is still there. */
    REFUSED_WHILE_KEPT("refused unless dropped");

    private final String words;

    Rating(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  String refusal() {
    return "refused: " + table + ": " + change + ". " + note;
  }

  public boolean isRefused() {
    return rating == Rating.REFUSED;
  }
}
