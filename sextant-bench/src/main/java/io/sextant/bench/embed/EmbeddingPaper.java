package io.sextant.bench.embed;

import static io.sextant.metric.VectorType.DOUBLES;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.harness.Experiment;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.metric.Metrics;
import io.sextant.quality.Sampling;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The tables of docs/embeddings.md. */
@Command(
    name = "embedding-paper",
    description = "Runs the five studies that the embedding paper leaves open.")
public final class EmbeddingPaper extends Experiment {
  private static final int WORDS = 10_000;
  private static final int GENES = 400;
  private static final int HEARTBEATS = 1000;

  @Option(names = "--seed", paramLabel = "N", description = "Seeds samples and fits. Default: 0.")
  long seed;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (bench.forked == null) {
      return bench.forkWhole();
    }
    DataFolder data = new DataFolder(bench.data);
    Sampling sampling = Sampling.defaults().withObjects(1000).withSeed(seed);
    List<String> words = some(data.words(), WORDS);
    List<String> genes = some(data.genes(), GENES);
    Dataset<double[]> beats =
        new DataReader()
            .header(false)
            .columns("2-")
            .keep("1")
            .read(data.find("ucr-ecg5000.tsv.gz"), DOUBLES);
    List<List<String>> classes = IntStream.range(0, beats.records()).mapToObj(beats::kept).toList();
    List<double[]> sift = data.read("siftsmall_base.fvecs.gz", DOUBLES);

    new Studies(
            List.of(
                Subject.of("Words", words, Metrics.levenshtein(), sampling),
                Subject.tabulated("Genes", genes, Metrics.levenshtein(), sampling),
                Subject.tabulated(
                        "Heartbeats", some(beats.objects(), HEARTBEATS), Metrics.erp(), sampling)
                    .withClasses(some(classes, HEARTBEATS))),
            Subject.of("SIFT", sift, Metrics.euclidean(), sampling),
            System.out)
        .run();
    return 0;
  }

  /** Draws the same positions from any two lists of the same length. */
  private <T> List<T> some(List<T> all, int count) {
    return List.copyOf(Synthetic.shuffled(all, seed).subList(0, Math.min(count, all.size())));
  }
}
