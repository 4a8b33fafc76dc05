package io.sextant.bench.data;

import static io.sextant.metric.DataType.TEXT;
import static io.sextant.metric.VectorType.DOUBLES;
import static io.sextant.metric.VectorType.FLOATS;

import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.io.DataReader;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The objects and queries of each workload. */
public record Tasks(DataFolder data) {
  static final String WORDS = "words-en.txt.gz";
  public static final String UNIFORM = "uniform-8d.txt.gz";
  public static final String FASHION = "fashion-mnist-base.npy.gz";
  private static final String FASHION_QUERIES = "fashion-mnist-query.npy.gz";
  private static final int CITY_QUERIES = 10_000;
  private static final int QUERIES = 1000;
  private static final List<String> TEN_WORDS =
      List.of("north south east west zenith nadir horizon bearing heading transit".split(" ", -1));

  public Task<String> words(int queries, SearchLimit goal) throws IOException {
    return misspelt(data.words(), queries, goal);
  }

  /** The task that {@link #wordFiles} holds. */
  public Task<String> wordCommand() throws IOException {
    return words(QUERIES, new SearchLimit.Within(2));
  }

  public List<Path> wordFiles() throws IOException {
    return List.of(data.find(WORDS), temporary(wordCommand().queries()));
  }

  public Task<String> journals() throws IOException {
    return misspelt(journalNames(), QUERIES, new SearchLimit.Within(3));
  }

  public List<String> journalNames() throws IOException {
    List<String> names = data.read("journal-names.csv.gz", TEXT, new DataReader().columns("name"));
    // Sextant composes accents before it compares, and RapidFuzz does not.
    return names.stream().map(name -> Normalizer.normalize(name, Normalizer.Form.NFC)).toList();
  }

  public Task<String> tenLines() {
    return levenshtein(TEN_WORDS, List.of("nort"), new SearchLimit.Nearest(3));
  }

  public List<Path> tenLineFiles() throws IOException {
    return List.of(temporary(TEN_WORDS), temporary(tenLines().queries()));
  }

  public <T> Task<T> fashion(VectorType<T> type, SearchLimit goal) throws IOException {
    return euclidean(type, data.read(FASHION, type), data.read(FASHION_QUERIES, type), goal);
  }

  /** Pixels from 0 to 1, which unlike whole numbers cannot be packed as bytes. */
  public Task<float[]> scaledFashion(SearchLimit goal) throws IOException {
    return euclidean(FLOATS, scaled(FASHION), scaled(FASHION_QUERIES), goal);
  }

  private List<float[]> scaled(String file) throws IOException {
    List<float[]> images = data.read(file, FLOATS);
    for (float[] image : images) {
      for (int i = 0; i < image.length; i++) {
        image[i] /= 255;
      }
    }
    return images;
  }

  /** Sentence embeddings, under the cosine distance. */
  public Task<float[]> miniLm(SearchLimit goal) throws IOException {
    List<float[]> items = data.read("minilm-base.npy", FLOATS);
    List<float[]> queries = data.read("minilm-query.npy", FLOATS).subList(0, 2 * QUERIES);
    return new Task<>(FLOATS, Metrics.cosine(FLOATS), items, queries, goal);
  }

  /**
   * The same under the inner product. Each vector gets a log-normal length, so that 19 in 20 lie
   * between 0.6 and 1.6.
   */
  public Task<float[]> scaledMiniLm(SearchLimit goal) throws IOException {
    Task<float[]> units = miniLm(goal);
    Random random = new Random(0);
    List<float[]> items = withLengths(units.items(), random);
    return new Task<>(
        FLOATS, Metrics.innerProduct(FLOATS), items, withLengths(units.queries(), random), goal);
  }

  private static List<float[]> withLengths(List<float[]> units, Random random) {
    List<float[]> scaled = new ArrayList<>();
    for (float[] unit : units) {
      float length = (float) Math.exp(0.25 * random.nextGaussian());
      float[] vector = unit.clone();
      for (int i = 0; i < vector.length; i++) {
        vector[i] *= length;
      }
      scaled.add(vector);
    }
    return scaled;
  }

  public List<Path> fashionFiles() throws IOException {
    return List.of(data.find(FASHION), data.find(FASHION_QUERIES));
  }

  public Task<float[]> sift(SearchLimit goal) throws IOException {
    List<float[]> items = data.read("siftsmall_base.fvecs.gz", FLOATS);
    return euclidean(FLOATS, items, data.read("siftsmall_query.fvecs.gz", FLOATS), goal);
  }

  /** Places in random order, since the file's order would keep each query's rows in the cache. */
  public Task<double[]> cities() throws IOException {
    List<double[]> places = data.cities();
    List<double[]> shuffled = Synthetic.shuffled(places, 1);
    List<double[]> queries = shuffled.stream().limit(CITY_QUERIES).map(double[]::clone).toList();
    return new Task<>(DOUBLES, Metrics.haversine(), places, queries, new SearchLimit.Nearest(10));
  }

  public Path siftGroundTruth() throws IOException {
    return data.find("siftsmall_groundtruth.ivecs.gz");
  }

  public Task<double[]> uniform() throws IOException {
    List<double[]> points = data.read(UNIFORM, DOUBLES);
    return euclidean(DOUBLES, points, points.subList(0, 5000), new SearchLimit.Within(0.3));
  }

  public Task<float[]> gaussian(int queries, SearchLimit goal) {
    return holdOut(Synthetic.gaussian(100_000 + queries, 256), queries, goal);
  }

  public Task<float[]> glove(SearchLimit goal) throws IOException {
    List<float[]> words = new ArrayList<>();
    for (double[] vector : data.read("glove-twitter-25d.txt.gz", DOUBLES)) {
      words.add(FLOATS.fromDoubles(vector));
    }
    // The file runs from common words to rare ones.
    return holdOut(Synthetic.shuffled(words, 1), QUERIES, goal);
  }

  private static Task<String> misspelt(List<String> texts, int queries, SearchLimit goal) {
    return levenshtein(texts, Synthetic.misspelt(texts, queries), goal);
  }

  private static Task<String> levenshtein(
      List<String> items, List<String> queries, SearchLimit goal) {
    return new Task<>(TEXT, Metrics.levenshtein(), items, queries, goal);
  }

  private static Task<float[]> holdOut(List<float[]> all, int queries, SearchLimit goal) {
    return Task.holdingOut(FLOATS, Metrics.euclidean(FLOATS), all, queries, goal);
  }

  private static <T> Task<T> euclidean(
      VectorType<T> type, List<T> items, List<T> queries, SearchLimit goal) {
    return new Task<>(type, Metrics.euclidean(type), items, queries, goal);
  }

  private static Path temporary(List<String> lines) throws IOException {
    Path file = Files.createTempFile("sextant-bench", ".txt");
    file.toFile().deleteOnExit();
    return Files.write(file, lines);
  }
}
