package io.sextant.cli;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.IndexSettings;
import io.sextant.io.SavedIndex;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The saved indexes among a command's inputs. They supply the options that were not given. */
final class SavedInputs implements AutoCloseable {
  private final Job job;
  private final Map<Path, IndexSettings> settings = new LinkedHashMap<>();
  private final Map<Path, SavedIndex<?>> opened = new HashMap<>();

  private final List<SavedIndex<?>> widened = new ArrayList<>();

  /** Whether a file that comes before an index has its columns chosen by that index. */
  private boolean lendsColumns;

  SavedInputs(Job job) {
    this.job = job;
  }

  static boolean isIndex(@Nullable Path path) {
    return path != null && Files.isDirectory(path) && Index.isSaved(path);
  }

  /** Takes the options from whichever inputs are indexes, and refuses any that conflict. */
  void follow(Path first, @Nullable Path second, MatchOptions match) throws IOException {
    if (isIndex(first)) {
      follow(first, match);
    }
    if (second == null || !isIndex(second)) {
      return;
    }
    IndexSettings saved = IndexSettings.of(second);
    WrongCall.check(
        saved.type() != DataType.DISTANCES, second + " holds a distance matrix, so it comes first");
    IndexSettings other = settings.get(first);
    if (other != null) {
      checkAlike(
          saved.metric().equals(other.metric()), "--metric, --matrix or --field", first, second);
      checkAlike(saved.ignoreCase() == other.ignoreCase(), "--ignore-case", first, second);
      checkAlike(saved.fragments() == other.fragments(), "--fragments", first, second);
    } else {
      InputOptions input = job.input;
      lendsColumns = input.columns.length + input.keep.length == 0 && input.id == null;
      followComparison(second, saved, match);
      if (lendsColumns) {
        followColumns(second, saved);
      } else if (input.columns.length == 0) {
        input.columns = saved.columns().toArray(String[]::new);
      }
    }
    settings.put(second, saved);
  }

  /** Takes the options from an index, and refuses any that conflict. */
  void follow(Path folder, MatchOptions match) throws IOException {
    IndexSettings saved = IndexSettings.of(folder);
    followComparison(folder, saved, match);
    followColumns(folder, saved);
    settings.put(folder, saved);
  }

  private static void checkAlike(boolean alike, String options, Path one, Path other) {
    WrongCall.check(alike, one + " and " + other + " were built with different " + options);
  }

  private void followComparison(Path folder, IndexSettings saved, MatchOptions match) {
    InputOptions input = job.input;
    job.metric.follow(saved.metric(), folder.toString());
    checkSaved(!match.ignoreCase || saved.ignoreCase(), folder, "--ignore-case", List.of());
    match.ignoreCase = saved.ignoreCase();
    checkSaved(
        input.cells == null || saved.type().base() == DataType.BITS, folder, "--as", List.of());
    input.cells = saved.type() == DataType.BITS ? "hex" : input.cells;
    List<Integer> letters = saved.fragments() == 0 ? List.of() : List.of(saved.fragments());
    checkSaved(
        input.fragments == null || letters.contains(input.fragments),
        folder,
        "--fragments",
        letters);
    input.fragments = letters.isEmpty() ? null : letters.getFirst();
  }

  private void followColumns(Path folder, IndexSettings saved) {
    InputOptions input = job.input;
    input.columns = agreed(folder, "--column", List.of(input.columns), saved.columns());
    input.keep = agreed(folder, "--keep", List.of(input.keep), saved.keep());
    agreed(folder, "--id", listOf(input.id), listOf(saved.id()));
    input.id = saved.id();
  }

  private static List<String> listOf(@Nullable String value) {
    return value == null ? List.of() : List.of(value);
  }

  private static String[] agreed(
      Path folder, String option, List<String> given, List<String> saved) {
    boolean same = String.join(",", given).equalsIgnoreCase(String.join(",", saved));
    checkSaved(given.isEmpty() || same, folder, option, saved);
    return saved.toArray(String[]::new);
  }

  private static void checkSaved(boolean agrees, Path folder, String option, List<?> saved) {
    if (!agrees) {
      String values = saved.stream().map(String::valueOf).collect(Collectors.joining(","));
      throw new WrongCall(
          (folder
                  + " was built "
                  + (saved.isEmpty() ? "without " + option : "with " + option + " " + values))
              + ("; leave out " + option + ", or build the index again"));
    }
  }

  boolean has(@Nullable Path path) {
    return settings.containsKey(path);
  }

  /** Opens an index that was {@linkplain #follow followed}, once. */
  SavedIndex<?> open(Path folder) throws IOException {
    SavedIndex<?> index = opened.get(folder);
    if (index == null) {
      index = open(folder, Objects.requireNonNull(settings.get(folder)).type());
      opened.put(folder, index);
    }
    return index;
  }

  private <T> SavedIndex<T> open(Path folder, DataType<T> type) throws IOException {
    return SavedIndex.open(folder, type, builder(type));
  }

  <T> IndexBuilder<T> builder(DataType<T> type) {
    return job.builder(job.metric.metricFor(type));
  }

  /**
   * Reads a command's first input whole. A file before an index may lack that index's id and kept
   * columns, as queries may.
   */
  Dataset<?> readFirst(Path file) throws IOException {
    if (has(file)) {
      return open(file).load(job.reader);
    }
    return lendsColumns
        ? job.reader.readQueries(
            job.source(file), open(settings.keySet().iterator().next()).sample())
        : job.reader.read(job.source(file));
  }

  /** Returns whether {@code data} is an index that can be searched as it was saved. */
  boolean servesAsItIs(Path data, MatchOptions match, PlanOptions plan) {
    if (has(data) && plan.isGiven()) {
      job.note(data + ": with plan options, its records are loaded and indexed anew");
    }
    return has(data) && !match.hasKeys() && !plan.isGiven() && job.input.limit == Long.MAX_VALUE;
  }

  /** Pairs queries with the index in {@code folder}, whose type may be too narrow for them. */
  Sides<?> against(Dataset<?> queries, Path folder) throws IOException {
    SavedIndex<?> index = open(folder);
    DataType<?> both = index.sample().commonType(queries);
    if (both == index.type()) {
      return against(queries, index);
    } else if (both instanceof VectorType && index.size() > 0) {
      SavedIndex<double[]> wide = open(folder, VectorType.DOUBLES);
      widened.add(wide);
      return against(queries, wide);
    } else if (index.size() > 0) {
      job.note(
          (index.name()
                  + ": it holds "
                  + index.type()
                  + " but "
                  + queries.name()
                  + " needs "
                  + both)
              + ", so its records are loaded and indexed anew");
    }
    return Sides.of(queries, index.load(new DataReader()));
  }

  private static <T> Sides<T> against(Dataset<?> queries, SavedIndex<T> index) throws IOException {
    return new Sides<>(queries.as(index.type()), index.sample(), false, index);
  }

  @Override
  public void close() {
    opened.values().forEach(SavedIndex::close);
    widened.forEach(SavedIndex::close);
  }
}
