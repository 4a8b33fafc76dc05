package io.sextant.bench.workload;

import static io.sextant.metric.DataType.SEQUENCE;
import static io.sextant.metric.DataType.TEXT;

import io.sextant.bench.calls.CoverTreePeer;
import io.sextant.bench.calls.Functions;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.SearchLimit.Within;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.bench.peer.Python;
import io.sextant.bench.peer.SextantTools;
import io.sextant.io.DataReader;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** The workloads on sequences of one length, and on hashes at a small radius. */
record KeyWorkloads(DataFolder data, SextantTools sextant, Python python) {
  private static final int FRAGMENTS = 100_000;
  private static final int QUERIES = 10_000;
  private static final int PEER_QUERIES = 200;

  List<Workload<?>> all() {
    Tool<String> dnaTree = CoverTreePeer.under(Functions::hamming).onFirst(PEER_QUERIES);
    Tool<String> proteinTree =
        CoverTreePeer.under(Functions.substitution(SubstitutionMatrix.mpam()))
            .onFirst(PEER_QUERIES);
    Target target = new Target(50, 200);
    return List.of(
        sextant.against(
            "hashes-r8",
            () -> BitWorkloads.hashes(QUERIES, new Within(8)),
            new Target(5, 15),
            python.faissMultiHash().onFirst(2000)),
        sextant.against("dna-r4", () -> dna(new Within(4)), target, dnaTree),
        sextant.against("dna-k10", () -> dna(new Nearest(10)), Target.NONE, dnaTree),
        sextant.against("protein-r4", () -> protein(new Within(4)), target, proteinTree),
        sextant.against("protein-k10", () -> protein(new Nearest(10)), Target.NONE, proteinTree));
  }

  private Task<String> dna(SearchLimit goal) throws IOException {
    return fragments("arabidopsis.fasta.gz", 18, Metrics.hamming(), goal);
  }

  private Task<String> protein(SearchLimit goal) throws IOException {
    return fragments(
        "yeast-workload.fasta", 6, Metrics.substitution(SubstitutionMatrix.mpam()), goal);
  }

  /** The first fragments of a file, with random ones among them as queries. */
  private Task<String> fragments(String file, int letters, Metric<String> metric, SearchLimit goal)
      throws IOException {
    DataReader reader = new DataReader().fragments(letters).limit(FRAGMENTS);
    List<String> items = data.read(file, SEQUENCE, reader);
    List<String> queries =
        new Random(1).ints(QUERIES, 0, items.size()).mapToObj(items::get).map(String::new).toList();
    return new Task<>(TEXT, metric, items, queries, goal);
  }
}
