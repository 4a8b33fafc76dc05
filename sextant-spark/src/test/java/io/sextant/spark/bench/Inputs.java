package io.sextant.spark.bench;

import static io.sextant.metric.VectorType.DOUBLES;
import static java.util.stream.Collectors.joining;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Tasks;
import io.sextant.metric.Bits;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The data of the benchmarks on Spark. */
record Inputs(DataFolder data) {
  private static final double EARTH_KM = 6371;

  Input<double[]> fashion() throws IOException {
    return new Input<>(data.read(Tasks.FASHION, DOUBLES), Metrics.euclidean(), 900);
  }

  Input<double[]> sift() throws IOException {
    return new Input<>(data.read("siftsmall_base.fvecs.gz", DOUBLES), Metrics.euclidean(), 150);
  }

  /** Places as points in space, in kilometres, since MLlib has no distance on a sphere. */
  Input<double[]> cities() throws IOException {
    return new Input<>(
        data.cities().stream().map(Inputs::inSpace).toList(), Metrics.euclidean(), 5);
  }

  Input<String> journals() throws IOException {
    return new Input<>(new Tasks(data).journalNames(), Metrics.levenshtein(), 3);
  }

  /** Journal names as sets of words in lower case. */
  Input<String> journalWords() throws IOException {
    List<String> sets =
        journals().objects().stream()
            .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ").strip())
            .toList();
    return new Input<>(sets, Metrics.jaccard(), 0.3);
  }

  /** Fingerprints as sets of words, which are the numbers of the bits that are set. */
  Input<String> molecules() throws IOException {
    return new Input<>(
        data.molecules().stream().map(Inputs::setBits).toList(), Metrics.jaccard(), 0.3);
  }

  Input<String> words() throws IOException {
    return new Input<>(data.words(), Metrics.levenshtein(), 1);
  }

  private static double[] inSpace(double[] place) {
    double latitude = Math.toRadians(place[0]);
    double longitude = Math.toRadians(place[1]);
    double ring = EARTH_KM * Math.cos(latitude);
    return new double[] {
      ring * Math.cos(longitude), ring * Math.sin(longitude), EARTH_KM * Math.sin(latitude)
    };
  }

  private static String setBits(Bits bits) {
    return IntStream.range(0, bits.width())
        .filter(bits::get)
        .mapToObj(Integer::toString)
        .collect(joining(" "));
  }
}
