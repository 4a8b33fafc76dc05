package io.sextant.bench.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.sextant.Search;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.harness.BenchCommand;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.Timed;
import io.sextant.cluster.Clustering;
import io.sextant.cluster.Clusters;
import io.sextant.metric.Bits;
import io.sextant.metric.Metrics;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Compares clusters row by row with those of {@code cluster_peers.py}, and times both. */
@Command(name = "clusters", description = "Checks and times cluster rules beside their peers.")
public final class ClusterPeers extends Experiment {
  private static final List<String> CASES =
      List.of("components", "dbscan", "butina", "all-molecules");

  /** These peers need a full matrix of distances. */
  private static final int SEQUENCES = 15_000;

  private static final int MOLECULES = 5_000;

  private static final int BORDER = -1;
  private static final int NOISE = -2;

  @Parameters(paramLabel = "CASE", description = "Names, or the starts of names. With none, all.")
  List<String> wanted = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    if (bench.forked == null) {
      return bench.forkEach(
          """
          | Case | Rows | Clusters | Sextant | Peer | Peer's time | Speed-up | Rows that differ |
          | --- | ---: | ---: | ---: | --- | ---: | ---: | ---: |
          """,
          bench.select(CASES, wanted));
    }
    DataFolder data = new DataFolder(bench.data);
    return switch (bench.forked) {
      case "components" -> components(data);
      case "dbscan" -> dbscan(data);
      case "butina" -> butina(data.molecules().subList(0, MOLECULES));
      case "all-molecules" -> alone(Timed.run(alike(data.molecules())::butina));
      default -> throw new IllegalStateException("no case " + bench.forked);
    };
  }

  private int components(DataFolder data) throws IOException {
    List<String> sequences = data.receptors().subList(0, SEQUENCES);
    return race(
        Clustering.of(sequences, Metrics.levenshtein(), Search.within(2))::components,
        new Peer("RapidFuzz and SciPy", bench.python, List.of("components", "2")),
        sequences.stream());
  }

  private int dbscan(DataFolder data) throws IOException {
    List<double[]> cities = data.cities();
    return race(
        () -> Clustering.of(cities, Metrics.haversine(), Search.within(10)).dbscan(5),
        new Peer("scikit-learn", bench.python, List.of("dbscan", "10", "5")),
        cities.stream().map(place -> place[0] + " " + place[1]));
  }

  private int butina(List<Bits> molecules) throws IOException {
    return race(
        alike(molecules)::butina,
        new Peer("RDKit", bench.fpSim2Python, List.of("butina", "0.35")),
        molecules.stream()
            .map(bits -> bits.toBitSet().stream().mapToObj(String::valueOf).collect(joining(" "))));
  }

  private static Clustering<Bits> alike(List<Bits> molecules) {
    return Clustering.of(molecules, Metrics.tanimoto(), Search.similarAtLeast(0.65));
  }

  private int alone(Timed<Clusters> ours) {
    print(ours, "", Double.NaN, "");
    return 0;
  }

  private int race(Supplier<Clusters> rule, Peer peer, Stream<String> lines) throws IOException {
    for (long start = System.nanoTime(); Timed.secondsSince(start) < bench.warmSeconds; ) {
      Timed.run(rule);
    }
    List<Timed<Clusters>> runs = new ArrayList<>();
    while (runs.size() < bench.rounds) {
      runs.add(Timed.run(rule));
    }
    runs.sort(Comparator.comparingDouble(Timed::seconds));
    Timed<Clusters> ours = runs.get(runs.size() / 2);
    if (bench.noPeers) {
      return alone(ours);
    }
    Timed<long[]> theirs = peer.run(lines);
    Clusters clusters = ours.value();
    boolean byDensity = peer.arguments.contains("dbscan");
    long differing =
        IntStream.range(0, (int) clusters.objects())
            .filter(id -> theirs.value()[id] != verdict(clusters, id, byDensity))
            .count();
    print(ours, peer.name, theirs.seconds(), Long.toString(differing));
    return differing == 0 ? 0 : 1;
  }

  /** Tools differ in which cluster a border row joins, so only that it is one is compared. */
  private static long verdict(Clusters clusters, int id, boolean byDensity) {
    if (byDensity && !clusters.isCore(id)) {
      return clusters.isNoise(id) ? NOISE : BORDER;
    }
    return clusters.representative(id);
  }

  private void print(Timed<Clusters> ours, String peer, double seconds, String differing) {
    System.out.print(
        MarkdownTable.line(
            List.of(
                "`" + bench.forked + "`",
                String.format(Locale.ROOT, "%,d", ours.value().objects()),
                String.format(Locale.ROOT, "%,d", ours.value().count()),
                MarkdownTable.time(ours.seconds()),
                peer,
                MarkdownTable.time(seconds),
                MarkdownTable.figure(seconds / ours.seconds(), "x"),
                differing)));
  }

  private record Peer(String name, String python, List<String> arguments) {
    Timed<long[]> run(Stream<String> lines) throws IOException {
      Path script = BenchCommand.inCheckout("sextant-bench/cluster_peers.py");
      ProcessBuilder builder = new ProcessBuilder(python, script.toString());
      builder.command().addAll(arguments);
      Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      try (Writer objects = process.outputWriter(UTF_8)) {
        objects.write(lines.collect(joining("\n")));
      }
      try (BufferedReader reply = process.inputReader(UTF_8)) {
        String seconds = reply.readLine();
        if (seconds == null) {
          throw new IOException(script + " ended early");
        }
        return new Timed<>(
            reply.lines().mapToLong(Long::parseLong).toArray(), Double.parseDouble(seconds));
      }
    }
  }
}
