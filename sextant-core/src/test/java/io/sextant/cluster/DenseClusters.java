package io.sextant.cluster;

import io.sextant.Search;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs in a small heap: prints each rule's number of clusters for groups of countless pairs. */
final class DenseClusters {
  private DenseClusters() {}

  /** Takes the number of points that lie inside one radius. */
  public static void main(String[] args) {
    List<String> texts = Collections.nCopies(200_000, "CASSLGF");
    Clustering<String> equal = Clustering.of(texts, Metrics.levenshtein(), Search.within(1));
    print("equal", equal);
    print("labelled", equal.different(IntStream.range(0, texts.size()).boxed().toList()));
    Random random = new Random(1);
    List<double[]> points =
        Stream.generate(() -> random.doubles(3).toArray()).limit(Long.parseLong(args[0])).toList();
    print("points", Clustering.of(points, Metrics.euclidean(VectorType.DOUBLES), Search.within(2)));
  }

  private static void print(String name, Clustering<?> all) {
    List<Clusters> found =
        List.of(all.leader(), all.components(), all.butina(), all.directional(), all.dbscan(5));
    System.out.println(name + " " + found.stream().map(Clusters::count).toList());
  }
}
