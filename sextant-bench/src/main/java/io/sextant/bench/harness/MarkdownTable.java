package io.sextant.bench.harness;

import io.sextant.bench.harness.Workload.Target;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Prints results as a Markdown table, a row for each tool. */
public final class MarkdownTable {
  public static final String HEADER =
      """
      | Workload | Tool | Queries | Time | Build | Memory | Hits found | Speed-up | Must | Aim | Note |
      | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- | --- | --- |
      """;

  // Rounding down keeps 99.99% from reading as 100%, and 1.999x as 2x.
  private static final MathContext DIGITS = new MathContext(3, RoundingMode.DOWN);

  private MarkdownTable() {}

  /** Returns a workload's rows. The target stands beside the fastest peer. */
  public static String rows(String workload, Target target, List<ToolResult> results) {
    double least =
        results.stream().skip(1).mapToDouble(ToolResult::speedUp).min().orElse(Double.NaN);
    StringBuilder rows = new StringBuilder();
    for (ToolResult result : results) {
      Target shown = result.speedUp() == least ? target : Target.NONE;
      List<String> cells =
          List.of(
              rows.isEmpty() ? "`" + workload + "`" : "",
              result.tool(),
              String.format(Locale.ROOT, "%,d", result.queries()),
              time(result.seconds()),
              time(result.build().seconds()),
              figure(result.build().bytes() / 1e6, " MB"),
              figure(result.shareFound() * 100, "%"),
              figure(result.speedUp(), "x"),
              verdict(least, shown.must()),
              verdict(least, shown.aim()),
              result.note());
      rows.append(line(cells));
    }
    return rows.toString();
  }

  public static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  public static String verdict(double speedUp, double target) {
    return figure(target, speedUp >= target ? "x met" : "x missed");
  }

  public static String time(double seconds) {
    if (seconds < 1e-3) {
      return figure(seconds * 1e6, " µs");
    }
    return seconds < 1 ? figure(seconds * 1e3, " ms") : figure(seconds, " s");
  }

  /** Returns three digits and a suffix, or nothing for a figure that does not apply. */
  public static String figure(double value, String suffix) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString() + suffix
        : "";
  }
}
