package io.sextant.cli.report;

import java.util.ArrayList;
import java.util.List;

/** Named amounts, as bars that start from 0. */
public final class Bars extends Figure {
  private static final double ROW = 26;
  private static final double NAMES = 150;
  private static final double VALUES = 80;
  private static final int LONGEST_NAME = 22;

  private record Bar(String name, double amount, int series) {}

  private final List<Bar> bars = new ArrayList<>();

  /** Starts with no bars. */
  public Bars(String title, String caption) {
    super(title, caption);
  }

  /** Adds a bar below the others. Bars with the same {@code series}, from 0, share a colour. */
  public Bars add(String name, double amount, int series) {
    bars.add(new Bar(name, amount, series));
    return this;
  }

  @Override
  void draw(Markup out) {
    double most = bars.stream().mapToDouble(Bar::amount).filter(Double::isFinite).max().orElse(0);
    openSvg(out, ROW * bars.size());
    double top = 0;
    for (Bar bar : bars) {
      boolean drawn = bar.amount > 0 && bar.amount <= most;
      double length = drawn ? bar.amount / most * (WIDTH - NAMES - VALUES) : 0;
      double middle = top + ROW / 2;
      out.label(Markup.cut(bar.name, LONGEST_NAME), "end", NAMES - 8, middle);
      out.rectangle(colour(bar.series), NAMES, top + 4, length, ROW - 8);
      out.element("text", Markup.number(bar.amount), "x", NAMES + length + 6, "y", middle);
      top += ROW;
    }
    out.close("svg");
  }
}
