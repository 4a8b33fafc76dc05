package io.sextant.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;

/** Builds HTML and SVG. Every text and attribute value passes through one escape. */
final class Markup {
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  private final StringBuilder out = new StringBuilder();

  /** Opens an element. The attributes are names and values in turn; doubles are pixels. */
  Markup open(String tag, Object... attributes) {
    out.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      Object value = attributes[i + 1];
      out.append(' ').append(attributes[i]).append("=\"");
      text(value instanceof Double pixels ? pixels(pixels) : value.toString());
      out.append('"');
    }
    out.append('>');
    return this;
  }

  Markup close(String tag) {
    out.append("</").append(tag).append('>');
    return this;
  }

  Markup element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close(tag);
  }

  /** Adds a rectangle of a class in the style sheet. */
  void rectangle(String style, double x, double y, double width, double height) {
    element("rect", "", "class", style, "x", x, "y", y, "width", width, "height", height);
  }

  /** Adds a text of a class in the style sheet, at a place in a drawing. */
  void label(String text, String style, double x, double y) {
    element("text", text, "class", style, "x", x, "y", y);
  }

  Markup text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '&' -> out.append("&amp;");
        case '"' -> out.append("&quot;");
        default -> out.append(Character.isISOControl(c) && c != '\n' ? ' ' : c);
      }
    }
    return this;
  }

  static String pixels(double value) {
    return Double.toString(Math.round(10 * value) / 10.0);
  }

  /** Returns a number for the eye: all of a whole one, and four digits of a fraction. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "" : value > 0 ? "∞" : "-∞";
    }
    double size = Math.abs(value);
    return size >= 1000 && size < 1e12
        ? Long.toString(Math.round(value))
        : number(BigDecimal.valueOf(value).round(SHOWN_DIGITS));
  }

  static String number(BigDecimal value) {
    BigDecimal shortest = value.stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale();
    return exponent > -5 && exponent < 8 ? shortest.toPlainString() : shortest.toString();
  }

  /** Cuts a text to {@code most} letters, so that no page grows with the length of the data's. */
  static String cut(String text, int most) {
    return text.codePoints().limit(most + 1).count() <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
