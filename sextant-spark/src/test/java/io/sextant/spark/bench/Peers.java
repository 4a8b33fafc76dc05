package io.sextant.spark.bench;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.levenshtein;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.ml.feature.BucketedRandomProjectionLSH;
import org.apache.spark.ml.feature.BucketedRandomProjectionLSHModel;
import org.apache.spark.ml.feature.LSHModel;
import org.apache.spark.ml.feature.MinHashLSH;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Spark's own joins at their best. Each method lists settings, the most promising first. MLlib's
 * are tuned against the true pairs, which no user could do, and the tuning and fitting are not
 * timed.
 */
final class Peers {
  static final double LEAST_RECALL = 0.95;

  private static final int[] TABLES = {1, 2, 3, 4, 5, 6, 8, 12};
  private static final int BISECTIONS = 8;

  /** MLlib keeps distances below its threshold, and Sextant those up to its radius. */
  private static final double INCLUSIVE = 1e-9;

  /** A model, with the share of the true pairs that it finds and the pairs that it must measure. */
  private record Trial(LSHModel<?> model, String setting, double recall, long collisions) {}

  private Peers() {}

  static List<Entrant> crossJoin(Input<String> input, Dataset<Row> frame) {
    Column close =
        col("a.id")
            .lt(col("b.id"))
            .and(levenshtein(col("a.value"), col("b.value"), (int) input.radius()).geq(0));
    return List.of(
        new Entrant(
            "Cross join",
            "`levenshtein` with a threshold",
            () -> frame.as("a").join(broadcast(frame.as("b")), close).select("a.id", "b.id")));
  }

  /** For each number of tables, finds by bisection a shortest bucket that has enough recall. */
  static List<Entrant> randomProjections(Input<double[]> input, Dataset<Row> frame) {
    List<Vector> vectors = input.objects().stream().map(Vectors::dense).toList();
    long[] truth = input.pairs();
    long[] someTruth = everyNth(truth, 1 + truth.length / 2000);
    List<Trial> trials = new ArrayList<>();
    for (int tables : TABLES) {
      BucketedRandomProjectionLSHModel model =
          new BucketedRandomProjectionLSH()
              .setInputCol("value")
              .setOutputCol("hashes")
              .setNumHashTables(tables)
              .setBucketLength(1)
              .fit(frame);
      double tooShort = input.radius() / 256;
      double enough = input.radius() * 64;
      for (int step = 0; step < BISECTIONS; step++) {
        double middle = Math.sqrt(tooShort * enough);
        if (recall(withBucket(model, middle), vectors, someTruth) >= LEAST_RECALL) {
          enough = middle;
        } else {
          tooShort = middle;
        }
      }
      while (recall(withBucket(model, enough), vectors, truth) < LEAST_RECALL) {
        enough *= 1.02;
      }
      String setting = String.format(Locale.ROOT, "tables %d, bucket %.3g", tables, enough);
      trials.add(trial(withBucket(model, enough), setting, vectors, truth));
    }
    return ranked("MLlib, random projections", trials, frame, input.radius());
  }

  /** Each table only adds work, so the fewest that have enough recall are the best. */
  static List<Entrant> minHash(Input<String> input) {
    Map<String, Integer> vocabulary = new HashMap<>();
    input.objects().stream()
        .flatMap(text -> Arrays.stream(text.split(" ", -1)))
        .forEach(word -> vocabulary.putIfAbsent(word, vocabulary.size()));
    Function<String, Vector> sparse =
        text -> {
          int[] words =
              Arrays.stream(text.split(" ", -1))
                  .mapToInt(vocabulary::get)
                  .distinct()
                  .sorted()
                  .toArray();
          return Vectors.sparse(
              vocabulary.size(), words, Arrays.stream(words).mapToDouble(_ -> 1).toArray());
        };
    Dataset<Row> frame = input.frame(SQLDataTypes.VectorType(), sparse::apply);
    List<Vector> vectors = input.objects().stream().map(sparse).toList();
    long[] truth = input.pairs();
    for (int tables = 1; ; tables++) {
      MinHashLSH hashing =
          new MinHashLSH().setInputCol("value").setOutputCol("hashes").setNumHashTables(tables);
      Trial trial = trial(hashing.fit(frame), "tables " + tables, vectors, truth);
      if (trial.recall() >= LEAST_RECALL) {
        return ranked("MLlib, MinHash", List.of(trial), frame, input.radius());
      }
    }
  }

  private static LSHModel<?> withBucket(BucketedRandomProjectionLSHModel model, double length) {
    return model.copy(new ParamMap().put(model.bucketLength().w(length)));
  }

  private static long[] everyNth(long[] pairs, int n) {
    long[] some = new long[pairs.length / n];
    Arrays.setAll(some, i -> pairs[i * n]);
    return some;
  }

  private static double recall(LSHModel<?> model, List<Vector> vectors, long[] truth) {
    Vector[][] hashes = new Vector[vectors.size()][];
    int found = 0;
    for (long pair : truth) {
      int left = (int) (pair >>> Integer.SIZE);
      int right = (int) pair;
      for (int id : new int[] {left, right}) {
        hashes[id] = hashes[id] == null ? model.hashFunction(vectors.get(id)) : hashes[id];
      }
      int table = 0;
      while (table < hashes[left].length && !hashes[left][table].equals(hashes[right][table])) {
        table++;
      }
      found += table < hashes[left].length ? 1 : 0;
    }
    return truth.length == 0 ? 1 : (double) found / truth.length;
  }

  private static Trial trial(
      LSHModel<?> model, String setting, List<Vector> vectors, long[] truth) {
    record Bucket(int table, double hash) {}
    Map<Bucket, Long> sizes = new HashMap<>();
    for (Vector vector : vectors) {
      Vector[] hashes = model.hashFunction(vector);
      for (int table = 0; table < hashes.length; table++) {
        sizes.merge(new Bucket(table, hashes[table].apply(0)), 1L, Long::sum);
      }
    }
    long collisions = sizes.values().stream().mapToLong(size -> size * size).sum();
    return new Trial(model, setting, recall(model, vectors, truth), collisions);
  }

  private static List<Entrant> ranked(
      String tool, List<Trial> trials, Dataset<Row> frame, double radius) {
    return trials.stream()
        .sorted(Comparator.comparingLong(Trial::collisions))
        .map(trial ->
            new Entrant(
                tool,
                String.format(
                    Locale.ROOT, "%s, %,d collisions", trial.setting(), trial.collisions()),
                () -> approximateJoin(trial.model(), frame, radius)))
        .toList();
  }

  /** The broadcast saves a shuffle, and spreads a large bucket over the cores. */
  private static Dataset<Row> approximateJoin(
      LSHModel<?> model, Dataset<Row> frame, double radius) {
    return model
        .approxSimilarityJoin(frame, broadcast(frame), radius + INCLUSIVE)
        .where("datasetA.id < datasetB.id")
        .select("datasetA.id", "datasetB.id");
  }
}
