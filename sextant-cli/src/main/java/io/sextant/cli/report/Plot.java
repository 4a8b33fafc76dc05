package io.sextant.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Dots, lines and columns over two axes. Points that are not finite are left out, and equal ones
 * share a larger dot.
 */
public final class Plot extends Figure {
  /** The number of series that get colours of their own. */
  public static final int COLOURS = 10;

  private static final double HEIGHT = 420;
  private static final double LEFT = 66;
  private static final double RIGHT = WIDTH - 14;
  private static final double TOP = 8;
  private static final double BOTTOM = HEIGHT - 46;
  private static final int LONGEST_LABEL = 160;
  private static final int LONGEST_NAME = 24;
  private static final double LARGEST_RADIUS = 11;
  private static final int FEW_POINTS = 60;
  private static final double LETTER_WIDTH = 6.5;
  private static final double LINE_HEIGHT = 13;

  /**
   * A dot.
   *
   * @param label shows on hover, cut to 160 letters; a map of few points prints its first line
   */
  public record Point(double x, double y, String label) {}

  /** Columns have a width, and dots have 0. */
  private record Trace(String name, List<Point> points, boolean joined, double width) {}

  private record Mark(double x, String text) {}

  private record Box(double left, double width, double middle) {
    boolean overlaps(Box other) {
      return left < other.left + other.width
          && other.left < left + width
          && Math.abs(middle - other.middle) < LINE_HEIGHT;
    }
  }

  private final String xName;
  private final String yName;
  private final List<Trace> series = new ArrayList<>();
  private final List<Mark> marks = new ArrayList<>();
  private boolean map;
  private boolean diagonal;

  /** Starts an empty plot, with the names of its axes. */
  public Plot(String title, String xName, String yName, String caption) {
    super(title, caption);
    this.xName = xName;
    this.yName = yName;
  }

  /** Adds dots in the next colour. A legend gives the names if there are several series. */
  public Plot dots(String name, List<Point> points) {
    return add(name, points, false, 0);
  }

  /** Adds dots joined by a line. A plot with a line shows 0 on its upright axis. */
  public Plot line(String name, List<Point> points) {
    return add(name, points, true, 0);
  }

  /** Adds columns that rise from 0, each {@code width} wide with a point at its top's middle. */
  public Plot columns(String name, List<Point> tops, double width) {
    return add(name, tops, false, width);
  }

  /** Draws a named upright line, if {@code x} is in view. */
  public Plot marking(double x, String text) {
    marks.add(new Mark(x, text));
    return this;
  }

  /** Gives both axes one scale, so that distances on the page are true to the points. */
  public Plot asMap() {
    map = true;
    return this;
  }

  /** Gives both axes one range that includes 0, and draws the line on which x equals y. */
  public Plot withDiagonal() {
    diagonal = true;
    return this;
  }

  private Plot add(String name, List<Point> points, boolean joined, double width) {
    List<Point> finite = points.stream().filter(p -> Double.isFinite(p.x + p.y)).toList();
    series.add(new Trace(name, finite, joined, width));
    return this;
  }

  private Stream<Point> points() {
    return series.stream().flatMap(each -> each.points.stream());
  }

  private DoubleSummaryStatistics range(ToDoubleFunction<Point> coordinate) {
    return points().mapToDouble(coordinate).summaryStatistics();
  }

  @Override
  void draw(Markup out) {
    DoubleSummaryStatistics xs = range(Point::x);
    DoubleSummaryStatistics ys = range(Point::y);
    if (diagonal || series.stream().anyMatch(each -> each.joined || each.width > 0)) {
      ys.accept(0);
    }
    for (Trace each : series) {
      for (Point point : each.points) {
        xs.accept(point.x - each.width / 2);
        xs.accept(point.x + each.width / 2);
      }
    }
    if (diagonal) {
      ys.combine(xs);
      xs = ys;
    }
    Axis x = Axis.covering(xs, LEFT, RIGHT);
    Axis y = Axis.covering(ys, BOTTOM, TOP);
    if (map) {
      double scale = Math.max(x.valuesPerPixel(), y.valuesPerPixel());
      x = x.scaledTo(scale);
      y = y.scaledTo(scale);
    }
    openSvg(out, HEIGHT);
    drawAxes(out, x, y);
    boolean few = points().count() <= FEW_POINTS;
    for (int i = 0; i < series.size(); i++) {
      if (series.get(i).width > 0) {
        drawColumns(out, i, x, y);
      } else {
        drawDots(out, i, few, x, y);
      }
    }
    for (Mark mark : marks) {
      drawMark(out, mark.text, x.pixel(mark.x));
    }
    if (diagonal) {
      drawLine(out, "diagonal", LEFT, BOTTOM, RIGHT, TOP);
    }
    if (map && few) {
      printLabels(out, x, y);
    }
    out.close("svg");
    if (series.size() > 1) {
      out.open("ul", "class", "legend");
      for (int i = 0; i < series.size(); i++) {
        out.open("li", "class", colour(i));
        out.element("span", Markup.cut(series.get(i).name, LONGEST_NAME)).close("li");
      }
      out.close("ul");
    }
  }

