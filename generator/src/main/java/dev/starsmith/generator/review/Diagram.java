package dev.starsmith.generator.review;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tables as boxes, with those in the middle pointing at those on either side. Units are pixels. */
public record Diagram(int width, int height, List<Box> boxes, List<Arrow> arrows) {
  private static final int BOX_WIDTH = 200;
  private static final int BOX_HEIGHT = 44;
  private static final int LINE = 16;
  private static final int GAP = 14;
  private static final int COLUMN = 320;
  private static final int MARGIN = 44;
  private static final Pattern LABEL_LINE =
      Pattern.compile("(?s).{1,22}\\z|.{8,22}(?:(?<=[ _])|(?=\\p{Lu}))|.{1,22}");

  /** A table, whose box starts at x and y. */
  public record Box(TableReview table, int number, int x, int y) {

    public int width() {
      return BOX_WIDTH;
    }

    public int height() {
      return heightOf(table);
    }

    public List<String> lines() {
      return linesOf(table);
    }

    /** The name with everything that Mermaid could act on written as a character code. */
    public String mermaidLabel() {
      StringBuilder label = new StringBuilder();
      table
          .id()
          .codePoints()
          .forEach(
              c ->
                  label.append(
                      Character.isLetterOrDigit(c)
                          ? Character.toString(c)
                          : "#" + Math.max(c, ' ') + ";"));
      return label.toString();
    }
  }

  /** One or more references from a table into a dimension. */
  public record Arrow(Box from, Box to) {

    /** The curve, as SVG path data. Within a column it bows outwards. */
    public String path() {
      boolean isWithin = from.x == to.x;
      boolean leavesLeft = isWithin ? from.x == MARGIN : to.x < from.x;
      int start = from.x + (leavesLeft ? 0 : BOX_WIDTH);
      int end = isWithin ? start : to.x + (leavesLeft ? BOX_WIDTH : 0);
      int bend = isWithin ? start + (leavesLeft ? -MARGIN : MARGIN) : (start + end) / 2;
      int offset = isWithin ? 10 : 0;
      int y1 = from.y + from.height() / 2 + offset;
      int y2 = to.y + to.height() / 2 - offset;
      return "M" + start + " " + y1 + "C" + bend + " " + y1 + " " + bend + " " + y2 + " " + end
          + " " + y2;
    }
  }

  /** The whole name in lines that fit a box, broken between words where it can be. */
  private static List<String> linesOf(TableReview table) {
    return LABEL_LINE.matcher(table.id()).results().map(line -> line.group()).toList();
  }

  private static int heightOf(TableReview table) {
    return BOX_HEIGHT + LINE * (linesOf(table).size() - 1);
  }

  /** Every table and every reference. */
  static Diagram ofAll(List<TableReview> tables) {
    List<TableReview> facts = tables.stream().filter(TableReview::isFact).toList();
    Set<TableReview> dimensions = new LinkedHashSet<>();
    facts.forEach(fact -> dimensions.addAll(fact.dimensions()));
    tables.stream().filter(table -> !table.isFact()).forEach(dimensions::add);
    List<TableReview> left = new ArrayList<>();
    List<TableReview> right = new ArrayList<>();
    for (TableReview dimension : dimensions) {
      if (!left.contains(dimension) && !right.contains(dimension)) {
        addWithKin(dimension, dimensions, left.size() <= right.size() ? left : right);
      }
    }
    return of(left, facts, right, tables);
  }

  /** Dimensions that refer to each other share a side, so that no arrow crosses the facts. */
  private static void addWithKin(TableReview table, Set<TableReview> all, List<TableReview> side) {
    side.add(table);
    for (TableReview other : all) {
      boolean isKin = table.dimensions().contains(other) || other.dimensions().contains(table);
      if (isKin && !side.contains(other)) {
        addWithKin(other, all, side);
      }
    }
  }

  /** One table and the dimensions that it refers to. */
  static Diagram around(TableReview table) {
    List<TableReview> others =
        table.dimensions().stream().filter(each -> !each.equals(table)).toList();
    int half = others.size() / 2;
    return of(
        others.subList(0, half),
        List.of(table),
        others.subList(half, others.size()),
        List.of(table));
  }

  private static Diagram of(
      List<TableReview> left,
      List<TableReview> middle,
      List<TableReview> right,
      Collection<TableReview> pointing) {
    int row =
        GAP
            + Stream.of(left, middle, right)
                .flatMap(List::stream)
                .mapToInt(Diagram::heightOf)
                .max()
                .orElse(0);
    int height = row * Math.max(middle.size(), Math.max(left.size(), right.size()));
    Map<TableReview, Box> boxes = new LinkedHashMap<>();
    int x = MARGIN;
    for (List<TableReview> column : List.of(left, middle, right)) {
      for (int i = 0; i < column.size(); i++) {
        int y = height * (2 * i + 1) / (2 * column.size()) - heightOf(column.get(i)) / 2;
        boxes.put(column.get(i), new Box(column.get(i), boxes.size() + 1, x, y));
      }
      x += column.isEmpty() ? 0 : COLUMN;
    }
    List<Arrow> arrows = new ArrayList<>();
    for (TableReview table : pointing) {
      for (TableReview dimension : table.dimensions()) {
        arrows.add(
            new Arrow(
                Objects.requireNonNull(boxes.get(table)),
                Objects.requireNonNull(boxes.get(dimension))));
      }
    }
    return new Diagram(
        x - COLUMN + BOX_WIDTH + MARGIN, height, List.copyOf(boxes.values()), arrows);
  }
}
