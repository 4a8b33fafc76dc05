package io.sextant.bench.data;

import static io.sextant.metric.DataType.TEXT;

import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Data of many shapes, ordinary and awkward, of any size, for trying the planner and the builds.
 */
public record DataShapes(DataFolder data, int rows) {
  public static final int QUERIES = 5000;

  /** Returns the data sets by name, each with a typical search. */
  public Map<String, Callable<Task<?>>> all() {
    Map<String, Callable<Task<?>>> all = new LinkedHashMap<>();
    all.put("words", () -> texts(words()));
    all.put("sorted", () -> texts(words().stream().sorted().toList()));
    all.put("duplicates", () -> texts(repeated(words().subList(0, rows / 100))));
    all.put("skewed", () -> texts(skewed()));
    all.put("chinese", () -> texts(chinese()));
    all.put("mixed-lengths", () -> texts(mixedLengths()));
    all.put("hashes", this::hashes);
    all.put("gaussian-8d", () -> gaussian(8));
    all.put("gaussian-64d", () -> gaussian(64));
    all.put("manhattan", this::manhattan);
    return all;
  }

  private List<String> words() throws IOException {
    List<String> words = Synthetic.shuffled(data.words(), 1);
    // Copies lie in memory in their new order, as if a file had held them so.
    return words.stream().limit(rows).map(word -> new String(word.toCharArray())).toList();
  }

  private List<String> repeated(List<String> few) {
    return new Random(1).ints(rows, 0, few.size()).mapToObj(few::get).toList();
  }

  /** Twenty letters, of which four in five are the same one. */
  private List<String> skewed() {
    Random random = new Random(1);
    return generated(() -> 20, () -> random.nextInt(5) > 0 ? 'a' : random.nextInt('b', 'h'));
  }

  /** Names of 2 to 12 of 5,000 characters, whose frequencies follow Zipf's law. */
  private List<String> chinese() {
    Random random = new Random(1);
    return generated(
        () -> random.nextInt(2, 13), () -> 0x4E00 + (int) Math.pow(5000, random.nextDouble()));
  }

  /** Lengths from 2 to 200, as many in each doubling. */
  private List<String> mixedLengths() {
    Random random = new Random(1);
    return generated(
        () -> (int) (2 * Math.pow(100, random.nextDouble())), () -> random.nextInt('a', 'z' + 1));
  }

  private List<String> generated(IntSupplier lengths, IntSupplier letters) {
    return IntStream.generate(lengths)
        .limit(rows)
        .mapToObj(n -> new String(IntStream.generate(letters).limit(n).toArray(), 0, n))
        .toList();
  }

  private static Task<String> texts(List<String> items) {
    List<String> queries = Synthetic.misspelt(items, QUERIES);
    return new Task<>(TEXT, Metrics.levenshtein(), items, queries, new SearchLimit.Within(1));
  }

  private Task<Bits> hashes() {
    Random random = new Random(1);
    List<Bits> items = random.longs(rows).mapToObj(Bits::of).toList();
    List<Bits> queries =
        Stream.generate(() -> items.get(random.nextInt(rows)).word(0) ^ (1L << random.nextInt()))
            .limit(QUERIES)
            .map(Bits::of)
            .toList();
    return new Task<>(
        DataType.BITS, Metrics.bitHamming(), items, queries, new SearchLimit.Within(4));
  }

  private Task<float[]> manhattan() {
    Task<float[]> points = gaussian(16);
    return new Task<>(
        points.type(),
        Metrics.manhattan(VectorType.FLOATS),
        points.items(),
        points.queries(),
        new SearchLimit.Within(5));
  }

  private Task<float[]> gaussian(int dimensions) {
    List<float[]> all = Synthetic.gaussian(rows + QUERIES, dimensions);
    return new Task<>(
        VectorType.FLOATS,
        Metrics.euclidean(VectorType.FLOATS),
        all.subList(0, rows),
        all.subList(rows, all.size()),
        new SearchLimit.Within(Math.sqrt(dimensions) / 3));
  }
}
