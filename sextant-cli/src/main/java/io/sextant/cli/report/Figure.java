package io.sextant.cli.report;

/** A drawing with a title and a caption, for a {@link Page}. */
public abstract sealed class Figure permits Plot, Bars {
  static final double WIDTH = 560;

  private final String title;
  private final String caption;

  Figure(String title, String caption) {
    this.title = title;
    this.caption = caption;
  }

  abstract void draw(Markup out);

  final void writeTo(Markup out) {
    out.open("figure").element("h3", title);
    draw(out);
    out.element("figcaption", caption).close("figure").text("\n");
  }

  final void openSvg(Markup out, double height) {
    out.open("svg", "viewBox", "0 0 " + WIDTH + " " + height, "role", "img", "aria-label", title);
  }

  /** Returns the style sheet's class for the colour of a series. */
  static String colour(int series) {
    return "c" + series % Plot.COLOURS;
  }
}