  private void drawAxes(Markup out, Axis x, Axis y) {
    for (BigDecimal tick : x.ticks(points().allMatch(p -> p.x == Math.rint(p.x)))) {
      double at = x.pixel(tick.doubleValue());
      drawLine(out, "grid", at, TOP, at, BOTTOM);
      out.label(Markup.number(tick), "middle", at, BOTTOM + 14);
    }
    boolean hasColumns = series.stream().anyMatch(each -> each.width > 0);
    for (BigDecimal tick : y.ticks(hasColumns && points().allMatch(p -> p.y == Math.rint(p.y)))) {
      double at = y.pixel(tick.doubleValue());
      drawLine(out, "grid", LEFT, at, RIGHT, at);
      out.label(Markup.number(tick), "end", LEFT - 6, at);
    }
    out.rectangle("frame", LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP);
    out.label(xName, "middle", (LEFT + RIGHT) / 2, HEIGHT - 10);
    String upright = "translate(9 " + (TOP + BOTTOM) / 2 + ") rotate(-90)";
    out.element("text", yName, "class", "middle", "transform", upright);
  }

  private static void drawLine(
      Markup out, String style, double x1, double y1, double x2, double y2) {
    out.element("line", "", "class", style, "x1", x1, "y1", y1, "x2", x2, "y2", y2);
  }

  private static void drawMark(Markup out, String text, double at) {
    if (at >= LEFT && at <= RIGHT) {
      boolean leftward = at > (LEFT + RIGHT) / 2;
      drawLine(out, "diagonal", at, TOP, at, BOTTOM);
      out.label(text, leftward ? "label end" : "label", at + (leftward ? -6 : 6), TOP + 9);
    }
  }

  private void drawColumns(Markup out, int number, Axis x, Axis y) {
    Trace drawn = series.get(number);
    double width = 0.9 * drawn.width / x.valuesPerPixel();
    out.open("g", "class", colour(number));
    for (Point top : drawn.points) {
      double up = y.pixel(Math.max(top.y, 0));
      double height = y.pixel(Math.min(top.y, 0)) - up;
      out.open("rect", "x", x.pixel(top.x) - width / 2, "y", up, "width", width, "height", height);
      out.element("title", hoverText(List.of(top))).close("rect");
    }
    out.close("g");
  }

  private void drawDots(Markup out, int number, boolean few, Axis x, Axis y) {
    Trace drawn = series.get(number);
    boolean solid = few || drawn.joined;
    out.open("g", "class", colour(number) + (solid ? "" : " cloud"));
    if (drawn.joined) {
      String path =
          drawn.points.stream()
              .map(p -> Markup.pixels(x.pixel(p.x)) + "," + Markup.pixels(y.pixel(p.y)))
              .collect(joining(" "));
      out.element("polyline", "", "points", path);
    }
    // Whole-number distances put many points on one spot, which then gets one larger dot.
    Map<Point, List<Point>> spots =
        drawn.points.stream()
            .collect(groupingBy(p -> new Point(p.x, p.y, ""), LinkedHashMap::new, toList()));
    spots.forEach((spot, points) -> {
      double radius = Math.min((solid ? 3.5 : 2.5) * Math.cbrt(points.size()), LARGEST_RADIUS);
      out.open("circle", "cx", x.pixel(spot.x), "cy", y.pixel(spot.y), "r", radius);
      out.element("title", hoverText(points)).close("circle");
    });
    out.close("g");
  }

  private static String hoverText(List<Point> spot) {
    Point first = spot.getFirst();
    String place = Markup.number(first.x) + ", " + Markup.number(first.y);
    return (first.label.isEmpty() ? place : Markup.cut(first.label, LONGEST_LABEL))
        + (spot.size() > 1 ? "\nand " + (spot.size() - 1) + " more here" : "");
  }

  /** Prints each label beside its dot, unless it would cover another. */
  private void printLabels(Markup out, Axis x, Axis y) {
    List<Box> taken = new ArrayList<>();
    for (Point point : points().toList()) {
      String text = Markup.cut(point.label.lines().findFirst().orElse(""), LONGEST_NAME);
      double width = LETTER_WIDTH * text.length();
      boolean leftward = x.pixel(point.x) + 7 + width > RIGHT;
      double start = x.pixel(point.x) + (leftward ? -7 : 7);
      double middle = y.pixel(point.y);
      Box box = new Box(leftward ? start - width : start, width, middle);
      if (taken.stream().noneMatch(box::overlaps)) {
        taken.add(box);
        out.label(text, leftward ? "label end" : "label", start, middle);
      }
    }
  }
}
