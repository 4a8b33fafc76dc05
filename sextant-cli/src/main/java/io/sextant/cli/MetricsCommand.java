package io.sextant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "metrics",
    description = "List the built-in distances.",
    footer = {"%nExample:", "  sextant metrics"})
@SuppressWarnings("NullAway.Init") // picocli sets the parent.
final class MetricsCommand implements Callable<Integer> {
  private static final String NOTES =
      """
      * has a similarity, for --min-similarity.
      Parameters are shown at their defaults. Set them as in --metric jaccard:q=3.
      """;

  @ParentCommand Main main;

  @Override
  public Integer call() throws IOException {
    List<Metrics.Description> metrics = Metrics.catalogue();
    int width = metrics.stream().mapToInt(metric -> label(metric).length()).max().orElse(0);
    Map<String, StringBuilder> sections = new LinkedHashMap<>();
    for (Metrics.Description metric : metrics) {
      for (String heading :
          metric.types().stream().map(MetricsCommand::heading).distinct().toList()) {
        describe(metric, width, sections.computeIfAbsent(heading, _ -> new StringBuilder()));
      }
    }
    StringBuilder page = new StringBuilder();
    sections.forEach((heading, list) -> page.append(heading + ":\n").append(list).append('\n'));
    main.streams.out().write(page.append(NOTES).toString().getBytes(UTF_8));
    return 0;
  }

  private static void describe(Metrics.Description metric, int width, StringBuilder list) {
    String label = label(metric);
    list.append("  ").append(label).repeat(' ', width + 2 - label.length());
    list.append(metric.summary()).append('\n');
    for (Metrics.Parameter parameter : metric.parameters()) {
      list.repeat(' ', width + 6).append(parameter.name() + "=" + parameter.defaultValue());
      list.append(": ").append(parameter.meaning()).append('\n');
    }
  }

  private static String label(Metrics.Description metric) {
    Set<Fact> facts = MetricSpec.parse(metric.name()).facts();
    return metric.name() + (facts.contains(Fact.HAS_SIMILARITY) ? " *" : "");
  }

  private static String heading(DataType<?> type) {
    if (type instanceof VectorType) {
      return "Vectors, places and series";
    } else if (type == DataType.TEXT) {
      return "Text and sequences";
    }
    String name = type.toString();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
